"""What `fairness` and `conduct` share: the hands as dealt, groups of players, and tests."""
