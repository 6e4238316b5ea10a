from random import Random

import pytest

from crapsgame.lab.setup import Setup
from crapsgame.lab.simulation import simulate
from crapsgame.lab.strategies import MAX_LENGTH, InvalidStrategy, built_in, built_ins, read_strategy
from crapsgame.lab.strategies.catalogue import FOLDER, NAMES
from crapsgame.lab.strategies.explanation import explain
from crapsgame.lab.strategies.schema import BetRule, CountRule, Strategy
from tests.support.strategies import generated, generated_2, strategy

CROSS = built_in("iron-cross")
HEAD = 'format = 1\ntitle = "Mine"\n\n[[bet]]\nspots = ["pass"]\n\n[[bet]]\n'  # line 8 comes next


def fault_of(text):
    with pytest.raises(InvalidStrategy) as caught:
        read_strategy(text)
    return caught.value


def test_every_file_in_the_folder_is_a_built_in_with_a_description():
    assert sorted(path.stem for path in FOLDER.iterdir()) == sorted(NAMES)
    assert all(each.description for each in built_ins())


@pytest.mark.parametrize("typed", ["dont-pass", " Don't Pass ", "DONT_PASS", "Don’t pass"])
def test_a_built_in_is_found_however_it_is_typed(typed):
    assert built_in(typed).name == "dont-pass"


def test_an_unknown_name_gets_a_suggestion():
    with pytest.raises(InvalidStrategy, match="Did you mean martingale"):
        built_in("martingail")


@pytest.mark.parametrize(
    "saved",
    [
        CROSS.source.encode("utf-8-sig"),
        CROSS.source.encode("utf-16"),
        (CROSS.source + "# café").encode("cp1252"),
        CROSS.source.replace("\n", "\r\n"),
        CROSS.source.replace("\n", "\r"),
        CROSS.source.replace(' "', " “").replace('["', "[“").replace('"', "”"),
        CROSS.source.replace(" = ", "\N{NO-BREAK SPACE}=\t"),
        CROSS.source.upper().replace("TRUE", "true"),
        CROSS.source.replace("place_", "Place ").replace("take_down", "Take down"),
        CROSS.source.replace('spots = ["pass"]', 'spot = "Pass Line"'),
        CROSS.source.replace('["place_5", "place_6", "place_8"]', '"place 5, place 6; place 8"'),
        CROSS.source.replace("odds = 2", 'odds = "2x"').replace("units = 2", "units = 2.0"),
        CROSS.source.replace("= 1", '= "1"').replace("true", '"Yes"'),
        f"```toml\n{CROSS.source}```\n",
    ],
    ids=range(14),
)
def test_a_file_reads_the_same_however_it_was_typed_or_saved(saved):
    assert read_strategy(saved).play == CROSS.play


@pytest.mark.parametrize(
    ("rest", "line", "cause"),
    [
        ("spots = field", 8, 'Write words in "quotes"'),
        ('spots = ["field"', 8, "Unclosed array"),
        ('spots = "field"\nspots = "horn"', 9, "given twice"),
        ('spots = "field"\nSpot = "horn"', 8, "two spellings"),
        ("units = 2", 7, "spots is missing"),
        ('spots = "feild"', 8, 'Did you mean "field"?'),
        ('spots = "pass"', 8, "Pass Line is named twice"),
        ('spots = "pass_odds"', 8, "put odds = 2"),
        ('spots = "come_6"', 8, 'bet on "come"'),
        ('spots = "field"\n# units\nunitz = 2', 10, "Did you mean units?"),
        ('spots = "field"\nstop_at_loss = 2', 9, "goes at the top"),
        ('spots = "field"\nunits = "$10"', 9, "With a $10 unit, $25 is 2.5."),
        ('spots = "field"\nunits = "1.000"', 9, "bare number"),
        ('spots = "field"\nunits = 0', 9, "from 0.01"),
        ('spots = "field"\nunits = nan', 9, "from 0.01"),
        ('spots = "field"\nunits = true', 9, "not true"),
        ('spots = "field"\nunits = 1.005', 9, "two decimals"),
        ('spots = "field"\nunits = [\n1,\n-2]', 9, "not -2"),
        ('spots = "field"\nafter_win = "next"', 9, "needs steps"),
        ('spots = "field"\nunits = 1\ncancellation = [1]', 10, "not both"),
        ('spots = "field"\nodds = 2', 9, "Odds go behind"),
        ('spots = "field"\non_come_out = "off"', 9, "Field always works"),
        ('spots = "field"\nwhen_point = [7]', 9, "not 7"),
        ('spots = "come"\nwhen_point = "off"', 9, "never be made"),
        (f"spots = {'[' * 2000}", 8, "too deeply nested"),
        (f"units = {'9' * 5000}", 8, "too long"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_bet_is_refused_by_line_and_cause(rest, line, cause):
    fault = fault_of(HEAD + rest)
    assert cause in fault.cause
    assert str(fault).startswith(f"Line {line}: ")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "Line 1: The strategy is empty"),
        ("{\\rtf1\\ansi", "Line 1: This is a word processor's file"),
        ('format = 1\ntitle = "x"', "Line 1: A strategy needs at least one bet"),
        (CROSS.source.replace("format = 1\n", ""), "Line 1: format is missing"),
        (
            CROSS.source.replace("format = 1", "# New\nformat = 3\nnew = 1"),
            "Line 2: format must be 1",
        ),
        ("# From a later version\nformat = 3\n[[wager]]", "Line 2: format must be 1"),
        (CROSS.source.replace("description", "source"), 'Line 3: There is no key "source"'),
        (CROSS.source.replace("Iron cross", "x" * 61), "Line 2: title can be at most 60"),
        (CROSS.source + "#" * MAX_LENGTH, "A strategy can be at most 8,000 characters"),
    ],
    ids=range(9),
)
def test_a_bad_file_is_refused_by_line_and_cause(text, message):
    assert str(fault_of(text)).startswith(message)


