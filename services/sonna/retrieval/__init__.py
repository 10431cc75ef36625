"""From a vague phrase to a scene.

Reads each turn's topic decision, and writes one `scene.retrieved` for it: the current scene, its best passages, the
canon that bears on the message, or scenes to offer, and for a model its material.
A private exchange has a scene of its own.
"""
