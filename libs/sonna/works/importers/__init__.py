"""Makes a work from files and wiki pages. `adding` is the way in.

Each source is read into a `Document` (`formats`), and `assembly` turns documents into entities, scenes and facts.
"""
