"""One request: its payload, its permissions and what its errors mean."""
