"""The claim extractor that users train: dataset, training, evaluation and export.

Only `training` imports torch. The prompt that all of them share is `sonna.claims.extraction.prompt`.
"""
