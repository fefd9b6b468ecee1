"""What is known of items that are not people: their sorts, their lineage and the words of their names."""
