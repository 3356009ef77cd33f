"""The rules of one hand: cards, groups, declarations, points and penalties."""
