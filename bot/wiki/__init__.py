"""Talks to the wiki: the login, reads, requests and what their replies mean."""
