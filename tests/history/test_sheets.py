"""What people type stays text, and whole, in a spreadsheet."""

import csv

from tests.play.club import open_club

CELLS = {
    "10/10": "'10/10",
    "007": "'007",
    "50%": "'50%",
    "1e5": "'1e5",
    "3:30 pm": "'3:30 pm",
    "March 5": "'March 5",
    "True": "'True",
    "-5": "'-5",
    "10/10, would play again": '"10/10, would play again"',
    "5 points": "5 points",
    "???": "???",
    "fun; too long": '"fun; too long"',
    "a;=1+1": '"a;\'=1+1"',
    "Crème\n日本語 🃏": "Crème 日本語 🃏",
}


async def test_a_comment_becomes_no_formula_date_number_or_second_cell(tmp_path):
    async with open_club(tmp_path) as club:
        mika, manager = club.people[0], club.member("Boss", manage_guild=True)
        await club.start_from("bleeder", {"hands": [["7H"], ["2C"], ["3C"], ["4C"]]}, 1)
        table = await club.play_out()
        await club.tap(mika, club.board, "Fun")
        for typed, cell in CELLS.items():
            await club.bot.store.ratings.comment(table.id, 0, mika.id, typed)
            await manager.slash(club.channel, "export")
            [file] = [file for file in club.private(manager).attachments if "ratings" in file.filename]
            lines = club.env.backend.cdn.get(file.url).decode("utf-8-sig").splitlines()
            assert lines[1].endswith(f",3,{cell},0,0")
            assert next(csv.DictReader(lines))["date"] == "2026-01-01"
