"""Spoiler limits in a viewer's own words.

`statements` reads what a message says of the viewer's progress, `places` and `matching` find that place in the
work, `bounds` joins the two, `moves` decides what becomes of the limit, and `lines` words the answer.
"""
