import pytest

from tests.support.calls import call, refusal
from tests.support.samples import WINNING

LOSING = "AS 2S 3S | 8H 9H 5S | 6D 6S 6H | KC 9D 7S 10H"  # 22 + 18 + 36 outside the pure run.
ARRANGEABLE = "2H 3H 4H 7S 8S 9S JC JD JH 6D 9C KH AD"  # Two runs and a set leave 35.
WINNER = {"id": "w", "outcome": "declared", "groups": WINNING}


def deal(*others, first=WINNER, **rules):
    players = [first, *({"id": f"p{seat}", **other} for seat, other in enumerate(others, 1))]
    return {"wild_joker": "QH", "players": players, "rules": rules}


def test_drop_and_wrong_show_penalties_appear_in_the_result():
    outcomes = ["first_drop", "middle_drop", "missed_turns", "left", "invalid_declaration"]
    answer = call("score_deal", deal(*({"outcome": outcome} for outcome in outcomes)))
    assert answer["points"] == {"w": 0, "p1": 20, "p2": 40, "p3": 40, "p4": 80, "p5": 80}
    assert [player["outcome"] for player in answer["players"]] == ["won", *outcomes]
    assert [player["hand"] for player in answer["players"][1:]] == [None] * 5


def test_losers_score_as_grouped_or_on_their_best_arrangement():
    losers = {"outcome": "lost", "groups": LOSING}, {"outcome": "lost", "cards": ARRANGEABLE}
    assert call("score_deal", deal(*losers))["points"] == {"w": 0, "p1": 76, "p2": 35}


def test_a_loser_with_no_turn_scores_half():
    loser = {"outcome": "lost", "cards": ARRANGEABLE, "had_turn": False}
    assert call("score_deal", deal(loser, deal_show_half=True))["points"]["p1"] == 17


def test_a_wrong_show_is_fined_and_its_reasons_given():
    standing = {"id": "w", "outcome": "last_standing"}
    answer = call("score_deal", deal({"outcome": "declared", "groups": LOSING}, first=standing))
    shown = answer["players"][1]
    assert (answer["winner"], shown["outcome"], shown["points"]) == ("w", "invalid_declaration", 80)
    assert shown["hand"]["reasons"][0]["code"] == "missing_second_sequence"


LOST = {"outcome": "lost", "groups": LOSING}


@pytest.mark.parametrize(
    ("request_", "code", "pointer"),
    [
        (deal({"outcome": "last_standing"}), "not_allowed", "/players/1/outcome"),
        (deal(LOST, first={"id": "w", "outcome": "left"}), "not_allowed", "/players"),
        (
            deal(LOST, first={"id": "w", "outcome": "last_standing"}),
            "not_allowed",
            "/players/1/outcome",
        ),
        (deal({"outcome": "first_drop"}, preset="classic"), "not_allowed", "/players/1/outcome"),
        (deal({"outcome": "lost", "cards": "AS 2S"}), "impossible_hand", "/players/1/cards"),
        (deal({"outcome": "declared", "groups": []}), "impossible_hand", "/players/1/groups"),
        (deal(LOST, LOST), "impossible_hand", "/players"),
        (deal(LOST, one_deck_up_to=2), "impossible_hand", "/players"),
        (deal({"outcome": "lost"}), "invalid_request", "/players/1"),
        (deal({**LOST, "cards": ARRANGEABLE}), "invalid_request", "/players/1"),
        (deal({**LOST, "id": "w"}), "invalid_request", "/players/1/id"),
        (deal(), "invalid_request", "/players"),
    ],
)
def test_refusals(request_, code, pointer):
    assert refusal("score_deal", request_) == (code, pointer)
