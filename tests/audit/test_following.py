"""Following one deal's moves, as far as its rows allow."""

import pytest

from rummy_referee import audit_logs
from tests.support import manual_shuffle
from tests.support.samples import WINNING
from tests.support.scripting import (
    B_GROUPED,
    HANDS,
    POINTS,
    a_wins,
    about,
    move,
    seat,
    turn,
    write,
)

A, B, C = (seat(player, points=points) for player, points in POINTS.items())


@pytest.fixture
def audit(tmp_path):
    def run(*rows, **options):
        log, map = write(tmp_path, rows)
        return audit_logs(log, map=map, **options)

    return run


def found(result):
    return sorted((f.kind, f.player) for some in result.worst.values() for f in some)


def only_finding(result):
    (finding,) = (finding for some in result.worst.values() for finding in some)
    return finding


def gaps(result):
    return {gap.what: gap.count for gap in result.not_checked}


def test_the_scripted_deal_agrees(audit):
    result = audit(about(), A, B, C, *a_wins())
    assert (result.agreed, found(result), gaps(result)) == (1, [], {"amounts": 2, "prizes": 1})


@pytest.mark.parametrize("column", ["cards", "groups"])
def test_a_last_hand_must_be_the_one_that_the_moves_leave(audit, column):
    last = {"kind": "facts", "player": "b", column: HANDS["b"].replace("KC", "JD")}
    finding = only_finding(audit(about(), A, seat("b"), *a_wins(), last))
    assert (finding.kind, finding.place.line) == ("impossible_deal", 7)
    assert "the last hand of 'b' lacks KC and should not have JD." in finding.detail


def test_a_winners_last_hand_may_still_have_the_card_that_they_finished_with(audit):
    last = A | {"cards": HANDS["a"] + " 4D"}
    assert found(audit(about(), last, B, *a_wins())) == []
    other = A | {"cards": HANDS["a"].replace("8S", "9S") + " 4D"}
    assert ("impossible_deal", "") in found(audit(about(), other, B, *a_wins()))


def test_a_last_hand_may_hold_any_card_that_was_drawn_face_down(audit):
    def kinds(last):
        moves = move("b", "draw_stock"), move("b", "discard", "KC"), *a_wins("stock")
        return audit(about(open="2C"), A, seat("b", cards=last), *moves).kinds

    one_new = HANDS["b"].replace("KC", "JD")
    assert (kinds(one_new), kinds(one_new.replace("9D", "JH"))) == ({}, {"impossible_deal": 1})


def test_turns_go_round_the_seats_from_whoever_moves_first(audit):
    table = about(open="2C"), A | {"seat": 1}, B | {"seat": 2}, C | {"seat": 3}
    assert found(audit(*table, *turn("b", "JH"), *turn("c", "JD"), *a_wins("stock"))) == []
    backwards = audit(*table, *turn("c", "JH"), *turn("b", "JD"), *a_wins("stock"))
    assert found(backwards) == [("illegal_move", "b")]
    assert "It is the turn of 'a', not of 'b'." in only_finding(backwards).detail


def test_with_no_seats_turns_go_in_the_order_of_first_moves(audit):
    moves = *turn("c", "JH"), *turn("b", "JD"), *a_wins("stock")
    assert found(audit(about(open="2C"), A, B, C, *moves)) == []


def test_a_drop_out_of_turn_does_not_say_who_is_first(audit):
    rows = about(), A | {"seat": 1}, B | {"seat": 2}, seat("c", seat=3, points=20)
    result = audit(*rows, move("c", "drop"), *a_wins(), rules={"drop_out_of_turn": True})
    assert (result.agreed, found(result)) == (1, [])


@pytest.mark.parametrize(
    ("late", "due"),
    [
        (move("b", "show", groups=B_GROUPED), []),
        (move("b", "declare", groups=B_GROUPED), []),
        (move("b", "declare", groups=HANDS["b"]), [("undercharged", "b")]),
        (move("b", "show"), []),
        (move("b", "timeout"), []),
        (move("b", "miss"), []),
        (move("b", "declare", "KC", groups=B_GROUPED), [("illegal_move", "b")]),
        (move("b", "draw_stock", "JH"), [("illegal_move", "b")]),
        (move("a", "timeout"), [("illegal_move", "a")]),
    ],
)
def test_after_the_win_a_loser_may_only_show_or_fail_to(audit, late, due):
    assert found(audit(about(), A, B, *a_wins(), late)) == due


