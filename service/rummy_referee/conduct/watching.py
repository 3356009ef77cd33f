"""Watching one deal with every hand known, and noting each choice beside what was hidden."""

from collections import defaultdict
from typing import NamedTuple

from rummy_referee.conduct.sums import NearWins, Trials
from rummy_referee.deals.moves import Move
from rummy_referee.deals.table import Seat, Step, Table
from rummy_referee.hands.cards import DECK, PRINTED_JOKER, Card
from rummy_referee.hands.melding import Melding
from rummy_referee.hands.search.nearing import Nearest

ANYONE = ""
"""It stands in a pair for all opponents alike."""
_WAYS_OUT = ("drop", "leave", "declare")
# Hands beyond these are rare, and are counted with the nearest that are not.
_LEAST_DISTANCE, _MOST_DISTANCE, _MOST_JOKERS = 2, 6, 2
_NO_DISCARD = -1

Pair = tuple[str, str]
"""A player who makes a choice, and the player whom it may serve."""


class Opponent(NamedTuple):
    player: str
    distance: int
    has_played: bool


class FirstChoice(NamedTuple):
    """Whether a player dropped on their first turn."""

    player: str
    dropped: bool
    distance: int
    jokers: int
    opponents: list[Opponent]
    """Those who were still in."""


class _Outlook:
    """How a hand stands between its player's turns."""

    def __init__(self, cards: list[Card], melding: Melding) -> None:
        self._nearest = Nearest(melding.shapes, [card.place for card in cards])
        self._jokers = melding.joker_places
        self._spare: list[int] | None = None
        self.distance, self.helpful = self._nearest.search()[_NO_DISCARD]
        """`helpful` has a bit for the place of each card that would bring it nearer to a win."""

    def is_helped_by(self, place: int) -> bool:
        return bool(self.helpful >> place & 1)

    def could_win_with(self, drawn: Card) -> bool:
        return self.distance == 0 or (self.distance == 1 and self.is_helped_by(drawn.place))

    def spare(self) -> list[int]:
        """The places of the naturals that its nearest win does not need."""
        if self._spare is None:
            _, spare = self._nearest.plan(_NO_DISCARD)
            self._spare = [place for place in spare if place not in self._jokers]
        return self._spare


class _Naturals:
    """Some copies of naturals. The first layer has a bit for each with one or more, and so on."""

    def __init__(self, layers: list[int]) -> None:
        self._layers = layers

    def has(self, card: Card) -> bool:
        return bool(self._layers and self._layers[0] >> card.place & 1)

    def count_among(self, bits: int) -> int:
        return sum([(layer & bits).bit_count() for layer in self._layers])

    def remove(self, *cards: Card) -> None:
        """A card that is not there is let be."""
        layers, from_the_top = self._layers, range(len(self._layers))[::-1]
        for card in cards:
            bit = 1 << card.place
            for copies in from_the_top:
                if layers[copies] & bit:
                    layers[copies] -= bit
                    break


