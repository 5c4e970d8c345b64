"""How Anomie looks."""
