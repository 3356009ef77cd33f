"""The two laws, on simulated platforms whose logs have any mix of flaws."""

import copy
import json
import os
from functools import cache
from random import Random

import pytest

from rummy_referee import BadFile, audit_logs, check_conduct, check_fairness
from tests.support.damaging import ORDERS, damaged_export
from tests.support.playing import honest_deals

MORE_SEEDS = range(2, 4 * int(os.environ.get("TEST_DEPTH", "1")))
SEEDS = [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in (1, *MORE_SEEDS))]


@cache
def platform(seed):
    return honest_deals(f"laws {seed // 2}", 24)


def findings_of(log, map, export, tmp_path):
    """Those that blame the play. A finding of the log's own flaw does not."""
    result = audit_logs(log, map=map, fee_percent=10, findings=tmp_path / "f.jsonl")
    found = [json.loads(line) for line in (tmp_path / "f.jsonl").read_text().splitlines()]
    of_the_log = {(deal, "impossible_deal") for deal in export.impossible}
    return result, {(f["id"], f["kind"]) for f in found if f["kind"] != "unreadable"} - of_the_log


def assert_rows_add_up(result, total):
    rows = result.coverage.rows
    assert rows.total == total == rows.checked + rows.set_aside + rows.unchecked + rows.unreadable
    assert min(vars(rows).values()) >= 0
    assert result.complete == (rows.unchecked + rows.unreadable == 0)


def with_faults(deals, random, order):
    """Each fault is in a deal of its own. Moves of one time hide an illegal one, so none is."""
    deals, planted = copy.deepcopy(deals), set()
    for deal in random.sample(deals, 12):
        draws = [move for move in deal.moves[2:] if move.get("from") == "open"]
        if draws and "minutes" not in order and random.random() < 0.5:
            draws[0]["card"] = "2C" if draws[0]["card"] != "2C" else "3C"
            planted.add((deal.id, "illegal_move"))
        else:
            deal.points[random.choice([name for name in deal.names if name != deal.winner])] += 3
            planted.add((deal.id, "overcharged"))
    return deals, planted


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("seed", SEEDS)
def test_an_honest_platform_is_never_accused(tmp_path, seed, order):
    export = damaged_export(platform(seed), Random(f"{seed} {order}"), order)
    log, map, total = export.write(tmp_path)
    result, found = findings_of(log, map, export, tmp_path)
    assert found == set()
    assert result.agreed >= len(export.deals) - len(export.damaged)
    assert_rows_add_up(result, total)


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("seed", SEEDS)
def test_a_fault_is_found_or_its_deal_is_said_not_to_be_checked(tmp_path, seed, order):
    random = Random(f"faults {seed} {order}")
    deals, planted = with_faults(platform(seed), random, order)
    export = damaged_export(deals, random, order)
    log, map, total = export.write(tmp_path)
    result, found = findings_of(log, map, export, tmp_path)
    not_checked = {id for entry in result.not_checked if entry.what == "moves" for id in entry.ids}
    near_the_start = set() if order == "count" else export.deals_opening_within(seconds=130)
    assert found <= planted
    assert {deal for deal, _ in planted - found} <= not_checked & (export.damaged | near_the_start)
    assert_rows_add_up(result, total)


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.slow
def test_tables_that_do_not_meet_are_refused_whatever_else_is_amiss(tmp_path, order):
    export = damaged_export(platform(0), Random(f"apart {order}"), order)
    log, map, _ = export.write(tmp_path)
    with pytest.raises(BadFile, match="separate logs"):
        audit_logs(sorted(log.iterdir()), map=map)
    export.pad_the_ids()
    export.write(tmp_path)
    with pytest.raises(BadFile, match="leading zeros"):
        audit_logs(log, map=map)


@pytest.mark.slow
@pytest.mark.parametrize("check", [check_fairness, check_conduct])
@pytest.mark.parametrize("order", ORDERS)
def test_the_tests_of_dealing_and_play_keep_the_same_laws(tmp_path, check, order):
    export = damaged_export(platform(0), Random(f"evidence {order}"), order)
    log, map, total = export.write(tmp_path)
    result = check(log, map=map)
    assert [test for test in result.tests if test.flagged] == []
    assert len(export.deals) - len(export.damaged) <= result.deals <= len(export.deals)
    assert_rows_add_up(result, total)
