"""The checker: a model reads a draft's lines against the work and the earlier lines, and Sonna decides.

`evidence` finds what bears on the lines, `prompt` asks, `findings` confirms the reply's quotes in the source, and
`grading` turns a finding into a line's claim or the reason to reject it.
"""
