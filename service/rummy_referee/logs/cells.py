"""What the text in a table's cell means, as spreadsheets and databases write it."""

import re
from decimal import Decimal

from rummy_referee.contract import limits, wire
from rummy_referee.logs.vocabulary import OUTCOMES, Vocabulary
from rummy_referee.refusals import InvalidRequest, RefereeError, quote, suggest

_BLANKS = frozenset({"", "-", "null", "none", "na", "n/a", "#n/a", "nan", "\\n"})
_FLAGS = {
    **dict.fromkeys(("true", "t", "yes", "y", "1", "1.0", "1,0", "valid"), True),
    **dict.fromkeys(("false", "f", "no", "n", "0", "0.0", "0,0", "invalid"), False),
}
# "1,000" could be one or a thousand.
_NUMBER = re.compile(r"\+?\d{1,9}(\.\d{1,20}|,(?!\d{3}$)\d{1,20})?([eE][+-]?\d{1,2})?")


def _whole(text: str) -> int | None:
    if len(text) < 4 and text.isdecimal():
        return int(text)
    if not _NUMBER.fullmatch(text):
        return None
    number = Decimal(text.replace(",", "."))
    return int(number) if number < limits.COUNT and number == int(number) else None


class Cells:
    """One row. Each reader gives None for a blank, and refuses what it would have to guess."""

    def __init__(self, cells: dict[str, str], vocabulary: Vocabulary) -> None:
        self._cells, self._vocabulary = cells, vocabulary
        self._given = {name: text for name, text in cells.items() if text.lower() not in _BLANKS}

    def text(self, column: str) -> str | None:
        return self._given.get(column)

    def flag(self, column: str) -> bool | None:
        if (text := self.text(column)) is None:
            return None
        if (flag := _FLAGS.get(text.lower())) is None:
            raise InvalidRequest(f"{quote(text)} is neither yes nor no.", (column,))
        return flag

    def whole_number(self, column: str) -> int | None:
        if (text := self.text(column)) is None:
            return None
        if (whole := _whole(text)) is None:
            raise InvalidRequest(f"{quote(text)} is not a whole number of 0 or more.", (column,))
        return whole

    def outcome(self) -> str | None:
        text = self._cells.get("outcome")
        if text and (outcome := self._vocabulary.outcome(text)):
            return outcome
        if text and self.text("outcome"):
            advice = f"{suggest(text, OUTCOMES)} Or translate it with --map."
            raise InvalidRequest(f"{quote(text)} is no outcome. {advice}", ("outcome",))
        return None

    def wild_joker(self) -> object:
        text = self._cells.get("wild_joker", "")
        if not text.isalnum() and (whole := _whole(text)) is not None:
            text = str(whole)
        ours = self._vocabulary.in_our_cards(text)
        if not ours:
            raise InvalidRequest("It is blank. Write the cut card, or 'none'.", ("wild_joker",))
        return None if ours in ("null", "NULL") else ours

    def cards(self, column: str) -> object:
        return self._vocabulary.in_our_cards(self._json_or_text(column))

    def rules(self) -> object:
        return self._json_or_text("rules")

    def _json_or_text(self, column: str) -> object:
        text = self.text(column)
        if text is None or text[0] not in '[{"':
            return text
        try:
            value = wire.decode(text)
        except RefereeError as error:
            raise InvalidRequest(error.detail, (column,)) from None
        return None if value == [] else value