def test_the_winner_may_be_logged_as_showing_after_the_losers(audit):
    shows = move("b", "show", groups=B_GROUPED), move("a", "show", groups=WINNING)
    assert found(audit(about(), A, B, *a_wins(), *shows)) == []


@pytest.mark.parametrize(
    ("outcome", "due"),
    [("dropped", 40), ("first_drop", 40), ("middle_drop", 40), ("left", 80), ("missed_turns", 40)],
)
def test_an_exit_that_only_the_outcome_records_comes_at_that_players_next_turn(audit, outcome, due):
    moves = *turn("b", "JH"), *turn("a", "JD"), *turn("c", "2C"), *a_wins("stock")
    result = audit(about(open="3C"), A, seat("b", outcome=outcome, points=due + 1), C, *moves)
    assert (found(result), result.points_overcharged) == ([("overcharged", "b")], 1)


def test_a_deal_may_end_in_an_exit_that_only_the_outcome_records(audit):
    result = audit(about(), A, seat("b", outcome="dropped", points=20), *turn("a", "JH"))
    assert (result.agreed, found(result)) == (1, [])


WRONG_SHOW = move("b", "draw_stock", "JH"), move("b", "declare", "JH", groups=B_GROUPED)


@pytest.mark.parametrize(
    ("of_the_deal", "of_a", "of_b"),
    [
        ({}, {}, {"valid": "yes"}),
        ({"winner": "b"}, {}, {}),
        ({}, {}, {"outcome": "won"}),
        ({}, {"net": "-5"}, {"net": "0.50"}),
        ({}, {"points": 1}, {"points": 0}),
    ],
)
def test_a_wrong_show_is_followed_as_the_win_that_the_platform_took_it_for(
    audit, of_the_deal, of_a, of_b
):
    result = audit(about(**of_the_deal), seat("a", **of_a), seat("b", **of_b), *WRONG_SHOW)
    assert ("wrongly_accepted", "b") in found(result)


def test_where_the_log_names_no_winner_a_show_stands_if_it_is_valid(audit):
    assert found(audit(about(), seat("a"), seat("b", points=80), *WRONG_SHOW)) == []
    assert found(audit(about(), seat("a"), seat("b", points=POINTS["b"]), *a_wins())) == []


def test_a_show_with_no_cards_stands_if_nobody_draws_after_it(audit):
    table = about(), seat("a"), seat("b", points=80, dealt=""), seat("c")
    show = move("b", "draw_stock", "JH"), move("b", "declare", "JH")
    assert found(audit(*table, *show, *turn("c", "JD"), *a_wins("stock"))) == []
    assert found(audit(*table, *show)) == [("overcharged", "b")]


def test_a_valid_show_that_was_fined_is_one_finding(audit):
    fined = seat("a", points=80), seat("b", points=0)
    result = audit(about(), *fined, *a_wins())
    assert (found(result), result.points_overcharged) == ([("wrongly_rejected", "a")], 80)


@pytest.mark.parametrize("card", ["", "8S"])
@pytest.mark.parametrize("groups", [f"{WINNING} | 8S", f"8S | {WINNING}"])
def test_the_discard_may_be_logged_as_a_group_of_its_own(audit, card, groups):
    result = audit(about(), A, B, a_wins()[0], move("a", "declare", card, groups=groups))
    assert (result.agreed, found(result)) == (1, [])


def test_after_an_illegal_move_the_hands_are_added_up_and_the_charges_judged(audit):
    swap = move("b", "draw_stock", "2C"), move("b", "discard", "KC")
    moves = *swap, *turn("a", "JH"), *turn("a", "JD"), *turn("b", "3C"), *a_wins("stock")
    result = audit(about(open="8D"), A, B, *moves)
    assert found(result) == [("illegal_move", "a"), ("overcharged", "b")]
    assert (result.points_overcharged, gaps(result)["moves"]) == (10 - 2, 1)
    (illegal,) = result.worst["illegal_move"]
    assert (illegal.id, illegal.deal, illegal.place.line) == ("1", "1", 9)
    assert illegal.detail.startswith("Step 5, a draw by 'a', is illegal.")


