"""How Bleeder looks."""
