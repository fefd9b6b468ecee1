"""What is to be decided, and what the decisions add up to. Pure."""
