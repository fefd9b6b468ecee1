"""Keeps catalogues, rankings and decisions in the database."""
