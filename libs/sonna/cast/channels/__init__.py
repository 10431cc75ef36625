"""Channels: a streamer's set-up, its comment source, and how that source is doing."""
