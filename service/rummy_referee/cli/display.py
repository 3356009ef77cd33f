"""Cards, verdicts and answers for a person at a terminal."""

from collections.abc import Iterable, Mapping
from typing import Any

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from rummy_referee.contract import wire
from rummy_referee.deals.luck import Luck
from rummy_referee.deals.reviewing import IllegalStep, PlayerReview, Review, ReviewStep
from rummy_referee.hands.advice import Advice, PointsAdvice
from rummy_referee.hands.arrangement import Arrangement
from rummy_referee.hands.cards import FACE_DOWN, SUIT_SYMBOLS, Card
from rummy_referee.hands.declarations import JudgedGroup, Score, Validation
from rummy_referee.printing import counted, printable


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # rich would exit with 1, which is a verdict here.


def console() -> Console:
    return _Console(markup=False, emoji=False, highlight=False)


def say(line: str, style: str = "") -> None:
    console().print(Text(printable(line), style), soft_wrap=True)


def show_answer(answer: Any, jokers: frozenset[Card]) -> None:
    if isinstance(answer, Validation | Score):
        _show_hand(answer, jokers)
    elif isinstance(answer, Review):
        show_steps(vars(answer))
        points = answer.result.points if answer.result else None
        _show_fields(wire.plain({"points": points, "rules": answer.rules}), "")
    elif isinstance(answer, Advice):
        _show_advice(answer, jokers)
    else:
        _show_fields(wire.plain(answer), "")


def _show_hand(hand: Validation | Score, jokers: frozenset[Card]) -> None:
    if isinstance(hand, Score):
        say(f"{hand.points} points" + (": a valid declaration" if hand.valid else ""), "bold")
    elif hand.valid:
        say("Valid declaration", "bold green")
    elif hand.possible:
        say(f"Invalid declaration: penalty {hand.penalty}", "bold red")
    else:
        say("Invalid declaration: these cards are impossible", "bold red")
    if hand.special_win:
        say(f"Special win: {hand.special_win.replace('_', ' ')}")
    table = Table(box=None, show_header=False, padding=(0, 2, 0, 0))
    for number, group in enumerate(hand.groups, start=1):
        table.add_row(str(number), _cards(group.cards, jokers), *_describe(group))
    console().print(Padding(table, (0, 2), expand=False))
    for reason in hand.reasons:
        place = "" if reason.group is None else f"Group {reason.group + 1}: "
        say(f"  - {place}{reason.message} [{reason.code}]")
    if isinstance(hand, Arrangement) and hand.discard:
        console().print(Text("Discard ") + _cards([hand.discard], jokers))
    say(f"Deadwood {hand.deadwood}. Wild: {hand.wild_rank or 'none'}. Rules: {hand.rules.preset}.")


def _show_advice(advice: Advice, jokers: frozenset[Card]) -> None:
    if advice.discard:
        console().print(Text("Discard ") + _cards([advice.discard], jokers))
    far = f"{advice.distance} card{'s' * (advice.distance > 1)} from a win"
    say(f"{far}, with {advice.outs} outs" if advice.distance else "A valid declaration", "bold")
    for meld in advice.plan:
        console().print(Text("  ") + _cards(meld.cards, jokers) + Text(" _" * meld.missing))
    if advice.distance:
        console().print(Text("Spare: ") + _cards(advice.spare, jokers))
        say("Helpful, with copies left: " + ", ".join(f"{h.card} {h.left}" for h in advice.helpful))
    _show_start_of_turn(advice)
    if advice.discards:
        _show_rows(wire.plain(advice.discards), 2)
    say(f"Wild: {advice.wild_rank or 'none'}. Rules: {advice.rules.preset}.")


def _show_start_of_turn(advice: Advice) -> None:
    should_drop = False
    if isinstance(advice, PointsAdvice):
        should_drop = bool(advice.drop)
        say(f"Playing on is worth {advice.value:+.1f} points, on average.")
    if should_drop:
        say("Drop: that costs less than playing on.", "bold")
    if advice.draw:
        move = "take the open card." if advice.draw == "open" else "draw from the stock."
        say(f"If you play on, {move}" if should_drop else move.capitalize())


