"""Describes a person as editors do: "Ghanaian botanist (1922–1996)"."""
