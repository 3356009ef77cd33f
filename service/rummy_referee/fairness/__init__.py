"""Testing whether cards were dealt fairly."""
