"""Reading other people's logs: a file for each format, then maps, then plain rows."""
