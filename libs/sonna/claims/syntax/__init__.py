"""From text to clauses: tokens, phrases and their endings, dependencies, then each predicate with its arguments."""
