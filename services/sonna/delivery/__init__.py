"""Delivery: releases approved lines in order, one voice at a time, and settles what was heard.

Reads turns, approved and voiced lines, players' reports and the operator's mute.
Writes `line.released`, exactly one `line.settled` for each approved line, `line.corrected` after a late report, and
`player.lost|returned`. It has no jobs.
"""
