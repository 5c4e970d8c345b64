"""The real bot process under load, against the loopback Discord. docs/performance.md gives the method."""
