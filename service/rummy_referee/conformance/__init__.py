"""Testing another engine against the referee: vectors, seeded hands, and the runner."""
