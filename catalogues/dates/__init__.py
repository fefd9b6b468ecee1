"""Reads the dates of a table together, and sets aside those that are in doubt."""
