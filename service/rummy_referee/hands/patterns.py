"""A map's patterns for cards, such as `D*_{suit}_{rank}`."""

import re
from collections.abc import Iterable

from rummy_referee.hands.notation import Unreadable
from rummy_referee.refusals import quote

MOST_STARS = 4

_PIECE = re.compile(r"(\*+|\{rank\}|\{suit\})")
_NOT_IN_A_NUMBER = r"(?!(?<=\d)\d)"


class Pattern:
    """It is matched from both ends, so that a text that fits in two ways is not guessed at."""

    def __init__(self, pattern: str, ranks: Iterable[str] = (), suits: Iterable[str] = ()) -> None:
        self._pattern = pattern
        names = {"rank": sorted(ranks, key=len), "suit": sorted(suits, key=len)}
        self._ways = [_compile(pattern, names, early) for early in (True, False)]

    def readings(self, text: str) -> list[dict[str, str]]:
        return [found.groupdict() for way in self._ways if (found := way.fullmatch(text))]

    def doubt(self, text: str) -> Unreadable:
        return Unreadable(f"{quote(text)} fits the map's {quote(self._pattern)} as two cards.")


def why_unusable(pattern: str, for_jokers: bool) -> str | None:
    pieces = _PIECE.findall(pattern.lower())
    wanted = 0 if for_jokers else 1
    if (pieces.count("{rank}"), pieces.count("{suit}")) != (wanted, wanted):
        return (
            "It takes no {rank} or {suit}." if for_jokers else "Give {rank} and {suit} once each."
        )
    if len(pieces) - 2 * wanted > MOST_STARS:
        return f"Use at most {MOST_STARS} stars."
    return None if pattern.strip("*") else "It would fit every card."


def _compile(pattern: str, names: dict[str, list[str]], early: bool) -> re.Pattern[str]:
    pieces = [piece for piece in _PIECE.split(pattern.casefold()) if piece]
    parts = []
    for before, piece in zip(["", *pieces], pieces, strict=False):
        if {before[:1], piece[:1]} == {"*", "{"}:  # A star must not take the 1 of 12.
            parts.append(_NOT_IN_A_NUMBER)
        if piece in ("{rank}", "{suit}"):
            choices = names[piece[1:-1]][:: -1 if early else 1]
            parts.append(f"(?P<{piece[1:-1]}>{'|'.join(map(re.escape, choices))})")
        elif piece.startswith("*"):
            parts.append(".*?" if early else ".*")
        else:
            parts.append(re.escape(piece))
    return re.compile("".join(parts))
