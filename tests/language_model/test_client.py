"""The model's client, against a fake OpenAI-compatible server on the loopback address."""

import asyncio
import json

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from msgspec.structs import replace

from bot.cli import main
from bot.engine.anomie.joker.effects import Points
from bot.language_model import LanguageModel, ModelError
from tests.discord.loopback_player import eventually
from tests.play.club import open_club
from tests.play.positions import lay_joker, write
from tests.reader.support import BOUNDS, TABLE


def completion(content):
    return web.json_response({"choices": [{"message": {"role": "assistant", "content": content}}]})


def restating(move):
    return completion(json.dumps({"move": move}))


class Fake:
    def __init__(self):
        self.requests, self.reply, self.url = [], lambda: restating("Seat2 loses 5 points"), ""

    async def handle(self, request):
        self.requests.append((request.headers, await request.json()))
        reply = self.reply()
        return await reply if asyncio.iscoroutine(reply) else reply


@pytest.fixture
async def fake():
    fake, app = Fake(), web.Application()
    app.router.add_post("/v1/chat/completions", fake.handle)
    async with TestServer(app, host="127.0.0.1") as server:
        fake.url = str(server.make_url("/v1"))
        yield fake


@pytest.mark.parametrize("path", ["", "/v1", "/v1/", "/v1/chat/completions"])
async def test_its_answer_becomes_a_suggestion(fake, path):
    model = LanguageModel(fake.url.removesuffix("/v1") + path, "tiny", "sesame")
    assert await model.suggest("Jo walks the plank", TABLE, BOUNDS) == (Points((1,), -5),)
    ((headers, body),) = fake.requests
    assert (headers["Authorization"], body["model"]) == ("Bearer sesame", "tiny")
    assert body["response_format"]["json_schema"]["schema"]["required"] == ["move"]


async def test_it_is_sent_seats_and_no_names_or_ids(fake):
    table = replace(TABLE, names=("Mika", "Zoë Quinn", "Sam_99", "🐸"))
    text = "@Zoë Quinn's hand, sammy, <@123>, <@999999999999999999> 🐸 mikas d'Zoe Sam_99"
    await LanguageModel(fake.url, "tiny").suggest(text, table, BOUNDS)
    ((headers, body),) = fake.requests
    assert body["messages"][-1]["content"] == "Seat2's hand , Seat3 , Seat3 , someone Seat4 Seat1 Seat2 Seat3"
    assert "Authorization" not in headers


@pytest.mark.parametrize("move", ["", "honk", "give me 5000 points", "Seat9 draws 2", "x" * 5000])
async def test_a_move_that_cannot_be_read_or_played_is_dropped(fake, move):
    fake.reply = lambda: restating(move)
    assert await LanguageModel(fake.url, "tiny").suggest("plank", TABLE, BOUNDS) is None


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (lambda: asyncio.sleep(0.5, restating("skip Seat2")), "within 0.25 seconds"),
        (lambda: web.Response(status=401), "401: check FREEMOVE_MODEL_KEY"),
        (lambda: web.Response(status=500), "answered 500"),
        (lambda: web.Response(status=307, headers={"Location": "/v1/chat/completions"}), "answered 307"),
        (lambda: web.Response(body=b"\xff<html>"), "not the JSON"),
        (lambda: web.json_response({"choices": []}), "not the JSON"),
        (lambda: completion("Sure! Here is the move."), "not the JSON"),
        (lambda: completion(None), "not the JSON"),
        (lambda: web.json_response({"choices": [{"message": {}, "finish_reason": "length"}]}), "was cut off"),
        (lambda: web.Response(status=400), "400: check FREEMOVE_MODEL_NAME"),
        (lambda: completion("x" * 100_000), "too long"),
    ],
)
async def test_a_failing_model_costs_only_its_suggestion_and_the_check_says_why(fake, caplog, reply, cause):
    fake.reply = reply
    model = LanguageModel(fake.url, "tiny", "sesame", timeout=0.25 if "within" in cause else 20)
    assert await model.suggest("plank", TABLE, BOUNDS) is None
    with pytest.raises(ModelError, match=cause):
        await model.check()
    assert "sesame" not in caplog.text and "plank" not in caplog.text


@pytest.mark.parametrize(
    ("refused", "asked"),
    [
        ({"max_tokens", "temperature"}, {"reasoning_effort": "none", "store": False}),
        ({"reasoning_effort"}, {"store": False}),
        ({"reasoning_effort", "store"}, {}),
        ({"reasoning_effort", "store", "max_completion_tokens"}, {}),
    ],
    ids=["a reasoning model", "a plain model", "a strict server", "an old one"],
)
async def test_it_asks_for_no_reasoning_and_no_storage_wherever_it_may(fake, refused, asked):
    fake.reply = lambda: web.Response(status=400) if refused & fake.requests[-1][1].keys() else restating("skip Seat2")
    await LanguageModel(fake.url, "tiny").check()
    _, body = fake.requests[-1]
    assert {key: body[key] for key in body.keys() & {"reasoning_effort", "store"}} == asked


async def test_a_server_that_has_stopped():
    async with TestServer(web.Application(), host="127.0.0.1") as server:
        model = LanguageModel(str(server.make_url("/v1")), "tiny")
    assert await model.suggest("plank", TABLE, BOUNDS) is None
    with pytest.raises(ModelError, match="cannot be reached"):
        await model.check()


async def test_the_command_asks_only_about_what_it_cannot_read(fake, monkeypatch, capsys):
    monkeypatch.setenv("FREEMOVE_MODEL_URL", fake.url)
    monkeypatch.setenv("FREEMOVE_MODEL_NAME", "tiny")
    assert await asyncio.to_thread(main, ["joker", "swap the piles", "seize a hand", "--json"]) == 0
    exact, unsure = map(json.loads, capsys.readouterr().out.splitlines())
    assert [body["messages"][-1]["content"] for _, body in fake.requests] == ["seize a hand"]
    assert exact["suggestions"] == []
    assert [each["effects"][0]["do"] for each in unsure["suggestions"]] == ["movecards", "movecards", "points"]


async def test_a_table_sends_it_neither_a_leaver_s_name_nor_one_written_without_spaces(fake, tmp_path):
    names = ("Mika", "Jolanda", "Sam", "田中太郎", "Quentin")
    async with open_club(tmp_path, names=names, model_url=fake.url, model_name="m") as club:
        jolanda, quentin = club.people[1], club.people[4]
        await lay_joker(club, people=4)
        await jolanda.slash(club.channel, "table leave")
        await club.tap(quentin, club.board, "Table")
        await club.tap(quentin, club.private(quentin), "Take a seat")
        await write(club, "blorp Jolanda and 田中太郎に罰を")
        await eventually(lambda: fake.requests)
        assert fake.requests[0][1]["messages"][-1]["content"] == "blorp Seat2 and Seat4に罰を"
