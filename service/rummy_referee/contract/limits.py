"""How much one request may hold."""

from rummy_referee.deals.live_table import MOST_MOVES
from rummy_referee.hands.rules import MOST_PLAYERS

BODY_BYTES = 2 * 1024 * 1024
JSON_MARKS = 150_000
JSON_DEPTH = 32
HAND_CARDS = 30
HAND_GROUPS = 30
STOCK_CARDS = 3 * 54
LIVE_MOVES = MOST_MOVES + 2 * MOST_PLAYERS
"""Past the limit, each player may still go out, and then leave."""
MOVES = LIVE_MOVES + MOST_MOVES // 2
"""A live table may add a reshuffle after every draw and discard."""
DEALS = 1_000
BATCH_RECORDS = 1_000
PLAYER_ID = 64
SEED = 1_024
AMOUNT = 10**12
AMOUNT_PLACES = 8
COUNT = 10**9
ERRORS = 20
DIFFERENCES = 1_000
TAGS = 50