class Watcher:
    def __init__(self, table: Table, decks: int) -> None:
        self._table, self._stock = table, _stock_at_the_start(table, decks)
        self._outlooks = {seat.id: _Outlook(seat.cards, table.melding) for seat in table.playing}
        self._drawn: Card | None = None
        self._passers: dict[str, _Outlook] = {}
        """Who has passed over the top card of the stock, and how their hand stood then."""
        self._gave_up: set[str] = set()
        self._still_in = set(table.seats)
        self.first_choices: list[FirstChoice] = []
        self.discards: defaultdict[Pair, Trials] = defaultdict(Trials)
        """By thrower and next player. A hit is a card that helps the next player."""
        self.near_wins: defaultdict[Pair, NearWins] = defaultdict(NearWins)
        """By player and each opponent, and by player and ANYONE."""
        self.passes: defaultdict[str, Trials] = defaultdict(Trials)
        """A hit is a top card of the stock that would have helped one who took the open card."""

    def see(self, step: Step) -> None:
        """The table stands as the move left it."""
        table, move = self._table, step.move
        if move.move == "reshuffle":
            self._stock = _Naturals([])  # It is no longer known.
            return
        seat = table.seats[move.player]
        if is_first_choice(seat, move) and not move.auto:
            self._note_first_choice(step)
        if move.move == "draw" and move.card:
            self._see_a_draw(move, move.card)
        elif move.move in _WAYS_OUT and seat.id in self._still_in and not move.auto:
            self._note_near_win(seat.id, gave_up=seat is not table.winner)
        elif move.move in ("discard", "timeout") and move.card and self._drawn:
            self._see_a_discard(move, move.card, self._drawn)
        if table.finished:
            self._still_in.clear()
        elif seat.ending:
            self._still_in.discard(seat.id)

    def _note_first_choice(self, step: Step) -> None:
        player = step.move.player
        opponents = [
            Opponent(seat.id, self._outlooks[seat.id].distance, has_played=seat.turns > 0)
            for seat in self._table.playing
            if seat.id != player
        ]
        jokers = len([card for card in step.held if card in self._table.melding.jokers])
        distance = min(max(self._outlooks[player].distance, _LEAST_DISTANCE), _MOST_DISTANCE)
        dropped = step.move.move == "drop"
        choice = FirstChoice(player, dropped, distance, min(jokers, _MOST_JOKERS), opponents)
        self.first_choices.append(choice)

    def _see_a_draw(self, move: Move, card: Card) -> None:
        self._drawn = card
        if move.pile == "open":
            if not move.auto:
                self._passers.setdefault(move.player, self._outlooks[move.player])
            return
        # Logs seldom say how many printed jokers the pack has, so none is counted.
        if card is not PRINTED_JOKER and self._stock.has(card):
            for passer, outlook in self._passers.items():
                if passer != move.player:
                    self._note_pass(passer, outlook, card, self._outlooks[move.player])
            self._stock.remove(card)
        self._passers.clear()

    def _note_pass(self, passer: str, outlook: _Outlook, card: Card, drawer: _Outlook) -> None:
        """A rigged stock chooses whether a card helps its drawer.

        So the card is set only against those that would have helped the drawer just as much.
        """
        alike = drawer.helpful if drawer.is_helped_by(card.place) else ~drawer.helpful
        cards = self._stock.count_among(alike)
        helping = self._stock.count_among(alike & outlook.helpful)
        if 0 < helping < cards:
            self.passes[passer].add(outlook.is_helped_by(card.place), helping / cards)

    def _see_a_discard(self, move: Move, card: Card, drawn: Card) -> None:
        player, table = move.player, self._table
        is_chosen = move.move == "discard" and not move.auto
        if is_chosen:
            self._note_near_win(player, gave_up=self._outlooks[player].could_win_with(drawn))
        if card is not drawn:
            self._outlooks[player] = _Outlook(table.seats[player].cards, table.melding)
        if is_chosen and table.may_take_open_card:
            self._note_discard(player, table.playing[0].id, card)
        self._drawn = None

    def _note_discard(self, thrower: str, taker: str, card: Card) -> None:
        """The card thrown is set against those that the player could as well have thrown."""
        helpful, choices = (
            self._outlooks[taker].helpful,
            [card.place, *self._outlooks[thrower].spare()],
        )
        helping = [place for place in choices if helpful >> place & 1]
        self.discards[thrower, taker].add(card.place in helping, len(helping) / len(choices))

    def _note_near_win(self, player: str, gave_up: bool) -> None:
        """They count up to the first that is given up, since later ones are not independent."""
        if self._outlooks[player].distance > 1 or player in self._gave_up:
            return
        opponents = [seat.id for seat in self._table.playing if seat.id != player]
        for other in (ANYONE, *opponents):
            self.near_wins[player, other].turns += 1
            if gave_up:
                self.near_wins[player, other].given_up += 1
        if gave_up:
            self._gave_up.add(player)


def is_first_choice(seat: Seat, move: Move) -> bool:
    """The seat stands as the move left it. A drop has ended the turn, and a draw has not."""
    if move.move == "draw":
        return seat.turns == 0
    return move.move == "drop" and seat.turns == 1


def _stock_at_the_start(table: Table, decks: int) -> _Naturals:
    stock = _Naturals([(1 << len(DECK)) - 1] * decks)
    held = [card for seat in table.seats.values() for card in seat.cards]
    cut_card = sorted(table.wild_joker.cut_cards)[:1]
    stock.remove(*held, *table.open_pile, *cut_card)
    return stock
