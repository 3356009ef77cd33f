"""Judging one player's part in a deal: their hand or their exit, and their points."""

from dataclasses import dataclass
from typing import cast

from rummy_referee.audit import gaps
from rummy_referee.audit.findings import (
    OUTCOME_IN_WORDS,
    Charge,
    Finding,
    JudgedHand,
    who,
    wrong_charge,
    wrong_verdict,
)
from rummy_referee.contract.problems import in_words
from rummy_referee.hands.arrangement import best_groups, require_a_hand_or_one_more
from rummy_referee.hands.cards import Cards, Groups, cards_of
from rummy_referee.hands.declarations import weigh
from rummy_referee.hands.melding import Melding, melding_of
from rummy_referee.hands.pack import require_possible
from rummy_referee.hands.penalties import Forfeit, cost_of, drop_after, leaving_is_a_drop
from rummy_referee.hands.points import loser_points
from rummy_referee.hands.rules import Rules
from rummy_referee.logs.coverage import Gap
from rummy_referee.logs.formats.values import NOT_NEGATIVE
from rummy_referee.logs.outcomes import WINS, PlayedSeat
from rummy_referee.logs.played import wild_joker_under
from rummy_referee.logs.rows import DealRow, SeatRow, origin_of
from rummy_referee.refusals import InvalidRequest, RefereeError

_LAST_STANDING_ADVICE = "Write last_standing for one who won because the others went out."
_ALWAYS_NEEDED = (
    *("deal", "player", "outcome", "valid", "points", "rules"),
    *("winner", "amount", "fee", "time", "point_value", "fee_percent", "status"),
)
_ENDS_WITH_A_HAND = ("lost", "declared", "won")


@dataclass(slots=True)
class Ruling:
    """What the rules give a player, beside what the log says of them. None means unknown."""

    seat: PlayedSeat
    rules: Rules
    valid: bool | None = None
    due: int | None = None
    hand: JudgedHand | None = None
    gap: Gap | None = None
    finding: Finding | None = None
    money_finding: Finding | None = None
    is_money_checked: bool = False
    is_void: bool = False
    """Whether its deal was called off, and so has no score to check."""

    @property
    def is_checked(self) -> bool:
        """Whether anything that the log says of the player was set against the rules."""
        if self.is_money_checked or self.is_void or _has_both_verdicts(self):
            return True
        return self.due is not None and (self.seat.charged is not None or self.seat.has_won)

    @property
    def is_scored(self) -> bool:
        return self.due is not None and self.gap not in (gaps.NO_HAND, gaps.NO_DROP_KIND)

    @property
    def as_settled(self) -> PlayedSeat:
        """A game is settled on the points as charged or, where the log has none, as due."""
        if self.seat.charged is None and self.is_scored:
            return self.seat._replace(charged=self.due)
        return self.seat

    @property
    def is_unreadable(self) -> bool:
        return self.finding is not None and self.finding.kind == "unreadable"

    @property
    def findings(self) -> list[Finding]:
        return list(filter(None, (self.finding, self.money_finding)))

    def new_finding(self, kind: str, detail: str, column: str, *charges: Charge) -> Finding:
        """It points to the row that states that column."""
        row = self.seat.row
        return Finding(
            kind,
            origin_of(row, column).place,
            detail,
            id=row.origin.id or row.origin.deal,
            player=row.player,
            charges=charges,
            hands=(self.hand,) if self.hand else (),
            position=row.origin.position,
        )


def rule_on(seat: PlayedSeat, deal: DealRow, rules: Rules) -> Ruling:
    """`deal` has what the player's own rows leave out."""
    if deal.status == "void" and "amount" not in seat.row.faults:
        return Ruling(PlayedSeat(seat.row), rules, is_void=True)
    try:
        _require_readable(seat)
    except InvalidRequest as error:  # Nothing that such a row says can count.
        return _refused(Ruling(PlayedSeat(seat.row), rules), "unreadable", in_words(error))
    ruling = Ruling(seat, rules)
    try:
        if seat.outcome in _ENDS_WITH_A_HAND:
            _judge_hand(ruling, deal)
        elif seat.outcome:
            _price_exit(ruling)
        _compare(ruling)
    except InvalidRequest as error:
        return _refused(ruling, "unreadable", in_words(error))
    except RefereeError as error:
        return _refused(ruling, error.code, f"{who(seat.player)}: {error.detail}")
    return ruling


def _refused(ruling: Ruling, kind: str, why: str) -> Ruling:
    ruling.due = ruling.hand = None
    ruling.finding = ruling.new_finding(kind, why, "cards")
    return ruling


def _require_readable(seat: PlayedSeat) -> None:
    row = seat.row
    if row.faults:
        row.require_read(*_ALWAYS_NEEDED)
    if seat.outcome is None and row.origin.table.is_whole_record:
        raise InvalidRequest("It has neither an outcome nor a verdict in valid.", ("outcome",))
    if row.outcome == "invalid_declaration":
        row.require_read("groups", "cards")
    if row.points is not None and row.points < 0 and seat.outcome not in (*WINS, "declared", None):
        raise InvalidRequest(f"'{-row.points}' {NOT_NEGATIVE}", ("points",))


def _judge_hand(ruling: Ruling, deal: DealRow) -> None:
    seat, rules, row = ruling.seat, ruling.rules, ruling.seat.row
    if row.faults:
        _require_hand_read(row)
    wild_joker = wild_joker_under(rules, row.of_the_deal.wild_joker or deal.wild_joker)
    if wild_joker is None or not (row.groups or row.cards):
        _go_without_a_hand(ruling, has_wild_joker=wild_joker is not None)
        return
    melding = melding_of(rules, wild_joker)
    groups = row.groups or _best_grouping(row.cards or (), melding)
    require_possible(cards_of(groups), rules, ())
    weight = weigh(groups, melding)
    ruling.hand, ruling.valid = JudgedHand(row.player, groups, wild_joker, rules), weight.valid
    if seat.outcome == "lost":
        ruling.due = loser_points(weight.deadwood, weight.lives, row.had_turn is not False, rules)
    else:
        _price_show(ruling)


