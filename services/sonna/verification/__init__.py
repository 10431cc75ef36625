"""Verification: no line is said until its claims are read, grounded, and found to contradict nothing.

Reads `line.drafted`, `line.declared`, `draft.ended`, and what voids or settles a line. The exact rules read each line
(`line.parsed`, `line.read`), the checker a model's draft (`draft.checked`), and then come `line.approved` or
`line.rejected`, in line order. A check that is late or fails (`check.deferred`) ends in `line.revised`.
"""
