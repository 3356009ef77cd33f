import pytest

from tests.support.calls import call, refusal


@pytest.mark.parametrize(
    ("preset", "costs"),
    [
        ("points", [20, 40, 80, 80]),
        ("pool-61", [15, 30, 60, 60]),
        ("pool-101", [20, 40, 80, 80]),
        ("pool-201", [25, 50, 80, 80]),
        ("deals", [20, 40, 80, 80]),
        ({"max_points": 18}, [18, 18, 18, 18]),
    ],
)
def test_each_presets_penalties(preset, costs):
    events = ("first_drop", "middle_drop", "left", "invalid_declaration")
    assert [call("penalty", {"event": e, "rules": preset})["penalty"] for e in events] == costs


@pytest.mark.parametrize(
    ("asked", "applied", "cost"),
    [
        ({"event": "drop", "turns_played": 0}, "first_drop", 20),
        ({"event": "drop", "turns_played": 1, "has_drawn": None}, "middle_drop", 40),
        ({"event": "missed_turns", "missed_turns": 2}, "none", 0),
        ({"event": "missed_turns", "missed_turns": 3}, "missed_turns", 40),
        ({"event": "missed_turns", "missed_turns": 3, "rules": "classic"}, "missed_turns", 130),
    ],
)
def test_the_referee_picks_the_penalty(asked, applied, cost):
    answer = call("penalty", asked)
    assert (answer["applied"], answer["penalty"]) == (applied, cost)


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        ({"event": "drop", "turns_played": 0, "has_drawn": True}, ("not_allowed", "/has_drawn")),
        ({"event": "drop", "turns_played": 0, "rules": "classic"}, ("not_allowed", "/event")),
        ({"event": "middle_drop", "rules": "classic"}, ("not_allowed", "/event")),
        ({"event": "drop"}, ("invalid_request", "/turns_played")),
        ({"event": "first_drop", "has_drawn": True}, ("invalid_request", "/has_drawn")),
    ],
)
def test_refusals(asked, expected):
    assert refusal("penalty", asked) == expected
