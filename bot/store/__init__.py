"""All SQL. The store knows nothing of any game's rules."""