def test_no_file_can_run_code(tmp_path):
    code = f"__import__('pathlib').Path({str(tmp_path / 'ran')!r}).touch()"
    for key in ("units", "when_point", "odds", "after_win"):
        for value in (code, f'"{code}"'):
            assert fault_of(f'{HEAD}spots = "come"\n{key} = {value}').line == 9
    assert not list(tmp_path.iterdir())


def test_a_strategy_is_read_back_in_words():
    each = strategy(
        {"spots": ["place_6", "place_8"], "units": [1, 2.5, 0], "skip_point": True}, stop_at_win=20
    )
    assert explain(each) == [
        "Put 1 unit on each of Place 6 and Place 8 when its own number isn't the point. The steps "
        "are 1, 2.5, 0 units. After a win go to the next step; after a loss start again. At 0 the "
        "bet comes down until the next shooter.",
        "Stop when 20 units up.",
    ]


JUNK = [
    *(
        "",
        "[]",
        "{}",
        "[[]]",
        "[{}]",
        "{a = 1}",
        "true",
        "inf",
        "-0.0",
        "1e999",
        "0x10",
        "1979-05-27",
    ),
    *(
        "07:32:00",
        '""',
        '"\\u0000"',
        '"max"',
        '"on"',
        "[1, 0]",
        '["come", 1]',
        "9" * 400,
        "0x" + "f" * 4000,
    ),
    *(
        "[" + "0x" + "f" * 4000 + "]",
        "[[" + "0x" + "f" * 4000 + "]]",
        "[bet]",
        "[[bet.x]]",
        "bet = 1",
        "\n",
        "\x00",
        "\ud800",
    ),
]


def mutated(random, text):
    lines = text.split("\n")
    at = random.randrange(len(lines))
    key = lines[at].partition("=")[0]
    cut = random.randrange(len(lines[at]) + 1)
    lines[at] = random.choice(
        [
            f"{key}= {random.choice(JUNK)}",
            f"{key}= {random.choice(lines).partition('=')[2]}",
            random.choice(lines),
            lines[at][:cut] + random.choice(JUNK) + lines[at][cut + 1 :],
        ]
    )
    return "\n".join(lines)


def test_any_damaged_file_is_either_refused_in_one_line_or_can_be_played():
    random, accepted, refused = Random(5), {}, 0
    sources = [each.source for each in (*built_ins(), *(generated(random) for _ in range(10)))]
    sources += [generated_2(random).source for _ in range(5)]
    for _ in range(3_000):
        text = random.choice(sources)
        for _ in range(random.randint(1, 3)):
            text = mutated(random, text)
        try:
            each = read_strategy(text)
        except InvalidStrategy as fault:
            refused += 1
            assert str(fault).isprintable() and len(str(fault)) < 400, text
            assert "digits" not in fault.cause, text  # Python's own complaint about a huge number
            assert len(text) > MAX_LENGTH or 1 <= fault.line <= text.count("\n") + 1, text
        else:
            assert explain(each)
            accepted[each.play] = each
    assert refused > 1_000 and len(accepted) > 30
    sample = random.sample(list(accepted.values()), 20)
    assert len(simulate(sample, Setup(seed=1, sessions=2, rolls=5))) == 20


def test_the_manual_names_every_key_and_its_example_reads():
    page = (FOLDER.parents[3] / "docs/strategies.md").read_text("utf-8")
    keys = {*Strategy.model_fields, *BetRule.model_fields, *CountRule.model_fields} - {
        "family",
        "source",
        "bets",
        "counts",
    }
    assert {key for key in (*keys, *NAMES) if f"`{key}" not in page} == set()
    example = page.partition("```toml\n")[2].partition("```")[0]
    assert read_strategy(example).bets[1].units == (1, 2, 4, 0)


@pytest.mark.filterwarnings("error")
def test_a_strategy_is_written_out_for_the_builder_without_a_warning():
    for each in built_ins():
        assert len(each.model_dump()["bets"]) == len(each.bets)
