"""The gateway: HTTP, server-sent events, WebSockets and the pages. It is the only way in from outside.

Reads everything that an audience or an operator may see. Writes the inputs: `session.started`, `message.posted`,
`cue.posted`, `voice.switched`, `playback.reported`, `guesses.saved`, `claim.disputed` and `reveal.requested`.
"""
