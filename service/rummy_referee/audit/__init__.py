"""Re-judging a platform's records."""
