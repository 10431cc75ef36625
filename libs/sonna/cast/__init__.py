"""What an operator sets up: characters as data files, `channels`, and `scripts`."""
