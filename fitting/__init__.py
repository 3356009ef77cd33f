"""Fitting the valuation's weights to self-play: `make fit`."""
