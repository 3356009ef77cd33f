"""Who wins a deals game, as `settle_deals` has it."""

from decimal import Decimal
from itertools import pairwise

from rummy_referee.audit.games.endings import awarded, find_spare_entries, require_no_return
from rummy_referee.audit.games.scores import ScoredDeal, cut_off, missing, with_room_for
from rummy_referee.audit.games.verdicts import Ending, GameVerdict
from rummy_referee.games.deals import settle_deals
from rummy_referee.games.money import Stakes
from rummy_referee.hands.rules import Rules
from rummy_referee.refusals import NotAllowed, quote


def ending_of_deals_game(verdict: GameVerdict, deals: list[ScoredDeal], rules: Rules) -> Ending:
    require_no_return(deals)
    game, rules, players = verdict.game, with_room_for(deals, rules), list(deals[0].points)
    find_spare_entries(verdict, dict.fromkeys(players, 1))
    entries = {player: game.entries_of(player) or 1 for player in players}
    count = game.facts.deal_count or len(deals)
    deals, if_all_stayed = _up_to_its_end(verdict, deals, count, rules)
    takers = set(awarded(game, entries))
    choices = [if_all_stayed]
    if deals[-1].leavers:  # They may or may not have left the game as well, and either is fair.
        choices.insert(0, _winners(deals, deals[-1].leavers, count, rules))
    finished = [winners for winners in choices if winners]
    if not finished:
        raise cut_off(f"it is not over after {deals[-1].name}")
    winners = next((each for each in finished if set(each) == takers), finished[0])
    if takers and takers != set(winners):
        _require_whole(verdict, deals[:count])
    return Ending(dict.fromkeys(winners, Decimal(1)), entries)


def _winners(deals: list[ScoredDeal], left: list[str], count: int, rules: Rules) -> tuple[str, ...]:
    """It is empty if the game goes on. `left` are those who left after the last deal."""
    results = [
        deal.as_a_result(player for player in deal.points if player not in following.points)
        for deal, following in pairwise(deals)
    ]
    results.append(deals[-1].as_a_result(left))
    return settle_deals(list(deals[0].points), results, count, Stakes(), rules).winners


def _up_to_its_end(
    verdict: GameVerdict, deals: list[ScoredDeal], count: int, rules: Rules
) -> tuple[list[ScoredDeal], tuple[str, ...]]:
    """The deals that count, and who wins by them. A deal after the end is a finding."""
    try:
        return deals, _winners(deals, [], count, rules)
    except NotAllowed as refusal:
        _, index, *_ = refusal.errors[0].path
        due, extra = deals[: int(index)], deals[int(index)]
        winners = _winners(due, [], count, rules)
        if not winners:
            raise cut_off(f"{extra.name} is no tie-break between those who are tied") from None
        names = " and ".join(map(quote, winners))
        detail = f"{names} had won the game after {due[-1].name}, and yet {extra.name} was played."
        verdict.find("not_allowed", extra.logged.origin, detail, winners[0], extra.logged.id)
        return due, winners


def _require_whole(verdict: GameVerdict, deals: list[ScoredDeal]) -> None:
    """The prize did not go to the leaders, and rows that the log lacks could be why."""
    game, last = verdict.game, deals[-1]
    absent = [player for player in deals[0].points if player not in last.points]
    if absent and not last.logged.has_moves:
        raise missing(absent[0], last)
    is_unpaid = game.wallet.may_lack_its_end and all(row.amount < 0 for row in game.wallet.rows)
    if not game.facts.deal_count and (len(deals) < game.usual_deals or is_unpaid):
        raise cut_off("it has no deal_count, and may have had more deals")
