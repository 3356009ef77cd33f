"""Cards as platforms write them: with no set-up, and through a map."""

import json

import pytest

from rummy_referee import BadFile, InvalidRequest, arrange, load_map, score_deal, validate
from tests.support.calls import cli_json
from tests.support.samples import ROOT, WINNING
from tests.support.server import serving

DIALECTS = ROOT.parent / "shared/inputs/dialects.jsonl"
ACE = {"rank": "A", "suit": "S"}


@pytest.fixture
def mapped(tmp_path):
    def load(toml):
        (tmp_path / "map.toml").write_text(toml, "utf-8")
        return load_map(tmp_path / "map.toml")

    return load


def cards(groups, map=None):
    return " | ".join(" ".join(g.cards) for g in validate(groups, wild_joker=None, map=map).groups)


@pytest.mark.parametrize(
    ("written", "card"),
    [
        *[
            (text, "7H")
            for text in (
                "7 of H",
                "seven of hearts",
                "7OFhearts",
                "H7_0",
                "7♥-1",
                "hearts-7#12",
                "7♥*",
            )
        ],
        *[(text, "JK") for text in ("★ Joker", "RED_JOKER", "JKR1", "PJ_1", "JOKER-1")],
        ("10OFdiams", "10D"),
        ("A of Spade", "AS"),
        ({"Rank": 7, "SUIT": "hearts", "value": 10, "id": "x"}, "7H"),
        ({"value": "ACE", "suit": "♠", "isJoker": False}, "AS"),
        ({**ACE, "isWildJoker": True}, "AS"),
        ({**ACE, "isPrintedJoker": True}, "JK"),
        ({**ACE, "joker_type": "PRINTED"}, "JK"),
        ({**ACE, "joker_type": "not_printed"}, "AS"),
        ({"rank": None, "suit": None, "value": 0, "is_joker": True}, "JK"),
        ({"value": "Joker", "suit": "★"}, "JK"),
        ({"rank": "A", "suit": "PRINTED_JOKER"}, "JK"),
    ],
    ids=str,
)
def test_with_no_set_up(written, card):
    assert cards([[written]]) == cards([{"type": "set", "cards": [written]}]) == card
    assert validate("", wild_joker=written).wild_rank == card.replace("JK", "AS")[:-1]
    if isinstance(written, str):
        assert cards(f"2C {written}\t{written}, 3C") == f"2C {card} {card} 3C"


@pytest.mark.parametrize(
    ("written", "message"),
    [
        *[
            (text, "map")
            for text in (
                "1s",
                "J1",
                39,
                "0H",
                "H_10_0_1",
                "D1_S_A",
                {"rank": 1, "suit": "S"},
                {"value": 7, "suit": "S"},
            )
        ],
        ({**ACE, "isJoker": True}, "'isJoker' is true"),
        ({**ACE, "isJoker": 1}, "'isJoker' is true"),
        ({**ACE, "Rank": "K"}, "twice"),
    ],
    ids=str,
)
def test_what_could_mean_two_things_is_refused(written, message):
    with pytest.raises(InvalidRequest, match=message) as raised:
        cards([{"cards": ["2S", written]}])
    assert raised.value.errors[0].pointer == "/groups/0/cards/1"


def test_a_semicolon_parts_cards_but_not_in_groups():
    assert arrange(";".join(WINNING.replace("|", "").split()), wild_joker="Q").valid
    for groups in ("AS;2S;3S", ["AS;2S;3S"]):
        with pytest.raises(InvalidRequest, match="semicolon"):
            cards(groups)


def test_integer_ids_are_answered_as_text():
    players = [{"id": 7, "outcome": "last_standing"}, {"id": "8", "outcome": "left"}]
    assert score_deal(players, wild_joker=None).points == {"7": 0, "8": 80}
    with pytest.raises(InvalidRequest, match="twice"):
        score_deal([players[0], {**players[1], "id": "7"}], wild_joker=None)


DECK_FIRST = (
    '[notation]\ncard = "D*_{suit}_{rank}"\njokers = ["D*_JOKER_*"]\nkey = "uid"\ngroup_key = "g"'
)


@pytest.mark.parametrize(
    ("toml", "groups", "read"),
    [
        (DECK_FIRST, "D1_S_A d2_h_10 D1_JOKER_1 | 4C", "AS 10H JK | 4C"),
        (DECK_FIRST, [{"g": [{"uid": "D1_D_Q"}, ACE]}], "QD AS"),
        (
            '[notation]\ncard = "{suit}_{rank}_*"\njokers = "J_J_*"\n[ranks]\n14 = "A"',
            "S_14_0_1 H_5_J_1 J_J_J_1",
            "AS 5H JK",
        ),
        ('[notation]\ncard = "*{rank}{suit}"\n[ranks]\n1 = "A"\n11 = "J"', "x11s x1s", "JS AS"),
        (
            '[notation]\nkey = "val"\n[cards]\n0 = "AH"\n52 = "JK"',
            [[{"val": 0}, 52, "0"]],
            "AH JK AH",
        ),
        ('[notation]\nprinted_flag = "isJoker"', [[{**ACE, "isJoker": True}, ACE]], "JK AS"),
        ('[ranks]\n14 = "A"\n[suits]\nRS = "D"', [[{"rank": 14, "suit": "rs"}]], "AD"),
        ('[cards]\n"2S" = "3S"\n"big one" = "AS"', "2S, big one, 4S", "3S AS 4S"),
    ],
)
def test_through_a_map(mapped, toml, groups, read):
    assert cards(groups, mapped(toml)) == read