def test_a_player_whose_cards_went_wrong_is_not_scored_on_a_guess(audit):
    table = about(open="8D"), A, seat("b", points=50)
    moves = move("b", "draw_open", "2C"), move("b", "discard", "KC"), *a_wins("stock")
    result = audit(*table, *moves)
    assert (found(result), gaps(result)["points"]) == ([("illegal_move", "b")], 1)


def test_an_illegal_last_move_leaves_no_moves_unchecked(audit):
    assert "moves" not in gaps(audit(about(), A, B, *a_wins(), move("b", "drop")))


def test_hands_that_no_pack_holds_are_impossible_and_the_turns_are_still_checked(audit):
    thrice = B | {"dealt": HANDS["b"].replace("KC", "10H")}
    result = audit(about(), A, thrice, *a_wins(), move("b", "drop"))
    assert found(result) == [("illegal_move", "b"), ("impossible_deal", "")]
    assert "Its cards as dealt cannot be. 10H appears 3 times" in (
        result.worst["impossible_deal"][0].detail
    )


def test_a_deal_of_seven_players_is_impossible(audit):
    others = [{"kind": "facts", "player": name, "points": 20} for name in "defgh"]
    finding = only_finding(audit(about(), A, B, *others, *a_wins()))
    assert finding.detail == "Deal '1' cannot have happened as logged. It has 7 players."


def test_a_named_winner_must_be_the_one_that_the_moves_give(audit):
    finding = only_finding(audit(about(winner="b"), A, seat("b"), move("b", "drop")))
    assert finding.detail.endswith("It has 2 winners: 'a' and 'b'.")


def test_a_loser_who_had_no_turn_is_known_from_the_moves(audit):
    rules = {"deal_show_half": True}
    assert audit(about(), A, B, *a_wins(), rules=rules).points_overcharged == 31 - 15
    moves = *turn("b", "JH"), *a_wins("stock")
    assert found(audit(about(open="2C"), A, B, *moves, rules=rules)) == []


@pytest.mark.parametrize(("place", "kinds"), [(0, {}), (-1, {"illegal_move": 1})])
def test_a_draw_is_held_to_a_stock_that_the_rows_list(tmp_path, place, kinds):
    dealt = manual_shuffle.deal(["a", "b"], "listed", toss=False)
    facts = about(wild_joker=dealt["wild_joker"], open=dealt["open_card"])
    seats = [seat(each["id"], dealt=" ".join(each["cards"])) for each in dealt["players"]]
    stock, moves = " ".join(dealt["stock"]), [*turn("a", dealt["stock"][place]), move("b", "drop")]
    log, map = write(tmp_path, [facts | {"stock": stock}, *seats, *moves])
    assert audit_logs(log, map=map).kinds == kinds


def test_a_deal_with_moves_is_judged_by_its_own_rules(audit):
    rows = seat("a", points=25), seat("b", points=0), move("a", "drop")
    assert found(audit(about(rules="pool-201"), *rows)) == []
    assert found(audit(about(), *rows)) == [("overcharged", "a")]


def test_with_no_hand_only_points_above_the_cap_are_wrong(audit):
    at_the_cap = audit(about(), A, seat("b", dealt="", points=80), *a_wins())
    assert (found(at_the_cap), gaps(at_the_cap)["points"]) == ([], 1)
    above = audit(about(), A, seat("b", dealt="", points=81), *a_wins())
    assert only_finding(above).detail.endswith("a losing hand, and the rules give at most 80.")


def test_an_unreadable_move_is_named_by_its_deal_and_player_and_counted(audit):
    result = audit(about(), A, B, move("a", "draw_stock", "ZZ"))
    finding = only_finding(result)
    assert (finding.id, finding.player, result.coverage.rows.unreadable) == ("1", "a", 1)


def test_a_drop_that_only_an_outcome_records_is_illegal_where_none_is_allowed(audit):
    rows = (
        about(),
        A,
        seat("b", points=20, outcome="dropped"),
        C,
        *turn("a", "KH"),
        *turn("c", "KH"),
    )
    result = audit(*rows, *a_wins("stock"), rules={"drops_allowed": False})
    assert [kind for kind, _ in found(result)] == ["illegal_move", "not_allowed"]
