"""One request: its payload, its pacing and what its errors mean."""
