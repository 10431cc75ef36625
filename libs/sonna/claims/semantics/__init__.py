"""From clauses to what they assert: one sense for many wordings, omitted subjects, and comparable meanings."""
