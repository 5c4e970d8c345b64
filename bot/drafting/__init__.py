"""A Joker, a house rule or a correction being written: its words, suggestions, the builder and Undo."""
