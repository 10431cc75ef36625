"""The projections of a live show that services share: what is withheld, and where the show stands."""
