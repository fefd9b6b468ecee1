"""Ranks the items that a row's person may be."""

from pathlib import Path

WEIGHTS_FILE = Path(__file__).with_name("weights.toml")
