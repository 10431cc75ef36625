"""Erasing one viewer: what counts as their words, a log without them, and every place that holds a copy."""
