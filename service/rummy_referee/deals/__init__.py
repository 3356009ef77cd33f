"""One deal: scoring the table, shuffling, and replaying the moves."""
