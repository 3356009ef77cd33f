"""What an audit could not check."""

from rummy_referee.logs.coverage import Gap

NO_HAND = Gap("points", "score", "with no cards, wild joker or outcome to judge by")
NO_POINTS = Gap("points", "score", "not in the log")
NO_SHOW = Gap("declarations", "declaration", "with no cards or no wild joker")
NO_DROP_KIND = Gap("drop_kind", "drop", "with no turns_played or moves, so either price agrees")
NO_AMOUNT = Gap("amounts", "payment", "whose amount or point_value is not given")
NO_PRIZE = Gap("prizes", "prize", "in deals that do not give every player's amount")
NO_FEE = Gap("prizes", "prize", "with no fee column and no --fee-percent")
NO_FEE_RATE = Gap("fees", "fee", "that add up, but with no --fee-percent to hold them to")
FEE_AS_A_FRACTION = Gap("fees", "fee", "whose fee_percent is below 1, as if it were a fraction")
NO_LOST_PRIZE = Gap(
    "prizes", "prize", "lost by a rejected show, where a hand, the stake or the fee is not known"
)
NO_GAME_FOR_AMOUNT = Gap("amounts", "amount", "in a pool or deals game, with no game to settle")
NO_GAME_FOR_TOTAL = Gap("totals", "total", "in a pool, with no game to add up")
AMOUNT_IN_A_GAME = Gap("amounts", "amount", "in a deal of a pool or deals game, which has no stake")
AMOUNT_BESIDE_A_WALLET = Gap("amounts", "game", "whose players' amounts stand beside a wallet")
NO_BUY_IN = Gap("prizes", "prize", "in a game with no buy_in")
NO_PRIZE_STATED = Gap("prizes", "prize", "in a game with no prize and no wallet row")
PRIZE_BY_THE_POINT = Gap("prizes", "prize", "in a points game, other than the player's amount")
NO_REFUND = Gap("wallets", "refund", "of a void game, with no wallet to show it")
NO_RESULT = Gap("wallets", "row", "of a player whose result is not known, or who did not play")
NO_MOVES = Gap("moves", "deal", "with no moves in the log")
NO_PLAYERS = Gap("points", "deal", "with no row for any player")
UNREADABLE_ROW = Gap("moves", "deal", "with a row that cannot be read")
NO_DEAL = Gap("moves", "row", "with no deal id or moves")
AFTER_A_FOUL = Gap("moves", "deal", "from the first illegal move on")
NO_DRAWN_CARD = Gap("drawn_cards", "draw", "from the stock whose card is not in the log")
NO_NEW_STOCK = Gap("reshuffles", "reshuffle", "whose order no seed confirms")
