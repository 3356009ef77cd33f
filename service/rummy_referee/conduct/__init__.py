"""Testing how players behave: a choice must not depend on unseen cards, or on who gains by it."""
