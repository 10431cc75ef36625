"""Reading a line's claims with a model: the one prompt, its settings, and the client. None of it needs torch."""
