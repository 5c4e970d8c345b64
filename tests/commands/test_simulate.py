"""`freemove simulate`, from the command line."""

import json
import sys
from xml.etree import ElementTree

import pytest

from bot.cli import main
from bot.engine.anomie.game import Anomie
from bot.lab.anomie import FEWEST, SEAT_SHARE, WIN_SHARE
from bot.lab.experiment import Experiment
from bot.lab.figures import Observation
from bot.lab.trial import Trial

RANDOM = "--players random,random,random,random"


@pytest.fixture
def simulate(capsys):
    def run(words):
        assert main(["simulate", *words.split(), "--json"]) == 0
        printed = capsys.readouterr()
        assert not printed.err
        return [json.loads(line) for line in printed.out.splitlines()]

    return run


def test_the_seed_decides_the_result_and_the_workers_do_not(simulate):
    runs = [
        simulate(f"anomie --games 25 --players casual,random,random,random {more}")[0] | {"seconds": 0, "seed": 0}
        for more in ("--seed 1 --workers 1", "--seed 1 --workers 2", "--seed 2 --workers 1")
    ]
    assert runs[0] == runs[1] != runs[2]


def test_bleeder_reports_a_win_rate_within_its_interval(simulate):
    (result,) = simulate(f"bleeder --games 30 {RANDOM} --option wounds_to_close=6 --workers 1")
    assert (result["games"], result["moves"]) == (30, 30 * 52)
    low, high = result["intervals"]["win_rate"]
    assert 0 < low < result["win_rate"] < high < 1
    assert result["arteries"] > 0


def test_a_game_that_is_lost_from_the_deal_is_certain_after_no_turns(capsys):
    main(
        ["simulate", "bleeder", "--games", "2", "--option", "safe_hearts=1", "--sweep", "wounds_to_close=13", "--json"]
    )
    assert json.loads(capsys.readouterr().out)["certain_after"] == 0


def test_win_shares_follow_the_players_and_add_up(simulate):
    (result,) = simulate("anomie --games 25 --players random,random,random,casual,random --workers 1")
    shares = result["win_share"]
    assert len(shares) == len(result["win_share_by_seat"]) == 5
    assert sum(shares) == pytest.approx(1)
    assert max(shares) == shares[3]


def test_players_move_along_a_seat_each_game():
    experiment = Experiment("anomie", ("random",) * 4, {}, 4, "0")
    for number in range(4):
        seen = {(figure, part): value for figure, value, part in experiment.play(number)}
        assert all(seen[WIN_SHARE, player] == seen[SEAT_SHARE, (player + number) % 4] for player in range(4))


def test_fewest_turns_counts_the_cards_of_whoever_laid_fewest():
    experiment = Experiment("anomie", ("random",) * 5, {}, 1, "0")
    trial = Trial(Anomie(5, {}, "0/0", rules=Anomie.rules_version))
    trial.run(dict.fromkeys(range(5), experiment.subject.players["random"]))
    laid = [sum(str(move).startswith(f"{seat} play") for move in trial.moves) for seat in range(5)]
    assert Observation(FEWEST, min(laid)) in experiment.play(0)
    assert min(laid) < max(laid)


def test_missions_are_reported_by_name(simulate):
    (result,) = simulate(f"anomie --games 10 {RANDOM} --option missions=classic")
    assert list(result["mission_success"]) == [
        "all_below_zero",
        "alone_below_zero",
        "neighbour_last",
        "two_thirds",
    ]


def test_an_options_case_and_spacing_do_not_matter(capsys):
    main(["simulate", "bleeder", "--games", "1", "--option", "Difficulty = Serious", "--json"])
    assert json.loads(capsys.readouterr().out)["options"] == {"difficulty": "serious"}


def test_timing_is_by_level(simulate):
    (result,) = simulate("bleeder --games 1 --players sharp,sharp,random,sharp --timing")
    assert list(result["ms_per_decision"]) == ["random", "sharp"]


def test_a_sweep_runs_each_value_and_is_drawn(simulate, tmp_path, monkeypatch):
    pytest.importorskip("matplotlib")
    monkeypatch.chdir(tmp_path)
    results = simulate(f"bleeder --games 10 {RANDOM} --sweep safe_hearts --chart arteries.svg")
    assert [result["options"] for result in results] == [{"safe_hearts": safe} for safe in (1, 2, 3)]
    assert results[0]["arteries"] > results[1]["arteries"] > results[2]["arteries"]
    assert ElementTree.parse("arteries.svg").getroot().tag.endswith("svg")


def test_the_text_report_names_players_and_seats(capsys):
    main(["simulate", "anomie", "--games", "1", "--players", "random, Casual,random,random"])
    lines = capsys.readouterr().out.splitlines()
    assert lines[0].startswith("Anomie: random, casual, random, random; 1 game, seed 0")
    assert any(line.startswith("  2. casual") for line in lines)
    assert any(line.startswith("  seat 3") for line in lines)


