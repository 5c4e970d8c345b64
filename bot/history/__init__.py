"""Looking back at finished games: replays, records and a server's export."""
