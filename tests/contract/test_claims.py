import pytest

from rummy_referee.contract import wire
from rummy_referee.contract.openapi.examples import examples
from rummy_referee.contract.records import decide
from rummy_referee.hands.rules import BUILT_IN_PRESETS
from tests.support import scripting

EXAMPLES = examples()
WRONG_SHOW = "validate", EXAMPLES["validate"]["wrong_show"]
ARRANGED = "arrange", EXAMPLES["arrange"]["fourteen_cards"]
TABLE = "score_deal", EXAMPLES["score_deal"]["three_players"]
POINTS = "settle_points", EXAMPLES["settle_points"]["multiplier"]  # 65 x 0.05 x 0.85
DROP = "penalty", {"event": "first_drop", "rules": "classic"}
AWKWARD_IDS = (
    "score_deal",
    {
        "wild_joker": None,
        "players": [
            {"id": "message", "outcome": "left"},
            {"id": "fee", "outcome": "last_standing"},
        ],
    },
)
# The 2D is the only discard that leaves a win. Without the AS, one card is missing.
HAND = {"wild_joker": None, "cards": "2S 3S 4S 5H 6H 7H 9D 9C 9S JC QC KC 2D", "aim": "points"}
TO_DRAW = "advise", HAND | {"open_card": "AS"}
FOR_A_WIN = "advise", HAND | {"open_card": "AS", "aim": "win"}
TO_THROW = "advise", HAND | {"cards": HAND["cards"] + " AS"}
REVIEWED = (
    "review",
    {
        "wild_joker": "QD",
        "open_card": "4D",
        "players": [{"id": name, "cards": scripting.HANDS[name]} for name in "ab"],
        "moves": [{"move": "drop", "player": "a"}],
    },
)
STEP_OPINIONS = '"best": null, "mistake": null, "cost": 0.5, "explanation": "No."'
PLAYER_OPINIONS = '"mistakes": {"x": 9}, "cost": 1, "decisions": 0, "luck": {"expected": 0.4125}'
NO_GROUPS = '{"hand": {"groups": []}}'


@pytest.mark.parametrize(
    ("asked", "claimed", "pointers"),
    [
        (WRONG_SHOW, '{"valid": false, "penalty": 80.0, "wild_rank": null}', []),
        (WRONG_SHOW, '{"valid": 0, "penalty": "80"}', ["/valid", "/penalty"]),
        (WRONG_SHOW, '{"points": null}', ["/points"]),
        (WRONG_SHOW, '{"reasons": [{"message": "no", "cards": ["3♥"]}]}', []),
        (WRONG_SHOW, '{"reasons": [{"cards": ["3♠"]}]}', ["/reasons/0/cards/0"]),
        (WRONG_SHOW, '{"reasons": []}', ["/reasons"]),
        (WRONG_SHOW, '{"groups": [{"cards": "c4 c5 c6 c7"}, {"reads_as": 1}, {}, {}]}', []),
        (WRONG_SHOW, '{"rules": {"preset": "x", "fingerprint": "y"}}', ["/rules/fingerprint"]),
        (WRONG_SHOW, '{"code": "not_allowed"}', ["/code"]),
        (ARRANGED, '{"groups": [], "reasons": [], "discard": "2H", "wild_rank": "queen"}', []),
        (TABLE, f'{{"players": [{{}}, {NO_GROUPS}, {NO_GROUPS}]}}', ["/players/1/hand/groups"]),
        (POINTS, '{"prize": 2.760, "fee": "0.490"}', []),
        (POINTS, '{"prize": "2.77", "fee": "much"}', ["/prize", "/fee"]),
        (AWKWARD_IDS, '{"points": {"message": 1, "fee": "0"}}', ["/points/message", "/points/fee"]),
        (DROP, '{"code": "not_allowed"}', []),
        (DROP, '{"code": "invalid_request"}', ["/code"]),
        (DROP, '{"penalty": 20}', ["/penalty"]),
        (DROP, "{}", ["/code"]),
        (TO_DRAW, '{"distance": 1, "draw": "stock", "drop": true, "value": -3.5}', []),
        (TO_DRAW, '{"distance": 2, "outs": 0, "value": -3.5}', ["/distance", "/outs"]),
        (FOR_A_WIN, '{"draw": "stock"}', ["/draw"]),
        (TO_THROW, '{"discard": "A♠", "distance": 1, "helpful": [], "value": 0}', []),
        (TO_THROW, '{"discard": "AS", "distance": 0}', ["/distance"]),
        (TO_THROW, '{"discard": "2D", "helpful": [{}]}', ["/helpful"]),
        (TO_THROW, '{"discard": "KH"}', ["/discard"]),
        (TO_THROW, '{"distance": 1}', []),
        (TO_THROW, '{"distance": 4}', ["/distance"]),
        (TO_THROW, '{"discards": 7}', ["/discards"]),
        (
            REVIEWED,
            f'{{"steps": [{{{STEP_OPINIONS}}}], "players": [{{{PLAYER_OPINIONS}}}, {{}}]}}',
            [],
        ),
        (REVIEWED, '{"steps": [{"distance": 5, "cost": 0}]}', ["/steps/0/distance"]),
    ],
)
def test_where_a_claim_differs(asked, claimed, pointers):
    found = decide(*asked, BUILT_IN_PRESETS).differences(wire.decode(claimed))
    assert [difference.pointer for difference in found] == pointers


def test_the_order_of_valued_discards_is_an_opinion_and_their_points_are_facts():
    decision = decide(*TO_THROW, BUILT_IN_PRESETS)
    discards = [each | {"value": 0} for each in wire.plain(decision.answer)["discards"][::-1]]
    assert decision.differences({"discards": discards}) == []
    discards[3]["points"] += 1
    (difference,) = decision.differences({"discards": discards})
    assert difference.pointer == "/discards/3/points"