@pytest.mark.parametrize(
    ("words", "named"),
    [
        ("poker", "bleeder, anomie"),
        ("bleeder --games 0", "from 1 to 1000000"),
        ("bleeder --games many", "from 1 to 1000000"),
        ("bleeder --workers 0", "from 1 to 61"),
        ("bleeder --players sharp,sharp,sharp,genius", "random, casual, sharp"),
        ("bleeder --players sharp,sharp", "exactly 4"),
        ("anomie --players sharp", "4 to 12"),
        ("bleeder --option decks=2", "difficulty, safe_hearts"),
        ("bleeder --option difficulty", "standard, serious, critical"),
        ("bleeder --option win=closed --option win=as_printed", "closed, as_printed"),
        ("bleeder --sweep colour", "difficulty, safe_hearts"),
        ("bleeder --sweep safe_hearts=1,9", "from 1 to 3"),
        ("bleeder --sweep win --option win=closed", "both set and swept"),
        ("bleeder --sweep win --sweep difficulty", "Only one option"),
        ("bleeder --compare", "something to compare"),
        ("bleeder --seed caf\udce9", "must be UTF-8"),
        ("bleeder --chart wins.bmp", ".png, .svg, .pdf"),
        ("bleeder --chart nowhere/wins.png", "no such folder"),
        ("bleeder --chart wins.png", "Charts need matplotlib"),
    ],
)
def test_bad_input_gets_one_line_before_any_game_is_played(words, named, capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(SystemExit) as ended:
        sys.exit(main(["simulate", *words.split()]))
    printed = capsys.readouterr()
    assert ended.value.code
    assert not printed.out
    (line,) = printed.err.splitlines()
    assert named in line


def test_contradictory_options_are_explained_and_played_as_the_rules_settle_them(capsys):
    assert main(f"simulate anomie --games 2 {RANDOM} --option open_piles=off --sweep runs --json".split()) == 0
    printed = capsys.readouterr()
    assert len(printed.out.splitlines()) == 3
    [warning] = printed.err.splitlines()
    assert "set runs to off" in warning


def test_an_option_that_a_patient_overrides_gets_a_warning(capsys):
    assert main(["simulate", "bleeder", "--games", "1", "--option", "patient=8", "--option", "blood=3"]) == 0
    assert capsys.readouterr().err == "freemove: The option blood is overridden by another.\n"


def test_a_house_rule_is_read_reported_and_played_in_every_game(capsys):
    def run(*rules):
        words = [word for rule in rules for word in ("--rule", rule)]
        assert main(["simulate", "anomie", "--games", "6", *RANDOM.split(), *words, "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    plain, ruled = run(), run("every queen costs its player 40", "spades count double")
    assert [rule["reading"] for rule in ruled["rules"]] == [
        "Whenever anyone lays a Queen, that player loses 40 points.",
        "Spades in both piles score double.",
    ]
    assert sum(ruled["score"]) < sum(plain["score"]) - 80


@pytest.mark.parametrize(
    ("game", "rules", "cause"),
    [
        ("anomie", ["make it weird"], "cannot be read outright"),
        ("anomie", ["I get 5 points"], "belongs to nobody"),
        ("anomie", ["first to post a cat pic gets 5 points"], "needs people"),
        ("anomie", ["spades count double"] * 6, "5 house rules at most"),
        ("bleeder", ["spades count double"], "Bleeder takes no house rules"),
    ],
)
def test_a_rule_that_cannot_be_measured_is_refused_in_one_line(capsys, game, rules, cause):
    assert main(["simulate", game, *(word for rule in rules for word in ("--rule", rule))]) != 0
    printed = capsys.readouterr()
    (line,) = printed.err.splitlines()
    assert cause in line and not printed.out


def test_at_a_party_everyone_lays_a_joker_and_eight_seats_take_45_turns_at_most(simulate):
    eight = ",".join(["casual"] * 8)
    (result,) = simulate(f"anomie --games 5 --players {eight} --option joker_deal=each --option length=short")
    assert result["joker_share"] >= 0.85 and result["turns"] <= 45
    assert result["joker_swing"] > 0 < result["joker_lead_changes"] < 1


def compared(capsys, *words):
    assert main(["simulate", *words, "--compare", "--workers", "1", "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def ends(differences):
    """Every end of every interval, however they are nested."""
    if isinstance(differences, dict):
        differences = list(differences.values())
    return [end for each in differences for end in ends(each)] if isinstance(differences, list) else [differences]


@pytest.mark.parametrize(
    "words",
    [
        ("anomie", "--rule", "jokers count double", "--option", "length=short"),
        ("bleeder", "--option", "safe_hearts=2"),
    ],
)
def test_a_rule_that_does_nothing_shows_no_difference(capsys, words):
    result = compared(capsys, *words, "--games", "6")
    assert result["differences"].keys() == result["intervals"].keys()
    assert set(ends(result["differences"])) == {0}
    assert result["changes"] == []


def test_a_difference_is_centred_on_the_two_runs_own_figures(capsys, simulate):
    words = f"anomie --games 12 {RANDOM} --workers 1"
    (plain,) = simulate(words)
    result = compared(capsys, *words.split(), "--rule", "every queen costs its player 40")
    for key in ("score_spread", "joker_swing"):
        assert sum(result["differences"][key]) / 2 == pytest.approx(result[key] - plain[key])
    assert result["changes"] == ["less close"]


def test_a_swept_option_is_compared_on_top_of_the_others(capsys):
    words = "simulate bleeder --games 10 --option safe_hearts=1 --sweep wounds_to_close=13 --compare"
    assert main(words.split()) == 0
    assert "Against the same deals without wounds_to_close: harder" in capsys.readouterr().out
