"""The level above deals: a game's own rows, its players' entries and prizes, and the wallet."""
