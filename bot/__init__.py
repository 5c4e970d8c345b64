"""Freemove: everything but the slash commands. Any Python must be able to read this file."""

import sys

__version__ = "0.3.0"

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("freemove: This is Python " + sys.version.split()[0] + ". Freemove needs 3.11 or later: see python.org.")
