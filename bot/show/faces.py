"""Every game's face, for the command line. In Discord, each game's cog brings its own."""

from bot.show.anomie.face import AnomieFace
from bot.show.bleeder.face import BleederFace
from bot.show.face import AnyFace

FACES: dict[str, AnyFace] = {face.name: face for face in (BleederFace(), AnomieFace())}
