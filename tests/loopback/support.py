"""Shorthand for the server's own tests."""

import contextlib
import io
from collections.abc import Iterator
from typing import Any

import discord
import pytest
from discord import ui


def layout(*items: ui.Item[Any]) -> ui.LayoutView:
    view = ui.LayoutView(timeout=None)
    for item in items:
        view.add_item(item)
    return view


def board(text: str = "Board") -> ui.LayoutView:
    return layout(ui.TextDisplay(text), ui.ActionRow(ui.Button(label="Go", custom_id="go", id=77)))


def picture(name: str = "hand.png") -> discord.File:
    return discord.File(io.BytesIO(b"\x89PNG\r\n"), name, description="A hand")


def gallery(name: str = "hand.png") -> ui.LayoutView:
    return layout(ui.MediaGallery(discord.MediaGalleryItem(f"attachment://{name}")))


@contextlib.contextmanager
def refused(status: int, code: int = 0) -> Iterator[None]:
    with pytest.raises(discord.HTTPException) as caught:
        yield
    assert (caught.value.status, caught.value.code) == (status, code)
