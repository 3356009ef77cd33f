"""The checks of conduct. Each stands beside its method, and `table.py` lists them all.

Winning, skill and sitting together play no part in any of them.
"""
