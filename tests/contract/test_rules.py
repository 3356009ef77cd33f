import hashlib

import pytest

from rummy_referee import BadFile, InvalidRequest, load_presets, penalty
from tests.support.calls import call, cli, refusal


def fingerprint(text):
    return hashlib.sha256(text.encode()).hexdigest()[:12]


@pytest.mark.parametrize(
    ("rules", "preset", "differences"),
    [
        (None, "points", "{}"),
        ("pool-101", "pool-101", "{}"),
        ({"decks": 2, "tunnela": None}, "points", "{}"),
        ({"tunnela": True, "decks": 3}, "points", '{"decks":3,"tunnela":true}'),
        (
            {"preset": "pool-201", "first_drop": 20},
            "pool-201",
            '{"middle_drop":50,"pool_limit":201,"rejoin_limit":174}',
        ),
    ],
)
def test_the_fingerprint_hashes_what_differs_from_points(rules, preset, differences):
    used = call("penalty", {"event": "left", "rules": rules})["rules"]
    assert used == {"preset": preset, "fingerprint": fingerprint(differences)}


def test_options_with_no_preset_change_the_operations_own_default():
    request = {"players": ["a", "b"], "deals": [], "rules": {"decks": 3}}
    assert call("settle_classic", request)["rules"]["preset"] == "classic"


@pytest.mark.parametrize(
    ("rules", "pointer"),
    [
        ("pool", "/rules"),
        (61, "/rules"),
        ({"preset": "pool"}, "/rules/preset"),
        ({"decks": True}, "/rules/decks"),
        ({"decks": "2"}, "/rules/decks"),
        ({"decks": 1.5}, "/rules/decks"),
        ({"decks": 4}, "/rules/decks"),
        ({"tunnela": 1}, "/rules/tunnela"),
        ({"deadwood": "all"}, "/rules/deadwood"),
        ({"a/b~": 1}, "/rules/a~1b~0"),
    ],
)
def test_bad_rules_are_refused_at_their_place(rules, pointer):
    assert refusal("penalty", {"event": "left", "rules": rules}) == ("invalid_request", pointer)


def test_an_unknown_option_gets_the_nearest_name():
    with pytest.raises(InvalidRequest, match="Did you mean 'max_set_size'"):
        penalty("left", rules={"maxSetSize": 5})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_an_operators_presets(tmp_path, encoding):
    text = '# café\n[club]\npreset = "pool-61"\nfirst_drop = 10\n[late]\npreset = "club"\n'
    (tmp_path / "rules.toml").write_text(text, encoding)
    presets = load_presets(tmp_path / "rules.toml")
    answer = penalty("first_drop", rules="late", presets=presets)
    assert (answer.penalty, answer.rules.preset) == (10, "late")
    assert penalty("left", rules="club", presets=presets).penalty == 60
    with pytest.raises(InvalidRequest):
        penalty("left", rules="club")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[points]\ndecks = 1", "cannot be redefined"),
        ("[club]\ndeck = 1", "'club', 'deck'.*Did you mean 'decks'"),
        ("[club]\npreset = 'nope'", "'club'.*'nope' is no preset"),
        ("decks = 1", "under a preset's name"),
        ("[club", "is not TOML"),
    ],
)
def test_a_bad_rules_file_names_the_place(tmp_path, text, message):
    (tmp_path / "rules.toml").write_text(text)
    with pytest.raises(BadFile, match=f"rules.toml.*{message}"):
        load_presets(tmp_path / "rules.toml")


def test_an_operators_own_preset_wins_over_one_that_came_later(tmp_path):
    (tmp_path / "rules.toml").write_text("[ten-card]\nmax_points = 45")
    presets = load_presets(tmp_path / "rules.toml")
    assert penalty("left", rules="ten-card", presets=presets).penalty == 45
    assert (presets["ten-card"].hand_size, penalty("left", rules="ten-card").penalty) == (13, 60)


def test_rules_that_no_hand_can_meet_are_refused():
    rules = {"hand_size": 12, "pure_sequences": 3}
    assert call("penalty", {"event": "left", "rules": rules})["penalty"] == 80
    request = {"event": "left", "rules": rules | {"four_card_sequence": True}}
    assert refusal("penalty", request) == ("invalid_request", "/rules")


def test_neighbour_jokers_need_the_whole_cut_card():
    request = {"wild_joker": "7", "groups": "AS", "rules": "twenty-one-card"}
    assert refusal("validate", request) == ("invalid_request", "/wild_joker")


@pytest.mark.parametrize(
    ("preset", "size", "pack"), [("ten-card", 10, 53), ("twenty-one-card", 21, 159)]
)
def test_other_hand_sizes_are_dealt_replayed_and_audited(preset, size, pack):
    deal = call("shuffle", {"players": ["a", "b"], "seed": "s", "rules": preset})
    assert [len(player["cards"]) for player in deal["players"]] == [size, size]
    assert call("replay", {**deal, "moves": []})["state"]["stock_left"] == pack - 2 * size - 2
    vectors = cli("vectors", "--rules", preset, "--count", 30).stdout
    assert cli("audit", "-", stdin=vectors).exit_code == 0
