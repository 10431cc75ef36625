"""Spoiler limits in a viewer's own words.

`statements` reads what a message says of the viewer's progress, `places` and `matching` find that place in the
work, and `bounds` joins the two. `stance` recognises the limits that their rules miss, `moves` decides what becomes
of the limit, and `lines` words the answer.
"""
