import re
from pathlib import Path

import pytest

from bot.cli import main
from bot.settings import FIELDS, Settings, SettingsError, load_settings, save_token
from tests.commands.support import TOKEN
from tests.loopback.runner import ROOT

EXAMPLE = (ROOT / ".env.example").read_text("utf-8")


@pytest.fixture
def load(home):
    def load(text, encoding="utf-8", **environment):
        (home / ".env").write_bytes(text.encode(encoding))
        return load_settings(environment=environment)

    return load


@pytest.mark.parametrize(
    "text",
    [
        "DISCORD_TOKEN={}\nFREEMOVE_PACE=2\n",
        "\ufeffDISCORD_TOKEN={}\r\nFREEMOVE_PACE=2",
        "DISCORD_TOKEN={}\rFREEMOVE_PACE=2\r",
        "DISCORD_TOKEN=\"{}\"\nFREEMOVE_PACE='2'\n",
        "DISCORD_TOKEN=“{}”\nFREEMOVE_PACE=‘2’\n",
        "\n  DISCORD_TOKEN = {} \t\n\n\tFREEMOVE_PACE =\xa02.0  # brisk\n",
        "export DISCORD_TOKEN={}\nexport FREEMOVE_PACE=2\n",
        "DISCORD_TOKEN=Bot {}\nFREEMOVE_PACE=2\n",
        'DISCORD_TOKEN=" bot  {}\u200b"\nFREEMOVE_PACE=2\n',
        "DISCORD_TOKEN={}\nFREEMOVE_PACE=9\nFREEMOVE_PACE=2\n" + EXAMPLE,
        "DISCORD_TOKEN={}\nFREEMOVE_PACE=2\nDATABASE_URL=other\nCOMPOSE_PROJECT_NAME=cards\n",
        'OTHER="two\nlines"\nDISCORD_TOKEN={}\n  # FREEMOVE_PACE="\nFREEMOVE_PACE=2\n',
    ],
    ids=lambda text: ascii(text[:40]),
)
def test_the_file_works_as_people_save_it(load, text):
    assert load(text.format(TOKEN)) == Settings(token=TOKEN, pace=2)


def test_the_environment_wins_unless_it_is_empty(load):
    text = "DISCORD_TOKEN=old\nFREEMOVE_PACE=2\nFREEMOVE_CLOCKS=False\n"
    settings = load(text, DISCORD_TOKEN=f'"{TOKEN}"', FREEMOVE_PACE="", FREEMOVE_LOG_LEVEL="DEBUG")
    assert settings == Settings(token=TOKEN, pace=2, clocks=False, log_level="debug")


@pytest.mark.parametrize("written", [r"C:\new\café $HOME.db", r"'C:\new\café $HOME.db'"])
def test_a_path_is_taken_as_written(load, written):
    assert load(f"FREEMOVE_DATABASE={written}").database == Path(r"C:\new\café $HOME.db")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("DISCORD_TOKN={}", "no setting DISCORD_TOKN; did you mean DISCORD_TOKEN?"),
        ("discord_token={}", "did you mean DISCORD_TOKEN?"),
        ("TOKEN={}", "did you mean DISCORD_TOKEN?"),
        ("FREEMOVE_COLOUR={}", "no setting FREEMOVE_COLOUR; the settings are DISCORD_TOKEN,"),
        ("FREEMOVE_PACE={}", "FREEMOVE_PACE must be"),
        ("FREEMOVE_PACE=1,5", "FREEMOVE_PACE must be"),
        ("FREEMOVE_PACE=nan", "FREEMOVE_PACE must be"),
        ("FREEMOVE_CLOCKS=sometimes", "FREEMOVE_CLOCKS must be true or false"),
        ("FREEMOVE_SHARD_COUNT=0", "FREEMOVE_SHARD_COUNT must be"),
        ("FREEMOVE_LOG_LEVEL=loud", "FREEMOVE_LOG_LEVEL must be"),
        ("FREEMOVE_DATABASE={}", "FREEMOVE_DATABASE must be"),
        ("FREEMOVE_DATABASE=games.dbFREEMOVE_PACE=2", "FREEMOVE_DATABASE must be"),
        (r'FREEMOVE_DATABASE="C:\new\freemove.db"', "inside double quotes"),
        ("DISCORD_TOKEN={} FREEMOVE_PACE=2", "DISCORD_TOKEN must be"),
        ("DISCORD_TOKEN=<{}>", "DISCORD_TOKEN must be"),
        ("{}", "Line 1 of .env"),
        ("{}=", "Line 1 of .env"),
        ("DISCORD_TOKEN=\r\n{}\r\n", "Line 2 of .env"),
        ("# Mine\n\n\nDISCORD_TOKEN: {}\n", "Line 4 of .env"),
        ("DISCORD_TOKEN:{}", "Line 1 of .env"),
        ("set DISCORD_TOKEN={}", "Line 1 of .env"),
        ('FREEMOVE_PACE=2\nDISCORD_TOKEN="{}\n', "Line 2 of .env"),
    ],
)
def test_a_fault_is_named_in_one_line_without_the_token(load, text, complaint):
    with pytest.raises(SettingsError) as caught:
        load(text.format(TOKEN))
    [line] = str(caught.value).splitlines()
    assert complaint in line
    assert "s3cr3t" not in line


def test_utf_16_is_refused_with_the_cure(load):
    with pytest.raises(SettingsError, match="save it as UTF-8"):
        load(f"DISCORD_TOKEN={TOKEN}", "utf-16")


def test_a_token_given_as_an_argument_is_not_repeated(home, capsys):
    with pytest.raises(SystemExit):
        main(["health", TOKEN])
    assert "unrecognized arguments: [token] " in capsys.readouterr().err


def test_settings_do_not_print_their_token():
    assert "s3cr3t" not in repr(Settings(token=TOKEN))


def test_the_example_gives_the_defaults_as_it_is_and_uncommented(load):
    assert load(EXAMPLE) == load(EXAMPLE.replace("#FREEMOVE_", "FREEMOVE_")) == Settings()


def test_the_example_explains_every_setting():
    assert re.findall(r"^# .+\n#?([A-Z_]+)=", EXAMPLE, re.MULTILINE) == list(FIELDS)


def test_the_manual_lists_every_setting():
    manual = (ROOT / "docs" / "operating.md").read_text("utf-8")
    assert re.findall(r"^\| `([A-Z_]+)` \|", manual, re.MULTILINE) == list(FIELDS)


def test_saving_a_token_fills_in_the_example(load, home):
    load("\ufeff" + EXAMPLE.replace("\n", "\r\n"))
    save_token(f" Bot {TOKEN} ")
    assert (home / ".env").read_text("utf-8-sig") == EXAMPLE.replace("DISCORD_TOKEN=", f"DISCORD_TOKEN={TOKEN}")


def test_a_garbled_token_is_not_saved(home):
    with pytest.raises(SettingsError, match="DISCORD_TOKEN must be"):
        save_token("\x16")
    assert not list(home.iterdir())
