"""Every event, the record that carries one, and the shared projections: `conversation`, `ledger`, `live`, `reveal`."""
