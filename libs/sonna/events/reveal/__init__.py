"""The rewatch checklist and the reveal. They are folded from the log alone, hold heard text only, and call no model."""
