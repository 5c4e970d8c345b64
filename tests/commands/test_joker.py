from bot.cli import main


def test_the_reader_is_told_how_big_the_piles_are(capsys):
    assert main(["joker", "I take the top half of IN"]) == 0
    assert "  IN: 7S 3D KH* 10C 2H 9S → 10C 2H 9S" in capsys.readouterr().out.splitlines()
