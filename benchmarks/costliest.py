"""The costliest requests that the limits allow, as raw HTTP."""

import json

from benchmarks.common import requests
from benchmarks.deals import long_log, long_pool
from rummy_referee.contract import limits, wire
from rummy_referee.hands.rules import OPTIONS


def post(path, body):
    body = body if isinstance(body, bytes) else wire.encode(body)
    assert len(body) <= limits.BODY_BYTES
    return b"POST %b HTTP/1.1\r\nHost: x\r\nContent-Length: %d\r\n\r\n%b" % (path, len(body), body)


def batch(op, request, count=1, **more):
    return post(b"/v1/batch", {"records": [{"op": op, "request": request, **more}] * count})


def costliest():
    hand = next(requests(1, ("edgy",), 1))
    cards = {"wild_joker": "K", "cards": "2S 3S 4S 5S 6S 7S 8S 3S 4S 5S 9H JK QD 7C"}
    shown = {"move": "show", "player": "a", "groups": "|".join(["ten-hearts"] * 30)}
    left = {"event": "left"}
    misspelt = {f"{option.name}x": 1 for option in OPTIONS}
    chunked = b"POST /v1/penalties HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n"
    chunked += b"1\r\n \r\n" * limits.BODY_BYTES + b"0\r\n\r\n"
    moves = wire.plain(long_log(5000))
    return {
        "1,000 arrangements": batch("arrange", cards, 1000),
        "1,000 pieces of advice": batch("advise", cards, 1000),
        "5,000 moves": post(b"/v1/deals/replay", moves),
        "a review of 5,000 moves": post(b"/v1/deals/review", moves),
        "1,000 sets of misspelt options": batch("penalty", left | {"rules": misspelt}, 1000),
        "5,000 shows of 30 groups": post(b"/v1/deals/replay", moves | {"moves": [shown] * 5000}),
        "5,000 new stocks": post(
            b"/v1/deals/replay",
            moves | {"moves": [{"move": "reshuffle", "stock": "h2 " * 125}] * 5000},
        ),
        "1,000 deals": post(b"/v1/games/pool", long_pool(1000)),
        "149,000 claimed keys": batch(
            "penalty", left, claimed=dict.fromkeys(map(str, range(149_000)), 0)
        ),
        "74,000 claimed objects": batch(
            "validate", hand, claimed={"groups": [{"a": 1.5}] * 74_000}
        ),
        "149,000 numbers": post(b"/v1/penalties", json.dumps([1.25] * 149_000).encode()),
        "one long number": post(b"/v1/penalties", b'{"event": %b}' % (b"9" * 2_000_000)),
        "one-byte chunks": chunked,
        "one-byte chunks, unread": chunked.replace(b"penalties", b"nowhere"),
    }
