"""Spoiler limits in a viewer's own words, as three questions.

Has the viewer finished? `reading` classifies each message. Which places does it mention? `mentions` marks them, and
`places` and `matching` find them in the work. Which limit is safe? `bounds` takes the earliest. `moves` then decides
what becomes of the session's limit, and `lines` words the answer.
"""
