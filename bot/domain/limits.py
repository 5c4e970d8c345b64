"""Limits on use, set well above anything that people playing would reach."""

TABLES_PER_PERSON = 20
TABLES_PER_SERVER = 500
CLICKS, CLICK_SECONDS = 100, 10
DAYS_KEPT_AFTER_REMOVAL = 30
QUEUE_LENGTH = 20
GATHER_DAYS = 7
ROLE_PING_MINUTES = 60
