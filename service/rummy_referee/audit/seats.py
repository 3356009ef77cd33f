"""Judging one player's part in a deal: their hand or their exit, and their points."""

from dataclasses import dataclass
from typing import Any

from rummy_referee.audit.findings import (
    IN_WORDS,
    NO_DROP_KIND,
    NO_HAND,
    NO_POINTS,
    NO_SHOW,
    Charge,
    Finding,
    Gap,
    JudgedHand,
    who,
    wrong_verdict,
)
from rummy_referee.hands.arrangement import best_groups, require_a_hand_or_one_more
from rummy_referee.hands.cards import NO_WILD_JOKER, cards_of
from rummy_referee.hands.declarations import weigh
from rummy_referee.hands.melding import melding_of
from rummy_referee.hands.pack import require_possible
from rummy_referee.hands.penalties import cost_of, drop_after, leaving_is_a_drop
from rummy_referee.hands.points import loser_points
from rummy_referee.hands.rules import Rules
from rummy_referee.logs.cells import NOT_NEGATIVE
from rummy_referee.logs.facts import Facts, in_words, read_id
from rummy_referee.logs.following import WINS
from rummy_referee.printing import counted
from rummy_referee.refusals import InvalidRequest, RefereeError

_LAST_STANDING_ADVICE = "Write last_standing for one who won because the others went out."
_ALWAYS_READ = ("deal", "player", "outcome", "valid", "points", "rules", "winner", "amount", "fee")


@dataclass(slots=True)
class Ruling:
    """What the log says of a player, beside what the rules give. None is unknown."""

    seat: Facts
    rules: Rules
    outcome: str | None = None
    said_valid: bool | None = None
    charged: int | None = None
    valid: bool | None = None
    due: int | None = None
    hand: JudgedHand | None = None
    gap: Gap | None = None
    finding: Finding | None = None
    money_finding: Finding | None = None

    @property
    def has_won(self) -> bool:
        """As the platform has it."""
        if self.outcome == "declared":
            return not self.charged if self.said_valid is None else self.said_valid
        return self.outcome in WINS

    @property
    def is_out(self) -> bool:
        return self.outcome not in (None, "lost") and not self.has_won

    @property
    def is_scored(self) -> bool:
        return self.due is not None and self.gap not in (NO_HAND, NO_DROP_KIND)

    def found(self, kind: str, detail: str, column: str, *charges: Charge) -> Finding:
        seat, hands = self.seat, (self.hand,) if self.hand else ()
        row_id = seat.id or seat.deal
        place = seat.place_of(column)
        return Finding(kind, place, detail, row_id, seat.player, charges, hands, seat.position)


def rule_on(seat: Facts, deal: Facts, rules: Rules, outcome: str | None = None) -> Ruling:
    """`deal` has what the player's own rows leave out."""
    ruling = Ruling(seat, rules)
    try:
        if seat.faults:
            seat.require_read(*_ALWAYS_READ, "time", "point_value")
        _read_claims(ruling, outcome or _outcome_of(seat, deal))
        if ruling.outcome in ("lost", "declared", "won"):
            _judge_hand(ruling, deal)
        elif ruling.outcome:
            _price_exit(ruling)
        _compare(ruling)
    except RefereeError as error:
        is_unreadable = isinstance(error, InvalidRequest)
        detail = in_words(error) if is_unreadable else f"{who(seat.player)}: {error.detail}"
        ruling.due = ruling.hand = None
        ruling.finding = ruling.found(
            "unreadable" if is_unreadable else error.code, detail, "cards"
        )
    return ruling


def _outcome_of(seat: Facts, deal: Facts) -> str | None:
    outcome, winner = seat.outcome, seat.winner or deal.winner
    if winner and winner == read_id(seat.player) and (seat.winner or not outcome):
        return outcome if outcome in WINS else "won"
    if outcome:
        return outcome
    if winner and (seat.valid is None or seat.winner_is_mapped):
        return "lost"
    if seat.valid is None and seat.stands_alone:
        raise InvalidRequest("It has neither an outcome nor a verdict in valid.", ("outcome",))
    return None if seat.valid is None else "declared"


def _read_claims(ruling: Ruling, outcome: str | None) -> None:
    seat = ruling.seat
    valid, points = seat.valid, seat.points
    if outcome == "invalid_declaration":
        seat.require_read("groups", "cards")
        if seat.groups or seat.cards:  # So that a wrongful fine shows.
            outcome, valid = "declared", bool(valid)
    if points is not None and points < 0:
        if outcome not in (*WINS, "declared", None):
            raise InvalidRequest(f"'{-points}' {NOT_NEGATIVE}", ("points",))
        points = 0
    ruling.outcome, ruling.said_valid, ruling.charged = outcome, valid, points


