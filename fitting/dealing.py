"""A seeded deal between programs, at the referee's own table."""

from rummy_referee.deals.moves import Move
from rummy_referee.deals.shuffling import shuffle
from rummy_referee.deals.table import Table
from rummy_referee.hands.arrangement import best_groups
from rummy_referee.hands.cards import NO_WILD_JOKER, wild_joker_of


def play_deal(seed, players, rules):
    """Returns what each player gained, below 0 for a loss.

    The players are in turn order. Each is a function that takes the table and its own seat, and
    plays one turn there.
    """
    deal = shuffle([str(number) for number in range(len(players))], rules, seed, toss=False)
    wild_joker = wild_joker_of(deal.wild_joker) if deal.wild_joker else NO_WILD_JOKER
    table = Table(deal.players, wild_joker, deal.open_card, rules, deal.stock, seed)
    while not table.finished:
        if not table.stock.left:
            table.play(Move("reshuffle", stock=table.next_reshuffle()))
        seat = table.playing[0]
        players[int(seat.id)](table, seat)
    score = table.score()
    won = sum(score.points.values())
    return [won if player == score.winner else -lost for player, lost in score.points.items()]


def declare(table, seat, discard):
    kept = seat.cards.copy()
    kept.remove(discard)
    groups, _ = best_groups(tuple(kept), table.melding)
    table.play(Move("declare", seat.id, card=discard, groups=groups))
