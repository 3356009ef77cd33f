"""Judging whole games: who went out of a pool, the prize, and the wallet."""
