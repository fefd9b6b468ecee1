"""Ranks the items that a row's person may be."""
