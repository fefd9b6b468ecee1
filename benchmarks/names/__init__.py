"""Learns from the snapshot's own names, and measures the linker on names that are hidden from it."""
