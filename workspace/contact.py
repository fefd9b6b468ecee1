"""Puts the operator's contact in a form that Wikimedia's gateway reads.

The gateway counts requests by the first email address in the User-Agent, or else the first web address. Where it finds
neither it allows 10 a minute instead of 200. See modules/profile/files/cache/contact_info.lua in Wikimedia's
operations/puppet.
"""

import re
from urllib.parse import quote, unquote

from workspace.errors import InputError

_LONGEST = 400  # the gateway does not search a User-Agent of more than 512 characters
_READABLE_EMAIL = re.compile(r"[\w.+-]@[\w-]*[a-z][\w-]*\.[a-z]{2}", re.ASCII | re.IGNORECASE)
_ADDRESS = re.compile(r"(https?://[^\s/]+)([^\s<>?#]*)(\?[^\s<>#]*)?(?:#[^\s<>]*)?", re.IGNORECASE)
_PAGE_BY_TITLE = re.compile(r"/w/index\.php\?title=([^\s&#]+)\S*")
_USER = re.compile(r"(?:\[\[)?(?:\w+:)*User:([^\[\]|;,]+)(?:\|[^\]]*)?(?:\]\])?", re.IGNORECASE)
_USER_PAGES = "https://www.wikidata.org/wiki/User:"


def as_sent(contact: str) -> str:
    """The contact as it stands in the User-Agent. Raises `InputError` if the gateway would not know whose it is."""
    text = _PAGE_BY_TITLE.sub(r"/wiki/\1", contact)
    if not _ADDRESS.search(text):
        text = _USER.sub(lambda user: _USER_PAGES + user[1].strip().replace(" ", "_"), text)
    address = _ADDRESS.search(text)
    if address:
        text = text.replace(address[0], _unbroken(address))
    text = quote(text, safe=" @:/;,+=?&%#")
    if len(text) > _LONGEST:
        raise InputError("The contact is too long for Wikimedia's gateway to read. Give one short address.")
    if not (_READABLE_EMAIL.search(text) or (address and not address[3])):
        raise InputError(
            f"Wikimedia's gateway cannot read the contact '{contact}', and would allow 10 requests a minute instead of "
            "200. It misses an email domain such as 163.com, and whatever follows a '?'. As 'contact', give your "
            "Wikimedia account, like User:Ada, or another address."
        )
    return text


def _unbroken(address: re.Match[str]) -> str:
    """The gateway stops at a colon, a bracket or a tilde, and all who share the part before would share one budget."""
    path = quote(unquote(address[2]), safe="/").replace("~", "%7E")
    return address[1].lower() + path + (address[3] or "")
