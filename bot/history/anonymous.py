"""The former name of `Redactor.at`."""

from bot.history.redaction import Redactor

Anonymiser = Redactor.at