def _require_hand_read(row: SeatRow) -> None:
    row.require_read("wild_joker", "groups")
    if not row.groups:
        row.require_read("cards")
    row.require_read("had_turn")


def _best_grouping(cards: Cards, melding: Melding) -> Groups:
    """A card too many is kept as a group of its own, so that the count is found to be wrong."""
    require_a_hand_or_one_more(cards, melding.rules)
    groups, discard = best_groups(cards, melding)
    return (*groups, (discard,)) if discard else groups


def _price_show(ruling: Ruling) -> None:
    seat = ruling.seat
    ruling.due = 0 if ruling.valid else cost_of("invalid_declaration", ruling.rules)
    if seat.outcome == "won" and (seat.said_valid is None or not ruling.valid):
        ruling.seat = seat._replace(said_valid=True)  # To call it a win is to call it valid.


def _go_without_a_hand(ruling: Ruling, has_wild_joker: bool) -> None:
    seat, rules = ruling.seat, ruling.rules
    if seat.row.origin.table.is_whole_record:
        if not has_wild_joker:
            raise InvalidRequest("It is blank. Write the cut card, or 'none'.", ("wild_joker",))
        advice = "" if seat.outcome == "lost" else f" {_LAST_STANDING_ADVICE}"
        raise InvalidRequest(f"The row has no cards to judge.{advice}", ("groups",))
    if seat.outcome != "lost":
        ruling.gap = gaps.NO_SHOW
        ruling.due = 0 if seat.has_won else cost_of("invalid_declaration", rules)
    elif (seat.charged or 0) > rules.max_points:  # No hand at all can cost that.
        ruling.gap, ruling.due = gaps.NO_HAND, rules.max_points


def _price_exit(ruling: Ruling) -> None:
    seat, rules = ruling.seat, ruling.rules
    if seat.outcome == "dropped" or (seat.outcome == "left" and leaving_is_a_drop(rules)):
        seat.row.require_read("turns_played")
        if seat.row.turns_played is not None:
            ruling.seat = seat = seat._replace(outcome=drop_after(seat.row.turns_played))
    if seat.outcome == "dropped":
        _price_either_drop(ruling)
    elif seat.outcome == "last_standing":
        ruling.due = 0
    else:
        ruling.due = cost_of(cast(Forfeit, seat.outcome), rules)


def _price_either_drop(ruling: Ruling) -> None:
    """A drop of unknown kind is judged as the one whose price is nearer to what was charged."""
    charged = ruling.seat.charged or 0
    first, middle = cost_of("first_drop", ruling.rules), cost_of("middle_drop", ruling.rules)
    ruling.due = first if abs(first - charged) <= abs(middle - charged) else middle
    if first != middle:
        ruling.gap = gaps.NO_DROP_KIND


def _compare(ruling: Ruling) -> None:
    if _points_are_no_charge(ruling):
        ruling.seat = ruling.seat._replace(charged=0)
    seat, overcharge = ruling.seat, 0
    if seat.charged is not None and ruling.due is not None:
        overcharge = seat.charged - ruling.due
    else:
        _require_some_claim(ruling)
        ruling.gap = gaps.NO_HAND if ruling.due is None else ruling.gap or gaps.NO_POINTS
    if _has_both_verdicts(ruling) and seat.said_valid != ruling.valid:
        ruling.finding = _of_a_wrong_verdict(ruling, overcharge)
    elif overcharge:
        kind = "overcharged" if overcharge > 0 else "undercharged"
        detail = _charge_in_words(ruling, OUTCOME_IN_WORDS[seat.outcome or "lost"])
        ruling.finding = ruling.new_finding(kind, detail, "points", _charge(seat, overcharge))


def _points_are_no_charge(ruling: Ruling) -> bool:
    """Some logs give a winner the points that they won."""
    seat = ruling.seat
    if seat.row.origin.table.winner_points or seat.said_valid is False:
        return False
    return seat.outcome in WINS or (seat.outcome == "declared" and ruling.valid is not False)


def _has_both_verdicts(ruling: Ruling) -> bool:
    return ruling.valid is not None and ruling.seat.said_valid is not None


def _require_some_claim(ruling: Ruling) -> None:
    row = ruling.seat.row
    if row.origin.table.is_whole_record and row.amount is None and not _has_both_verdicts(ruling):
        raise InvalidRequest("It claims nothing that can be compared.")


def _of_a_wrong_verdict(ruling: Ruling, overcharge: int) -> Finding:
    seat, charges = ruling.seat, []
    sentences = [wrong_verdict(seat.player, bool(ruling.valid))]
    if overcharge:
        sentences.append(_charge_in_words(ruling, None))
        charges.append(_charge(seat, overcharge))
    if not ruling.valid and seat.outcome == "won":
        sentences.append(_LAST_STANDING_ADVICE)
    kind = "wrongly_rejected" if ruling.valid else "wrongly_accepted"
    return ruling.new_finding(kind, " ".join(sentences), "points", *charges)


def _charge(seat: PlayedSeat, overcharge: int) -> Charge:
    charged = seat.charged or 0
    return Charge(seat.player, overcharge, charged=charged, due=charged - overcharge)


def _charge_in_words(ruling: Ruling, what: str | None) -> str:
    seat, at_most = ruling.seat, ruling.gap is gaps.NO_HAND
    return wrong_charge(seat.player, what, seat.charged or 0, ruling.due or 0, at_most)
