"""Showing someone else's text safely."""

import unicodedata
from collections.abc import Callable

# Controls, invisible formatting such as direction overrides, line breaks, and what is no character.
_UNSAFE = frozenset({"Cc", "Cf", "Cs", "Cn", "Zl", "Zp"})
_JOINERS = "\u200c\u200d"


def printable(text: str, escape: Callable[[str], str] = lambda char: ascii(char)[1:-1]) -> str:
    """With whatever could deceive a reader or drive a terminal spelt out.

    Indian scripts need joiners, so those stay, unless they hide among Latin letters.
    """
    if text.isprintable():
        return text
    return "".join(
        char if _is_safe(char, before) else escape(char)
        for before, char in zip(" " + text, text, strict=False)
    )


def _is_safe(char: str, before: str) -> bool:
    if char in _JOINERS:
        return not before.isascii()
    return unicodedata.category(char) not in _UNSAFE


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
