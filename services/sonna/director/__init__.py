"""Who speaks next, why, and on what budget.

Reads messages, cues, turns, lines and model calls. Writes `message.read|settled`,
`turn.prepared|discarded|opened|cancelled|closed`, `limit.set`, `cue.settled`, `reaction.tied`, `doubt.cast`,
`script.advanced`, `show.ended` and `session.closed`.
"""
