"""The pictures that messages have, so that none is drawn twice, or uploaded where it can be kept or linked to."""

import asyncio
import logging
from collections import OrderedDict, deque
from collections.abc import Mapping
from typing import NamedTuple

import discord

from bot.discord.transport.payloads import Attached, Link, checksum, parts_of
from bot.runtime.render_pool import NotDrawnError, render_pool
from bot.show.screen import Picture, Screen

log = logging.getLogger(__name__)
MESSAGES_REMEMBERED = 4000
DRAWINGS_REMEMBERED = 64
"""A table's board and hands ask for the same picture within a second or so."""


class Drawn(NamedTuple):
    picture: Picture
    checksum: int
    image: bytes | Attached


class Attachments:
    """By message, for those most recently sent or edited."""

    def __init__(self) -> None:
        self._by_message: OrderedDict[int | None, dict[str, Drawn]] = OrderedDict()
        self._drawings: deque[tuple[Picture, asyncio.Task[bytes]]] = deque(maxlen=DRAWINGS_REMEMBERED)

    def take(self, message: int | None) -> dict[str, Drawn]:
        """What a message has, by name. It is forgotten until `record`, since a failed edit may still take effect."""
        return self._by_message.pop(message, {})

    def links(self, message: int) -> list[Link]:
        files = ((each, file) for each, _, file in self._by_message.get(message, {}).values())
        links = (Link(**vars(each), url=file.url, original=each) for each, file in files if isinstance(file, Attached))
        return [link for link in links if link.seconds_left > 0]

    def record(self, message: discord.Message, pictures: Mapping[str, Drawn]) -> None:
        """Checksums are compared, because a repeated nonce is answered with the earlier message and its pictures."""
        found = attached_to(message)
        files = {
            # A kept file keeps its first address, so that links to it stay equal.
            name: drawn if isinstance(drawn.image, Attached) else drawn._replace(image=found[drawn.checksum])
            for name, drawn in pictures.items()
            if drawn.checksum in found
        }
        if files:
            self._by_message[message.id] = files
        if len(self._by_message) > MESSAGES_REMEMBERED:
            self._by_message.popitem(last=False)

    async def draw(self, screen: Screen, attached: Mapping[str, Drawn]) -> dict[str, Drawn] | None:
        """A screen's own pictures by name, drawing those that differ from what is attached. None if that fails."""
        own = [picture for picture in screen.pictures if not isinstance(picture, Link)]
        try:
            return {picture.name: await self._draw(picture, attached.get(picture.name)) for picture in own}
        except Exception as error:
            if not isinstance(error, NotDrawnError):
                log.exception("A picture could not be drawn, so its message goes without")
            self._drawings.clear()
            return None

    async def _draw(self, picture: Picture, attached: Drawn | None) -> Drawn:
        if attached and attached.picture.draws_like(picture):
            return attached
        drawing = next((task for each, task in self._drawings if each.draws_like(picture)), None)
        if drawing is None:
            drawing = asyncio.create_task(render_pool.paint(picture.png))
            self._drawings.appendleft((picture, drawing))
        png = await asyncio.shield(drawing)
        drawn = Drawn(picture, checksum(picture.name, png), png)
        return attached._replace(picture=picture) if attached and attached.checksum == drawn.checksum else drawn


def attached_to(message: discord.Message) -> dict[int | None, Attached]:
    """By checksum. A file that only a component shows can be missing from the message's `attachments`."""
    galleries = [part for part in parts_of(message) if isinstance(part, discord.MediaGalleryComponent)]
    return {
        gallery.id: Attached(media.attachment_id, gallery.id, media.url)
        for gallery in galleries
        if (media := gallery.items[0].media).attachment_id and gallery.id
    }
