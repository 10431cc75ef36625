"""SillyTavern's character cards: `reading` opens a file, and `importing` makes a character of it."""
