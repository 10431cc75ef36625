"""What the director learns spoiler limits from."""
