"""Who won a deal, and what everyone scores."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal

from rummy_referee.hands.arrangement import judge_best
from rummy_referee.hands.cards import Cards, Groups, WildJoker, cards_of
from rummy_referee.hands.declarations import AnySpecialWin, JudgedGroup, judge
from rummy_referee.hands.melding import Melding, melding_of
from rummy_referee.hands.pack import require_in_pack, require_possible
from rummy_referee.hands.penalties import Forfeit, cost_of
from rummy_referee.hands.points import loser_points
from rummy_referee.hands.reasons import Reason
from rummy_referee.hands.rules import Rules, RulesUsed
from rummy_referee.refusals import NotAllowed, Path, quote

Ending = Literal["declared", "lost", "last_standing", Forfeit]
Outcome = Literal["won", "lost", Forfeit]


@dataclass(frozen=True)
class Finisher:
    """How one player's deal ended, and the cards if they matter."""

    id: str
    outcome: Ending
    groups: Groups | None = None
    cards: Cards | None = None
    had_turn: bool = True

    @property
    def held(self) -> Cards:
        return self.cards or tuple(cards_of(self.groups or ()))


@dataclass(frozen=True)
class ShownHand:
    """A player's hand as the referee judged it."""

    valid: Annotated[
        bool, "Whether this is a valid declaration: true exactly when there are no reasons."
    ]
    reasons: Annotated[tuple[Reason, ...], "Every reason why the declaration is invalid."]
    groups: Annotated[tuple[JudgedGroup, ...], "The groups, each judged."]
    deadwood: Annotated[int, "The value of the cards that are not excused, with no cap."]
    special_win: AnySpecialWin = field(default=None, kw_only=True)


@dataclass(frozen=True)
class PlayerScore:
    """One player's part in a scored deal."""

    id: Annotated[str, "The player's id."]
    outcome: Annotated[Outcome, "What became of the player."]
    points: Annotated[int, "The player's points in this deal."]
    hand: Annotated[ShownHand | None, "The player's judged hand, or null if no cards were needed."]


@dataclass(frozen=True)
class DealScore:
    """The answer of `score_deal`."""

    winner: Annotated[str, "Who won."]
    points: Annotated[dict[str, int], "Everyone's points, the winner's too."]
    players: Annotated[tuple[PlayerScore, ...], "The players, in the request's order."]
    wild_rank: Annotated[str | None, "The rank that is wild, or null."]
    rules: RulesUsed
    leavers: Annotated[
        tuple[str, ...], "Who left the table, in the order that they did, however it was scored."
    ] = field(default=(), kw_only=True)


def score_deal(players: Sequence[Finisher], wild_joker: WildJoker, rules: Rules) -> DealScore:
    melding = melding_of(rules, wild_joker)
    _check_cards(players, rules.at_table(len(players)))
    scores = tuple(
        _score(player, melding, ("players", seat)) for seat, player in enumerate(players)
    )
    winner = _only_winner(scores)
    _check_last_standing(players)
    points = {score.id: score.points for score in scores}
    leavers = tuple(score.id for score in scores if score.outcome == "left")
    return DealScore(winner, points, scores, wild_joker.rank, rules.used, leavers=leavers)


def _check_cards(players: Sequence[Finisher], rules: Rules) -> None:
    for seat, player in enumerate(players):
        if player.outcome in ("declared", "lost"):
            field = "cards" if player.groups is None else "groups"
            require_possible(player.held, rules, ("players", seat, field))
    require_in_pack([card for player in players for card in player.held], rules, ("players",))


def _score(player: Finisher, melding: Melding, path: Path) -> PlayerScore:
    ending, rules = player.outcome, melding.rules
    if ending == "last_standing":
        return PlayerScore(player.id, "won", 0, None)
    if ending != "declared" and ending != "lost":
        return PlayerScore(player.id, ending, cost_of(ending, rules, (*path, "outcome")), None)
    if player.groups:
        hand = judge(player.groups, melding)
    else:
        hand, _ = judge_best(player.held, melding)
    shown = ShownHand(
        hand.valid, hand.reasons, hand.groups, hand.deadwood, special_win=hand.special_win
    )
    if ending == "lost":
        points = loser_points(hand.deadwood, hand.lives, player.had_turn, rules)
        return PlayerScore(player.id, "lost", points, shown)
    if hand.valid:
        return PlayerScore(player.id, "won", 0, shown)
    fine = cost_of("invalid_declaration", rules)
    return PlayerScore(player.id, "invalid_declaration", fine, shown)


def _only_winner(scores: Sequence[PlayerScore]) -> str:
    seats = [seat for seat, score in enumerate(scores) if score.outcome == "won"]
    if not seats:
        raise NotAllowed(
            "Nobody won: one player must declare validly or be last_standing.", ("players",)
        )
    if len(seats) > 1:
        names = " and ".join(quote(scores[seat].id) for seat in seats)
        raise NotAllowed(f"A deal has one winner, not {names}.", ("players", seats[1], "outcome"))
    return scores[seats[0]].id


def _check_last_standing(players: Sequence[Finisher]) -> None:
    endings = [player.outcome for player in players]
    if "last_standing" in endings and "lost" in endings:
        seat = endings.index("lost")
        raise NotAllowed(
            f"{quote(players[seat].id)} was still in the deal, so nobody was last_standing.",
            ("players", seat, "outcome"),
        )
