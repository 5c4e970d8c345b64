import logging

import pytest


@pytest.fixture(autouse=True)
def no_errors_logged(request, caplog):
    """The bot logs a fault and carries on, so a test that hits one would otherwise pass."""
    yield
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    if errors and not request.node.get_closest_marker("logs_errors"):
        pytest.fail("\n".join(logging.Formatter().format(record) for record in errors), pytrace=False)
