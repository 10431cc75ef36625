"""From what a line asserts to its claims: each one's span, the sources that may support it, and its truth."""
