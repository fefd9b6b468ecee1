"""Links texts that name one particular item: a place, an organisation, an award, a position, a language."""
