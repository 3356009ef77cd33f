import pytest

from rummy_referee import InvalidRequest, validate


def cards(groups):
    return [list(group.cards) for group in validate(groups, wild_joker=None).groups]


@pytest.mark.parametrize(
    "text",
    [
        "10H",
        "10h",
        "10-h",
        "H10",
        "h_10",
        "TH",
        "ht",
        "10♥",
        "♡10",
        "10❤\ufe0f",
        "10♥\ufe0e",
        "HEARTS_TEN",
        "ten-heart",
        "TenHearts",
        " 10H ",
    ],
)
def test_every_spelling_of_a_card(text):
    assert cards([[text]]) == [["10H"]]


def test_every_suit_and_rank_by_word_and_symbol():
    text = "ace-spades two♤ three♠ four♦ five♢ six_diamonds seven♣ eight♧ nine-clubs"
    text += " jackS queenH kingD"
    assert " ".join(cards(text)[0]) == "AS 2S 3S 4D 5D 6D 7C 8C 9C JS QH KD"


def test_every_spelling_of_the_printed_joker():
    assert cards("jk Joker PJ jkr 🃏 🃏\ufe0f") == [["JK"] * 6]


@pytest.mark.parametrize(
    ("text", "advice"),
    [("J", "'JK'"), ("1H", "A, J"), ("13S", "A, J"), ("7", "'7S'"), ("", "'10H'"), ("ZZ", "'10H'")],
)
def test_an_ambiguous_card_is_refused_with_what_to_write(text, advice):
    with pytest.raises(InvalidRequest) as raised:
        cards([["AS"], ["2S", text]])
    assert raised.value.errors[0].pointer == "/groups/1/1"
    assert advice in raised.value.detail


def test_a_pointer_stops_at_a_text_and_the_message_quotes_the_word():
    with pytest.raises(InvalidRequest, match="'9X'") as raised:
        cards(["AS", "2S 9X"])
    assert raised.value.errors[0].pointer == "/groups/1"


def test_blank_stretches_of_a_text_are_no_group_but_an_empty_list_is_one():
    assert cards("| AS,2S ||\r\n , \n3S\t4S |") == [["AS", "2S"], ["3S", "4S"]]
    assert cards([[], "AS"]) == [[], ["AS"]]


@pytest.mark.parametrize(
    ("wild_joker", "rank"),
    [("7♦", "7"), ("7", "7"), ("J", "J"), ("t", "10"), ("queen", "Q"), ("JK", "A"), ("None", None)],
)
def test_the_wild_joker_is_a_card_a_rank_or_none(wild_joker, rank):
    assert validate("AS", wild_joker=wild_joker).wild_rank == rank


@pytest.mark.parametrize("wild_joker", ["", "1", "11", 7, True, []])
def test_a_doubtful_wild_joker_is_refused(wild_joker):
    with pytest.raises(InvalidRequest):
        validate("AS", wild_joker=wild_joker)
