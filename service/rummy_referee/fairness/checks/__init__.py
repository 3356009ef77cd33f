"""The checks of fairness. Each stands beside its method, and `verdict.py` lists them all."""
