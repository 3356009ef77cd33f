"""Grouping an engine's failures by what seems to cause them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rummy_referee.conformance.runner import Result
from rummy_referee.conformance.vectors import claim_of, rejudged
from rummy_referee.contract.records import decide, with_option
from rummy_referee.hands.declarations import Verdict
from rummy_referee.hands.rules import OptionValue, Presets, single_changes

Change = tuple[str, OptionValue]

_PASSES_CHECKED = 300
_FEWEST_FOR_A_CAUSE = 3
_IN_WORDS = {"wild_in_place": " (a wild card in its own place keeps a sequence pure)"}


class Cause(NamedTuple):
    cause: str
    failures: list[Result]
    change: Change | None = None

    @property
    def plainest(self) -> Result:
        def oddness(result: Result) -> tuple[int, int, int]:
            text = str(result.vector["request"])
            return len(result.vector.get("tags", ())), text.count("JK"), len(text)

        return min(self.failures, key=oddness)


def causes_of(results: Sequence[Result], presets: Presets) -> list[Cause]:
    """Each failure is put down to one cause: an option if one explains it, else a feature."""
    failed = [result for result in results if result.faults]
    passed = [result for result in results if not result.faults]
    causes = list(_by_option(failed, passed[:_PASSES_CHECKED], presets))
    explained = {id(result) for cause in causes for result in cause.failures}
    by_symptom: defaultdict[str, list[Result]] = defaultdict(list)
    for result in failed:
        if id(result) not in explained:
            by_symptom[_symptom(result)].append(result)
    for symptom, failures in by_symptom.items():
        causes += _by_feature(symptom, failures, passed, presets)
    return sorted(causes, key=lambda cause: -len(cause.failures))


def _by_option(failed: list[Result], passed: list[Result], presets: Presets) -> Iterator[Cause]:
    """An option counts only if it would fail few of the vectors that pass now."""
    figures = Counter(v for r in failed for v in (r.answer or {}).values() if type(v) is int)
    mends, upsets = {}, {}
    for change in single_changes([figure for figure, _ in figures.most_common(3)]):
        if mended := {i for i, result in enumerate(failed) if _passes(result, change, presets)}:
            upsets[change] = sum(_passes(result, change, presets) is False for result in passed)
            if 4 * upsets[change] <= len(mended):
                mends[change] = mended
    left = failed
    while any(mends.values()):
        best = max(mends, key=lambda change: (len(mends[change]), -upsets[change]))
        taken = mends[best]
        mended_now = [failed[index] for index in sorted(taken)]
        if len(taken) < min(_FEWEST_FOR_A_CAUSE, len(failed) / 4) or _is_too_few(mended_now, left):
            return
        left = [result for result in left if result not in mended_now]
        these = f"these {len(taken)} pass" if len(taken) > 1 else "this 1 passes"
        text = f"{these} with {best[0]} = {str(best[1]).lower()}"
        yield Cause(text, mended_now, best)
        mends = {change: rest - taken for change, rest in mends.items() if change[0] != best[0]}


def _is_too_few(mended: list[Result], failed: list[Result]) -> bool:
    """To be more than chance, among the failures that look the same. If those all share a tag,
    that is the likelier cause, and an option must mend most of them."""
    symptoms = set(map(_symptom, mended))
    alike = [result for result in failed if _symptom(result) in symptoms]
    shared = set.intersection(*(set(result.vector.get("tags", ())) for result in alike or mended))
    return len(mended) < len(alike) / (2 if shared else 4)


def _passes(result: Result, change: Change, presets: Presets) -> bool | None:
    """None where the change says nothing about this vector."""
    request = result.vector["request"]
    rules = request.get("rules")
    if (
        result.answer is None
        or change[0] == "hand_size"
        or (isinstance(rules, dict) and change[0] in rules)
    ):
        return None
    vector = rejudged(result.vector, with_option(request, *change), presets)
    return None if vector is None else not claim_of(vector).differences(result.answer)


def _symptom(result: Result) -> str:
    if result.answer is None:
        return "the engine gave no answer"
    if "code" in result.answer and "code" not in result.vector["claimed"]:
        return f"{result.vector['op']} was refused"
    fields = [
        each.pointer.split("/")[1] for each in claim_of(result.vector).differences(result.answer)
    ]
    if "valid" in fields and isinstance(result.answer.get("valid"), bool):
        return (
            "an invalid hand is accepted" if result.answer["valid"] else "a valid hand is rejected"
        )
    return f"{result.vector['op']} gives a wrong {fields[0]}"


def _by_feature(
    symptom: str, failed: list[Result], passed: list[Result], presets: Presets
) -> Iterator[Cause]:
    """The feature that best tells the failures from like vectors that pass, then the next."""
    kinds = {_kind(result) for result in failed}
    alike = [result for result in passed if _kind(result) in kinds]
    passes = Counter(feature for result in alike for feature in _features(result, presets))
    left = [(result, _features(result, presets) if result.answer else []) for result in failed]
    while counts := Counter(feature for _, features in left for feature in features):
        best = max(
            counts, key=lambda feature: counts[feature] / (counts[feature] + passes[feature] + 1)
        )
        # A fault need not show in every hand that has its feature.
        marks_them_all = counts[best] == len(failed) >= _FEWEST_FOR_A_CAUSE and 2 * passes[
            best
        ] < len(alike)
        if counts[best] < passes[best] and not marks_them_all:
            break
        yield Cause(
            f"{symptom}, with {best}{_IN_WORDS.get(best, '')}",
            [result for result, features in left if best in features],
        )
        left = [(result, features) for result, features in left if best not in features]
    if left:
        yield Cause(symptom, [result for result, _ in left])


def _kind(result: Result) -> tuple[str, bool]:
    return result.vector["op"], result.vector["claimed"].get("valid") is True


def _features(result: Result, presets: Presets) -> list[str]:
    answer = decide(result.vector["op"], result.vector["request"], presets).answer
    codes = [reason.code for reason in answer.reasons] if isinstance(answer, Verdict) else []
    return list(dict.fromkeys([*result.vector.get("tags", ()), *codes]))
