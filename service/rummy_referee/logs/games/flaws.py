"""The flaws that a log can show in a whole game, or in its part of the wallet."""

from rummy_referee.logs.coverage import Gap

CUT_OFF = Gap("games", "game", "of which the log lacks some deals, or the end")
NO_ROW = Gap("games", "game", "with no row of its own, where other games have one")
UNREADABLE_ROW = Gap("games", "game", "with a row that cannot be read")
CONFLICT = Gap("games", "game", "whose rows contradict each other")
PLAYER_MISSING = Gap("games", "game", "with a player whose row seems to be missing from a deal")
NO_ENTRIES = Gap(
    "games", "game", "whose prize shows a rejoin that the log does not give in entries"
)
UNCHECKED_DEAL = Gap("games", "game", "with a deal whose result is not known for sure")

NO_TERMS = Gap("rules", "deal", "whose game's row is missing or in doubt, and with it the rules")

NO_WALLET = Gap("wallets", "game", "with no row in the wallet")
WALLET_CUT_OFF = Gap("wallets", "game", "whose wallet rows may be cut off or lost")
WALLET_UNREADABLE = Gap("wallets", "game", "with a wallet row that cannot be read or placed")
WALLET_OF_OTHERS = Gap("wallets", "game", "whose wallet rows seem to name its players otherwise")
WALLET_CONFLICT = Gap("wallets", "game", "with one transaction of two amounts")


def wallet_out_of_scale(why: str) -> Gap:
    return Gap("wallets", "game", f"in a log where {why}")
