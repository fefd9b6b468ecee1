"""Remembers every edit, and where each approved row stands."""
