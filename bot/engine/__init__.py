"""The rules. Nothing here knows of I/O, clocks or user ids."""
