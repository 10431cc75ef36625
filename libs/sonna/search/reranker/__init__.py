"""A small transformer that reads the likeliest sentences beside the message, and rescores them.

It is a published cross-encoder under an adapter of Sonna's own, which `python -m benchmarks.answers.reranker` trains.
"""
