"""Components, DMs and posting: how screens reach Discord, and how clicks come back."""
