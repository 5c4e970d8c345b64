"""Views and events as words and pictures. Nothing here knows the game object or Discord's API."""
