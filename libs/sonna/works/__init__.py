"""A work: its format (`work`), the installed ones (`library`) and their making: `importers`, `wiki`, `preparing`."""
