"""The page that both HTML reports share."""
