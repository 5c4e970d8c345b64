"""Outwards: bringing each table's channel and hands up to date from its stored cursor."""
