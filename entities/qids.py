"""What a Q-id looks like."""

import re

_LARGEST = 2**31 - 1  # Wikibase refuses a whole request that names a larger one
_BARE = re.compile(r"Q[1-9][0-9]{0,9}")
_AS_TYPED = re.compile(
    rf"(?:(?:https?://)?[\w.:-]+/\S*?[/:=]|wd:|d:)?({_BARE.pattern})/?(?:[?#&]\S*)?", re.IGNORECASE | re.ASCII
)


def is_qid(text: str) -> bool:
    """Whether the text is an item's id as a wiki writes it."""
    return bool(_BARE.fullmatch(text)) and int(text[1:]) <= _LARGEST


def qid_in(text: str) -> str:
    """The Q-id that someone typed or pasted, bare or as the item's address. Empty for any other text."""
    found = _AS_TYPED.fullmatch(text.strip())
    is_article = "wikipedia.org" in text.lower()  # an article may be called Q5
    return found[1].upper() if found and not is_article else ""
