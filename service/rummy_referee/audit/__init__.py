"""Auditing someone else's logs: reading them, re-judging them, and testing the dealing."""
