"""Models that run on this machine: the catalogue, their weights, and the llama.cpp server that Sonna keeps for each."""
