"""From the bytes of a file to raw rows. Nothing here knows what a column means."""
