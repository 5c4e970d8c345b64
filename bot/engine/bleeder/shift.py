"""The night shift: patients, each a named set of Bleeder's options.

A record names a patient only by number, so changing one that has been released needs a new rules version.
"""

import tomllib
from importlib.resources import files

from bot.engine.options import Options

_ONE_HEART: Options = {"safe_hearts": 1, "wounds_to_close": 11}
_WRITTEN: dict[int, Options] = {
    1: {"wounds_to_close": 11},
    2: _ONE_HEART | {"wounds_to_close": 10},
    3: _ONE_HEART | {"wounds_to_close": 10, "urgent": "A,2,3", "due": 4},
    4: _ONE_HEART | {"wounds_to_close": 10, "blood": 26},
    5: _ONE_HEART | {"allergy": "spades"},
    6: _ONE_HEART | {"deep": "J,Q,K"},
    7: _ONE_HEART | {"silent": "4,8"},
    8: _ONE_HEART | {"deep": "J,Q,K", "blood": 26},
    9: _ONE_HEART | {"urgent": "A,2,3", "due": 5, "blood": 20},
    10: _ONE_HEART | {"allergy": "diamonds", "blood": 24},
    11: _ONE_HEART | {"allergy": "clubs", "urgent": "A,2,3", "due": 6, "blood": 23},
    12: _ONE_HEART | {"wounds_to_close": 12, "deep": "J,Q,K", "urgent": "A,2", "due": 5, "blood": 25, "silent": "8"},
}
FINALE = len(_WRITTEN)
"""The last patient with a story. Those after are generated."""

_DATA = tomllib.loads(files(__package__).joinpath("generated.toml").read_text("utf-8"))
PATIENTS: dict[int, Options] = _WRITTEN | {int(n): each["options"] for n, each in _DATA.items() if "options" in each}
SAVE_RATES: dict[int, float] = {int(n): each["saved"] for n, each in _DATA.items()}
"""How often four `sharp` computers save each patient."""
