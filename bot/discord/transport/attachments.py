"""The pictures that messages already have, so that an edit neither draws nor uploads one again."""

import logging
from collections import OrderedDict
from collections.abc import Mapping
from typing import NamedTuple

import discord

from bot.discord.transport.payloads import Attached, checksum, parts_of
from bot.runtime.render_pool import NotDrawnError, render_pool
from bot.show.screen import Picture, Screen

log = logging.getLogger(__name__)
MESSAGES_REMEMBERED = 4000


class Drawn(NamedTuple):
    picture: Picture
    checksum: int
    image: bytes | Attached


class Attachments:
    """By message, for those most recently sent or edited."""

    def __init__(self) -> None:
        self._by_message: OrderedDict[int | None, dict[str, Drawn]] = OrderedDict()

    def take(self, message: int | None) -> dict[str, Drawn]:
        """What a message has, by name. It is forgotten until `record`, since a failed edit may still take effect."""
        return self._by_message.pop(message, {})

    def record(self, message: discord.Message, pictures: Mapping[str, Drawn]) -> None:
        """Checksums are compared, because a repeated nonce is answered with the earlier message and its pictures."""
        if not pictures:
            return
        galleries = [part for part in parts_of(message) if isinstance(part, discord.MediaGalleryComponent)]
        ids = {gallery.id: gallery.items[0].media.attachment_id for gallery in galleries}
        self._by_message[message.id] = {
            name: drawn._replace(image=Attached(attachment, drawn.checksum))
            for name, drawn in pictures.items()
            if (attachment := ids.get(drawn.checksum))
        }
        if len(self._by_message) > MESSAGES_REMEMBERED:
            self._by_message.popitem(last=False)


async def draw(screen: Screen, attached: Mapping[str, Drawn]) -> dict[str, Drawn] | None:
    """A screen's pictures by name, drawing those that differ from what is attached. None if that cannot be done."""
    try:
        return {picture.name: await _draw(picture, attached.get(picture.name)) for picture in screen.pictures}
    except NotDrawnError:
        return None
    except Exception:
        log.exception("A picture could not be drawn, so its message goes without")
        return None


async def _draw(picture: Picture, attached: Drawn | None) -> Drawn:
    if attached and attached.picture.draws_like(picture):
        return attached
    png = await render_pool.paint(picture.png)
    drawn = Drawn(picture, checksum(picture.name, png), png)
    return attached._replace(picture=picture) if attached and attached.checksum == drawn.checksum else drawn
