"""Computer players. Each sees one seat's view and the public events, never the game."""
