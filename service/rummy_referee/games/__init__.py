"""Whole games: who is out, who has won, and who is paid what."""
