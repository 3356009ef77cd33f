"""Reading other people's logs: sources, tables, the map, typed facts, and then logged deals."""
