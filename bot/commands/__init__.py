"""The subcommands of `freemove`. Each module has `configure(parser)` and `run(args)`."""


class CommandError(Exception):
    """Ends the command with this one line on standard error."""
