"""A Postgres array as a cell holds it: `{4C,5C}`, nested, or quoted within another."""

import re
from typing import Any

_TOKEN = re.compile(r'\s*(?:([{},])|"((?:[^"\\]|\\.)*)"|([^{},"]+))', re.S)
_LONGEST = 50_000
_DEEPEST = 6


def read_array(text: str) -> list[Any] | None:
    """None if it is no array. A NULL is left out, since Postgres pads short groups with it."""
    stack: list[list[Any]] = [[]]
    end = 0
    while end < len(text) < _LONGEST and (token := _TOKEN.match(text, end)):
        mark, quoted, bare = token.groups()
        end = token.end()
        if mark == "{" and len(stack) < _DEEPEST:
            stack[-1].append(inner := list[Any]())
            stack.append(inner)
        elif len(stack) == 1 or mark == "{":
            return None
        elif mark == "}":
            stack.pop()
        elif quoted is not None:
            stack[-1].append(re.sub(r"\\(.)", r"\1", quoted))
        elif bare and bare.strip().upper() != "NULL":
            stack[-1].append(bare.strip())
    is_whole = end == len(text) and len(stack) == 1 and len(stack[0]) == 1
    return stack[0][0] if is_whole else None
