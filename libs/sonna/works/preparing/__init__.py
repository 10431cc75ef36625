"""Preparing a work: a model reads it once, and what passes the checks goes into its `work.json`.

`run.prepare` is the entry. `steps` puts the calls in order: `reading`, `inventing` and `opining`, each followed by
`checking`. `material` adds what is left to a work. `calls` waits for the model, and `journal` keeps what a run needs
to go on.
"""
