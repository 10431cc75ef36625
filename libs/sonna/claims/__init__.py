"""Claims: reading them from a line, grounding them in a work, and finding contradictions.

`verifier` passes a line through three packages, each of which uses only those before it:

1. `syntax` cuts it into clauses.
2. `semantics` finds what each clause asserts.
3. `grounding` divides the line among its claims, and looks in the work for what supports each.

`conflicts` then compares claims, and `guard` reads the bare text. `model` and `lexicon` serve them all.
Where there is a model, `extraction` reads claims with it, and `checker` has it judge a whole draft.
"""
