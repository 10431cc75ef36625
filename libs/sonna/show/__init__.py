"""The pure parts of a live show that services share: scripts, what is withheld, and where the show stands."""
