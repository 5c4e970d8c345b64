"""The playtest lab: many games between computers, and what they show."""
