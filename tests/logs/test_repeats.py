"""A deal that is logged again is one deal, to `fairness` and to `conduct` alike."""

import pytest

from rummy_referee import check_conduct, check_fairness
from tests.support.scripting import HANDS, a_wins, about, numbered, seat, turn, write
from tests.support.storing import as_csv, lines

pytestmark = pytest.mark.parametrize("check", [check_fairness, check_conduct])


def replay(name, *drawn, spell=str):
    """Each card is drawn from the stock and thrown, by a and b in turn."""
    moves = []
    for player, card in zip("abab", drawn, strict=False):
        moves.append({"move": "draw", "player": player, "from": "stock", "card": card})
        moves.append({"move": "discard", "player": player, "card": card})
    players = [{"id": player, "cards": spell(HANDS[player])} for player in "ab"]
    request = {"wild_joker": "QD", "players": players, "open_card": "4D", "moves": moves}
    return {"id": name, "op": "replay", "request": request}


def deals_and_repeats(check, tmp_path, *records):
    (tmp_path / "log").write_text(lines(records))
    result = check(tmp_path / "log")
    return result.deals, result.repeats


@pytest.mark.parametrize("spell", [str.split, str.lower, lambda cards: cards.split()[::-1]])
def test_cards_that_are_written_another_way_are_the_same_deal(check, tmp_path, spell):
    records = replay("1", "2C"), replay("2", "2C", spell=spell)
    assert deals_and_repeats(check, tmp_path, *records) == (1, 1)


def test_a_deal_that_is_logged_as_it_grows_counts_once(check, tmp_path):
    records = replay("1", "2C"), replay("2", "2C", "3C", "JD"), replay("3", "2C", "3C")
    assert deals_and_repeats(check, tmp_path, *records) == (1, 2)


def test_a_move_that_was_refused_and_taken_back_makes_no_other_deal(check, tmp_path):
    refused = replay("1", "2C")
    refused["request"]["moves"].append({"move": "drop", "player": "a"})
    assert deals_and_repeats(check, tmp_path, refused, replay("2", "2C", "3C")) == (1, 1)


def test_the_same_hands_played_another_way_are_another_deal(check, tmp_path):
    records = replay("1", "2C", "3C"), replay("2", "2C", "JD")
    assert deals_and_repeats(check, tmp_path, *records) == (2, 0)


def test_exports_that_overlap_count_each_deal_once(check, tmp_path):
    rows = [about(), seat("a"), seat("b"), *turn("a", "4D"), *turn("b", "4D"), *a_wins()]
    first, map = write(tmp_path, numbered(rows, "1") + numbered(rows, "2"))
    (second := tmp_path / "later.csv").write_text(as_csv(numbered(rows, "2") + numbered(rows, "3")))
    result = check([first, second], map=map)
    assert (result.deals, result.repeats) == (3, 1)
