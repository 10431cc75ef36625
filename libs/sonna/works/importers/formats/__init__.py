"""One reader for each format. Each gives a `Document`, and does no I/O."""
