"""The plain data that the host, the store and the screens share."""
