"""Watching one deal with every hand known, and noting each choice beside what was hidden."""

from collections import Counter

from rummy_referee.conduct.notes import FAR, NEAR, DropChoice, Situation, Trial, Watched
from rummy_referee.deals.moves import Move
from rummy_referee.deals.table import Step, Table
from rummy_referee.hands.cards import DECK, PRINTED_JOKER, Card
from rummy_referee.hands.prospects import CardSet, Nearness, SearchedHand, is_in

# Hands and turns beyond these are rare, and are counted with the nearest that are not.
_LEAST_DISTANCE, _MOST_DISTANCE, _MOST_JOKERS = 2, 6, 2
_MOST_TURNS, _MOST_PICKED, _MOST_LATER_DISTANCE = 10, 3, 3
_RANKS = 13


def _could_meld(one: Card, other: Card) -> bool:
    ranks_apart = abs(one.rank - other.rank)
    ranks_apart = min(ranks_apart, _RANKS - ranks_apart)
    return ranks_apart == 0 or (one.suit == other.suit and ranks_apart <= 2)


_NEAR: dict[Card, CardSet] = {
    card: sum(1 << other.place for other in DECK if _could_meld(card, other)) for card in DECK
}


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
        self._hands = {
            seat.id: SearchedHand(tuple(seat.cards), table.melding).nearness()
            for seat in table.playing
        }
        self._turns = dict.fromkeys(table.seats, 0)
        self._picked: Counter[str] = Counter()
        self._near_picked: dict[str, CardSet] = dict.fromkeys(table.seats, 0)
        self._passers: dict[str, tuple[int, Nearness]] = {}
        """Who has passed over the top card of the stock, at which step, and with what hand."""
        self.watched = {player: Watched() for player in table.seats}

    def see(self, number: int, step: Step) -> None:
        """The table stands as the move left it."""
        move = step.move
        if move.move == "reshuffle":
            self._stock = _Naturals([])  # It is no longer known.
            return
        if move.move in ("draw", "drop") and not move.auto:
            self._note_drop_choice(number, step)
        if move.move == "draw" and move.card:
            self._see_a_draw(number, move, move.card)
        elif move.move in ("discard", "timeout") and len(step.held) > self._table.rules.hand_size:
            self._see_a_discard(number, step)
        elif move.move == "declare":
            self.watched[move.player].declared_at = number
        self._turns[move.player] = self._table.seats[move.player].turns

    def _note_drop_choice(self, number: int, step: Step) -> None:
        player, table = step.move.player, self._table
        opponents = [seat.id for seat in table.playing if seat.id != player]
        jokers = min(
            len([card for card in step.held if card in table.melding.jokers]), _MOST_JOKERS
        )
        own, dropped = self._hands[player].distance, step.move.move == "drop"
        nearest = min([self._hands[other].distance for other in opponents])
        watched = self.watched[player]
        if turns := min(self._turns[player], _MOST_TURNS):
            picked = min(max([self._picked[other] for other in opponents]), _MOST_PICKED)
            situation = Situation(jokers, len(opponents), turns, picked, "later")
            own, nearest = min(own, _MOST_LATER_DISTANCE), NEAR if nearest <= NEAR else FAR
            watched.later_turns.append(DropChoice(number, dropped, own, situation, nearest))
            return
        own = min(max(own, _LEAST_DISTANCE), _MOST_DISTANCE)
        have_played = [other for other in opponents if self._turns[other]]
        situation = Situation(jokers, len(opponents), len(have_played))
        watched.first_turn = DropChoice(number, dropped, own, situation, nearest)
        for other in opponents:
            situation = Situation(jokers, 1, have_played.count(other), kind="first against one")
            distance = self._hands[other].distance
            watched.first_turn_against[other] = DropChoice(
                number, dropped, own, situation, distance
            )

    def _see_a_draw(self, number: int, move: Move, card: Card) -> None:
        player = move.player
        if move.pile == "open":
            self._picked[player] += 1
            self._near_picked[player] |= _NEAR.get(card, 0)
            if not move.auto:
                self._passers.setdefault(player, (number, self._hands[player]))
            return
        # Logs seldom say how many printed jokers the pack has, so none is counted.
        if card is not PRINTED_JOKER and self._stock.has(card):
            for passer in self._passers:
                if passer != player:
                    self._note_pass(passer, card, self._hands[player])
            self._stock.remove(card)
        self._passers.clear()

    def _note_pass(self, passer: str, card: Card, drawer: Nearness) -> None:
        """A rigged stock chooses whether a card helps its drawer.

        So the card is set only against those that would have helped the drawer just as much.
        """
        number, hand = self._passers[passer]
        alike = drawer.helpful if is_in(card, drawer.helpful) else ~drawer.helpful
        cards = self._stock.count_among(alike)
        helping = self._stock.count_among(alike & hand.helpful)
        if 0 < helping < cards:
            trial = Trial(number, is_in(card, hand.helpful), helping / cards)
            self.watched[passer].passes.append(trial)

    def _see_a_discard(self, number: int, step: Step) -> None:
        move, table = step.move, self._table
        hand = SearchedHand(step.held, table.melding)
        self._hands[move.player] = hand.nearness(move.card)
        if move.move == "discard" and move.card and not move.auto and table.may_take_open_card:
            self._note_discard(number, move.player, move.card, _costless(hand))

    def _note_discard(self, number: int, thrower: str, card: Card, costless: CardSet) -> None:
        """An honest player holds back cards near what the next one picked up."""
        taker, watched = self._table.playing[0].id, self.watched[thrower]
        helpful, near = self._hands[taker].helpful, self._near_picked[taker]
        choices = costless | 1 << card.place
        watched.discards.setdefault(taker, []).append(_trial(number, card, choices, helpful))
        as_safe = choices & (near if is_in(card, near) else ~near)
        guarded = _trial(number, card, as_safe, helpful)
        if 0 < guarded.chance < 1:
            watched.guarded_discards.append(guarded)


def _costless(hand: SearchedHand) -> CardSet:
    """The naturals whose discard leaves the hand as near to a win as it can be."""
    distances = {card: hand.nearness(card).distance for card in hand.discards()}
    least, cards = min(distances.values()), 0
    for card, distance in distances.items():
        if distance == least and card not in hand.melding.jokers:
            cards |= 1 << card.place
    return cards


def _trial(number: int, card: Card, choices: CardSet, helpful: CardSet) -> Trial:
    chance = (choices & helpful).bit_count() / choices.bit_count()
    return Trial(number, is_in(card, helpful), chance)


def _stock_at_the_start(table: Table, decks: int) -> _Naturals:
    stock = _Naturals([(1 << len(DECK)) - 1] * decks)
    held = [card for seat in table.seats.values() for card in seat.cards]
    cut_card = sorted(table.wild_joker.cut_cards)[:1]
    stock.remove(*held, *table.open_pile, *cut_card)
    return stock