def _judge_hand(ruling: Ruling, deal: Facts) -> None:
    seat, rules = ruling.seat, ruling.rules
    if seat.faults:
        seat.require_read("wild_joker", "groups", "" if seat.groups else "cards", "had_turn")
    wild_joker = seat.wild_joker or deal.wild_joker
    wild_joker = wild_joker or (None if rules.cut_wild_joker else NO_WILD_JOKER)
    if not (wild_joker and (seat.groups or seat.cards)):
        _go_without_a_hand(ruling, has_wild_joker=bool(wild_joker))
        return
    melding = melding_of(rules, wild_joker)
    if not (groups := seat.groups):
        require_a_hand_or_one_more(cards := seat.cards or (), rules)
        groups, discard = best_groups(cards, melding)
        groups = (*groups, (discard,)) if discard else groups
    require_possible(cards_of(groups), rules, ())
    ruling.hand = JudgedHand(seat.player, groups, wild_joker, rules)
    ruling.valid, deadwood, lives = weigh(groups, melding)
    if ruling.outcome == "lost":
        ruling.due = loser_points(deadwood, lives, seat.had_turn is not False, rules)
        return
    ruling.due = 0 if ruling.valid else cost_of("invalid_declaration", rules)
    if ruling.outcome == "won" and (ruling.said_valid is None or not ruling.valid):
        ruling.said_valid = True


def _go_without_a_hand(ruling: Ruling, has_wild_joker: bool) -> None:
    is_a_loser = ruling.outcome == "lost"
    if ruling.seat.stands_alone:
        if not has_wild_joker:
            raise InvalidRequest("It is blank. Write the cut card, or 'none'.", ("wild_joker",))
        advice = "" if is_a_loser else f" {_LAST_STANDING_ADVICE}"
        raise InvalidRequest(f"The row has no cards to judge.{advice}", ("groups",))
    if not is_a_loser:
        ruling.gap = NO_SHOW
        ruling.due = 0 if ruling.has_won else cost_of("invalid_declaration", ruling.rules)
    elif (ruling.charged or 0) > ruling.rules.max_points:  # No hand at all can cost that.
        ruling.gap, ruling.due = NO_HAND, ruling.rules.max_points


def _price_exit(ruling: Ruling) -> None:
    seat, rules = ruling.seat, ruling.rules
    forfeit: Any = ruling.outcome
    if forfeit == "dropped" or (forfeit == "left" and leaving_is_a_drop(rules)):
        seat.require_read("turns_played")
        if seat.turns_played is not None:
            ruling.outcome = forfeit = drop_after(seat.turns_played)
        elif forfeit == "dropped":  # It is judged as the drop that is nearer to its points.
            prices = cost_of("first_drop", rules), cost_of("middle_drop", rules)
            ruling.due = min(prices, key=lambda price: abs(price - (ruling.charged or 0)))
            ruling.gap = NO_DROP_KIND if prices[0] != prices[1] else None
            return
    ruling.due = 0 if forfeit == "last_standing" else cost_of(forfeit, rules)


def _compare(ruling: Ruling) -> None:
    seat = ruling.seat
    is_a_win = ruling.outcome in WINS or (
        ruling.outcome == "declared" and ruling.valid is not False
    )
    if seat.keeps_points and is_a_win and ruling.said_valid is not False:
        ruling.charged = 0
    differs = ruling.valid is not None and ruling.said_valid is (not ruling.valid)
    if ruling.charged is None or ruling.due is None:
        if seat.stands_alone and seat.amount is None and None in (ruling.valid, ruling.said_valid):
            raise InvalidRequest("It claims nothing that can be compared.")
        ruling.gap = NO_HAND if ruling.due is None else ruling.gap or NO_POINTS
        over = 0
    else:
        over = ruling.charged - ruling.due
    if differs or over:
        ruling.finding = _finding(ruling, differs, over)


def _finding(ruling: Ruling, differs: bool, over: int) -> Finding:
    player, what = ruling.seat.player, IN_WORDS[ruling.outcome or "lost"]
    kind, told = "overcharged" if over > 0 else "undercharged", []
    if differs:
        kind = "wrongly_rejected" if ruling.valid else "wrongly_accepted"
        told.append(wrong_verdict(player, bool(ruling.valid)))
    if over:
        charged = f"charged {counted(ruling.charged or 0, 'point')}"
        start = f"They were {charged}" if differs else f"{who(player)} was {charged} for {what}"
        most = " at most" if ruling.gap is NO_HAND else ""
        told.append(f"{start}, and the rules give{most} {ruling.due}.")
    if kind == "wrongly_accepted" and ruling.outcome == "won":
        told.append(_LAST_STANDING_ADVICE)
    charges = [Charge(player, over, charged=ruling.charged or 0)] if over else []
    return ruling.found(kind, " ".join(told), "points", *charges)
