"""The chaos run: `python -m tests.chaos --help`. docs/reliability.md says what it does and what it checks."""