def test_a_pattern_guesses_nothing(mapped):
    with pytest.raises(InvalidRequest, match="as two cards"):
        cards("_S_A_H_2_", mapped('[notation]\ncard = "*_{suit}_{rank}_*"'))
    with pytest.raises(InvalidRequest, match="'junk'"):
        cards("D1_S_A junk D1_S_2", mapped(DECK_FIRST))


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ('[notation]\ncard = "{rank}"', "once each"),
        ('[notation]\njokers = ["*"]', "every card"),
        ('[notation]\ncards = "x"', "Did you mean 'card'"),
        ('[ranks]\n14 = "14"', "no rank"),
        ('[rows]\nnegative_points = "yes"', "true or false"),
    ],
)
def test_a_bad_map_names_the_entry(mapped, toml, message):
    with pytest.raises(BadFile, match=message):
        mapped(toml)


@pytest.mark.parametrize("argument", ["map", "presets"])
def test_a_path_is_not_what_was_loaded_from_it(tmp_path, argument):
    for path in (tmp_path, "file.toml"):
        with pytest.raises(InvalidRequest, match=f"load_{argument}"):
            validate("AS", wild_joker=None, **{argument: path})


def test_arrange_gives_back_each_card_as_it_was_sent():
    plain = [*WINNING.replace("|", "").split(), "KS"]
    sent = [f"{card}#{number}" for number, card in enumerate(plain)]
    best = arrange(sent, wild_joker="Q")
    pairs = [(best.discard, best.given_discard)]
    pairs += [pair for group in best.groups for pair in zip(group.cards, group.given, strict=True)]
    assert sorted(pairs) == sorted(zip(plain, sent, strict=True))
    best = arrange([card.lower() for card in plain], wild_joker="Q")
    assert {best.given_discard, *(group.given for group in best.groups)} == {None}


@pytest.mark.slow
def test_the_server_and_the_commands_take_a_map_and_the_log_needs_none(tmp_path, mapped):
    mapped(DECK_FIRST)
    hand = [
        {"uid": "D1_JOKER_1" if c == "JK" else f"D1_{c[-1]}_{c[:-1]}"}
        for c in WINNING.replace("|", "").split()
    ]
    with serving(tmp_path, "--map", "map.toml", "--decision-log", "log.jsonl") as server:
        best = server.call("arrange", {"wild_joker": "D2_H_Q", "cards": hand})
    assert (best["valid"], best["groups"][0]["given"][0] in hand) == (True, True)
    assert "D1_" not in (tmp_path / "log.jsonl").read_text()
    assert cli_json("audit", tmp_path / "log.jsonl")["agreed"] == 1
    names = (card["uid"] for card in hand)
    assert cli_json("arrange", *names, "--wild", "Q", "--map", tmp_path / "map.toml")["valid"]


NUMBERED = '[ranks]\n1 = "A"\n11 = "J"\n12 = "Q"\n13 = "K"\n14 = "A"'
RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
MAPS = {
    0: '[notation]\ncard = "D*_{suit}_{rank}"\njokers = "D*_JOKER_*"\nkey = "instanceId"',
    3: '[notation]\ncard = "D*_{suit}_{rank}_*"\njokers = "D*_joker_*"',
    5: '[notation]\ncard = "{rank}{suit}"\njokers = "j"\n' + NUMBERED,
    6: '[notation]\ncard = "{suit}_{rank}_*"\njokers = "J_J_*"\ngroup_key = "group"\n' + NUMBERED,
    7: '[notation]\nkey = "val"\n[cards]\n52 = "JK"\n'
    + "\n".join(f'{n} = "{RANKS[n % 13]}{"HDCS"[n // 13]}"' for n in range(52)),
}


@pytest.mark.skipif(not DIALECTS.exists(), reason="needs the shared inputs")
@pytest.mark.parametrize("number", range(10))
def test_real_code_bases(mapped, number):
    dialect = json.loads(DIALECTS.read_bytes().splitlines()[number])
    map = mapped(MAPS.get(number, ""))
    assert cards([list(dialect["cards"].values())], map) == " ".join(dialect["cards"])
    if groups := dialect["groups"]:
        four = list(groups.values() if isinstance(groups, dict) else groups)[:4]
        assert cards(four, map) == "AS 2S 3S | 10H JK QH | QD QS QC | 7C 7D 7H 7S"
