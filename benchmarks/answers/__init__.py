"""Does the composer answer what was asked? Its questions and chats are in `benchmarks/cases`."""
