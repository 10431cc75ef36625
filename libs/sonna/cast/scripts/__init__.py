"""A show's script: its format (`script`), and the files that hold one (`files`)."""
