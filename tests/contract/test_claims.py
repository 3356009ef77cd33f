import pytest

from rummy_referee.contract import wire
from rummy_referee.contract.openapi.examples import examples
from rummy_referee.contract.records import decide
from rummy_referee.hands.rules import BUILT_IN_PRESETS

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
    ],
)
def test_where_a_claim_differs(asked, claimed, pointers):
    found = decide(*asked, BUILT_IN_PRESETS).differences(wire.decode(claimed))
    assert [difference.pointer for difference in found] == pointers
