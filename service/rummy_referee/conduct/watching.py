"""Watching one deal with every hand known, and noting each choice beside what was hidden."""

from collections import defaultdict
from typing import NamedTuple

from rummy_referee.deals.table import Step, Table
from rummy_referee.hands.cards import DECK, FACE_DOWN, PRINTED_JOKER, Card
from rummy_referee.hands.search.nearing import Nearest

UNIT = 1 << 16
"""Chances are summed in this many parts, so that a sum is the same in any order."""
_WAYS_OUT = ("drop", "leave", "declare")
_DISTANCES, _MOST_JOKERS = (2, 6), 2
"""Hands beyond these are rare, and are counted with the nearest that are not."""


class Trials:
    """Some choices of one deal: how many, how many hit, and how many chance would have hit."""

    __slots__ = ("count", "expected", "hits", "variance")

    def __init__(self) -> None:
        self.count = self.hits = self.expected = self.variance = 0

    def add(self, hit: int, chance: float) -> None:
        self.count += 1
        self.hits += hit
        self.expected += int(UNIT * chance)
        self.variance += int(UNIT * chance * (1 - chance))


class FirstChoice(NamedTuple):
    """Whether a player dropped on their first turn."""

    player: str
    dropped: bool
    distance: int
    jokers: int
    others: dict[str, tuple[int, bool]]
    """Of each opponent still in: their distance, and whether they have had a turn."""


class Watcher:
    def __init__(self, table: Table, decks: int) -> None:
        self._table = table
        self._outlooks = {player: self._outlook(player) for player in table.seats}
        self._drawn: Card | None = None
        self._passes: dict[str, int] = {}
        self._stock = _stock_at_the_start(table, decks)
        self._gave_up: set[str] = set()
        self._still_in = set(table.seats)
        self.first_choices: list[FirstChoice] = []
        self.discards: defaultdict[tuple[str, str], Trials] = defaultdict(Trials)
        """By thrower and next player. A hit is a card that helps the next player."""
        self.near_wins: defaultdict[tuple[str, str], Trials] = defaultdict(Trials)
        """By player and each opponent, and by player and nobody. A hit is giving the win up."""
        self.passes: defaultdict[str, Trials] = defaultdict(Trials)
        """A hit is a top card of the stock that would have helped one who took the open card."""

    def see(self, step: Step) -> None:
        """The table stands as the move left it."""
        move, player = step.move, step.move.player
        if move.move in ("draw", "drop") and self._table.seats[player].turns == (
            move.move == "drop"
        ):
            self._note_first_choice(player, move.move == "drop", step)
        if move.move == "draw" and move.card:
            self._see_a_draw(player, move.card, move.pile == "open")
        elif move.move in _WAYS_OUT and player in self._still_in:
            self._note_near_win(player, gave_up=self._table.seats[player] is not self._table.winner)
        elif move.move in ("discard", "timeout") and move.card and self._drawn:
            self._see_a_discard(step, move.card, self._drawn)
        elif move.move == "reshuffle":
            self._stock = []
        if self._table.finished or len(self._table.playing) < len(self._still_in):
            self._still_in = {seat.id for seat in self._table.playing if not self._table.finished}

    def _outlook(self, player: str) -> tuple[int, int, list[int]]:
        """The hand's distance, a bit for each card that helps it, and the cards it can spare."""
        melding = self._table.melding
        nearest = Nearest(melding.shapes, [card.place for card in self._table.seats[player].cards])
        distance, helpful = nearest.search()[-1]
        return (
            distance,
            helpful,
            [at for at in nearest.plan(-1)[1] if at not in melding.joker_places],
        )

    def _note_first_choice(self, player: str, dropped: bool, step: Step) -> None:
        others = {
            seat.id: (self._outlooks[seat.id][0], seat.turns > 0)
            for seat in self._table.playing
            if seat.id != player
        }
        jokers = min(sum(card in self._table.melding.jokers for card in step.held), _MOST_JOKERS)
        distance = min(max(self._outlooks[player][0], _DISTANCES[0]), _DISTANCES[1])
        self.first_choices.append(FirstChoice(player, dropped, distance, jokers, others))

    def _see_a_draw(self, player: str, card: Card, is_open: bool) -> None:
        self._drawn, helpful = card, self._outlooks[player][1]
        if is_open:
            self._passes.setdefault(player, helpful)
            return
        passes, self._passes, bit = self._passes, {}, 1 << card.place
        if card is PRINTED_JOKER:  # Logs seldom say how many the pack has, so none is counted.
            return
        # A rigged stock chooses whether a card helps its drawer. So the card is set only against
        # those that would have helped the drawer just as much.
        alike = [cards & (helpful if helpful & bit else ~helpful) for cards in self._stock]
        if alike and alike[0] & bit:
            count = sum(map(int.bit_count, alike))
            for passer, wanted in passes.items():
                helping = sum((cards & wanted).bit_count() for cards in alike)
                if passer != player and 0 < helping < count:
                    self.passes[passer].add(bool(wanted & bit), helping / count)
        _take(self._stock, bit)

    def _see_a_discard(self, step: Step, card: Card, drawn: Card) -> None:
        """The card thrown is set against those that the player could as well have thrown."""
        player, table, is_a_choice = step.move.player, self._table, step.move.move == "discard"
        distance, helpful, _ = self._outlooks[player]
        if is_a_choice:
            could_win = not distance or (distance == 1 and bool(helpful >> drawn.place & 1))
            self._note_near_win(player, gave_up=could_win)
        if card is not drawn:
            self._outlooks[player] = self._outlook(player)
        if is_a_choice and table.may_take_open_card:
            taker, choices = table.playing[0].id, [card.place, *self._outlooks[player][2]]
            helps = [self._outlooks[taker][1] >> place & 1 for place in choices]
            self.discards[player, taker].add(helps[0], sum(helps) / len(helps))
        self._drawn = None

    def _note_near_win(self, player: str, gave_up: bool) -> None:
        """Only up to the first that is given up, since those after it are not independent."""
        if self._outlooks[player][0] > 1 or player in self._gave_up:
            return
        for other in ("", *(seat.id for seat in self._table.playing if seat.id != player)):
            self.near_wins[player, other].add(gave_up, 0)
        if gave_up:
            self._gave_up.add(player)


def _stock_at_the_start(table: Table, decks: int) -> list[int]:
    """A bit for each card of which it has one copy or more, then two or more, and so on."""
    stock = [(1 << len(DECK)) - 1] * decks
    held = [card for seat in table.seats.values() for card in seat.cards]
    for card in (*held, *table.open_pile, *sorted(table.wild_joker.cut_cards)[:1]):
        if card is not FACE_DOWN:
            _take(stock, 1 << card.place)
    return stock


def _take(stock: list[int], bit: int) -> None:
    for copies in reversed(range(len(stock))):
        if stock[copies] & bit:
            stock[copies] -= bit
            return
