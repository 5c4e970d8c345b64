from tests.chaos.global_faults import database_locked  # noqa: F401
