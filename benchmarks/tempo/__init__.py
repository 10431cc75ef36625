"""How quickly Sonna speaks, beside Pipecat and the plain way, and what it costs to run. See docs/figures.md."""