def show_steps(review: Mapping[str, Any]) -> None:
    for number, step in enumerate(review["steps"], start=1):
        far = "" if step.distance is None else f" (distance {step.distance})"
        say(f"{number:>4}. {_move_in_words(step)}{far}")
        if step.mistake:
            say(f"      {step.mistake}, costing {step.cost:.0f}: {step.explanation}", "yellow")
    if illegal := review["illegal_step"]:
        say(f"{len(review['steps']) + 1:>4}. {_move_in_words(illegal)}")
        say(f"      This move is illegal. {review['violation'].message}", "bold red")
    for player in review["players"]:
        if player.luck and player.decisions:
            say(f"{player.id}: {_play_of(player)} {_luck_in_words(player.luck)}")


def _move_in_words(step: ReviewStep | IllegalStep) -> str:
    card = "an unknown card" if step.move["card"] is FACE_DOWN else step.move["card"]
    move = " ".join(filter(None, (step.move["move"], card)))
    pile = f" from {step.move['from']}" if step.move["from"] else ""
    return f"{step.player or 'dealer'}: {move}{pile}"


def _play_of(player: PlayerReview) -> str:
    mistakes = counted(sum(player.mistakes.values()), "mistake")
    cost = f", costing {player.cost:.0f} points" if player.mistakes else ""
    return f"{mistakes} in {counted(player.decisions, 'decision')}{cost}."


def _luck_in_words(luck: Luck) -> str:
    helped = f"{luck.helpful} of {counted(luck.draws, 'stock draw')} helped"
    cards = f"The cards were {luck.word}, at {luck.points:+.1f} points"
    return f"{cards}; {helped}, against {luck.expected:.1f} expected."


def _describe(group: JudgedGroup) -> tuple[Text, str, str]:
    kind = Text(group.kind.replace("_", " "), "red" if group.kind == "invalid" else "green")
    pairs = zip(group.cards, group.reads_as or (), strict=False)
    stand_ins = ", ".join(f"{card} as {place}" for card, place in pairs if card != place)
    return kind, f"counts {group.deadwood}" if group.deadwood else "", stand_ins


def _cards(cards: Iterable[Card], jokers: frozenset[Card]) -> Text:
    """A star marks a wild card, so that colour is never the only sign."""
    symbols = console().encoding.startswith("utf")
    faces = []
    for card in cards:
        face = card[:-1] + SUIT_SYMBOLS[card.suit] if card.suit and symbols else card
        if card in jokers:
            faces.append(Text(face + ("*" if card.suit else ""), "magenta"))
        else:
            faces.append(Text(face, "red" if card.suit in "HD" else ""))
    return Text(" ").join(faces)


def _show_fields(fields: dict[str, Any], indent: str) -> None:
    for name, value in fields.items():
        if name == "rules":
            say(f"{indent}rules: {_brief(value)}")
        elif isinstance(value, list) and value and isinstance(value[0], dict):
            say(f"{indent}{name}:")
            _show_rows(value, len(indent) + 2)
        elif isinstance(value, dict) and name in ("result", "violation", "state", "view", "seats"):
            say(f"{indent}{name}:")
            _show_fields(value, indent + "  ")
        else:
            say(f"{indent}{name}: {_brief(value)}")


def _show_rows(rows: list[dict[str, Any]], indent: int) -> None:
    table = Table(*rows[0], box=None, padding=(0, 2, 0, 0))
    for row in rows:
        cells = (_hand(value) if name == "hand" else _brief(value) for name, value in row.items())
        table.add_row(*(Text(printable(cell)) for cell in cells))
    console().print(Padding(table, (0, indent), expand=False))


def _hand(hand: dict[str, Any] | None) -> str:
    return " | ".join(" ".join(group["cards"]) for group in hand["groups"]) if hand else "-"


def _brief(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return ", ".join(f"{name} {_brief(item)}" for name, item in value.items()) or "-"
    if isinstance(value, list):
        return " ".join(map(_brief, value)) or "-"
    return "-" if value is None else str(value)
