import pytest
from msgspec.structs import replace

from game.core.scenario import GroundItem, HouseRules, Objective, Side
from game.files.content.tables import shipped_content
from game.files.content.units import LocatedUnit, make_unit, with_names
from game.files.parsing import limits
from game.files.parsing.report import Report
from game.files.scenarios.reader import load_scenario, require_playable, scenario_from
from game.files.scenarios.setup_checks import check_scenario


def crowd(*units, **more):
    placed = [{"side": "red", "at": [x, 0]} | unit for x, unit in enumerate(units)]
    return scenario_from({"grid": "." * max(len(units), 1), "unit": placed} | more)


def test_the_sample_of_format_1_still_means_what_it_did(sample):
    warnings = []
    scenario = load_scenario(sample, warnings)
    aldric, zoe, guard, archer, bear = scenario.units
    assert ["morale 9 is checked on a d20" in warning for warning in warnings] == [True]
    assert (scenario.id, scenario.title) == ("scenario-v1", "Barrow of Éowald")
    assert scenario.briefing == "The barrow is open.\nSomething has come out."
    assert (scenario.field.light, scenario.phase, scenario.order) == ("dusk", "missile", 3)
    assert scenario.field.terrain[1][2:8] == ("rough", "rough", "wall", "open", "open", "shadow")
    assert scenario.field.elevation[0][:3] == (10, 5, 0)
    assert scenario.rules == HouseRules("phases", "red", ("morale",), ("knock-down",), 30)
    assert scenario.dice == {"hit": (20, 1)}
    assert scenario.sides == (Side("blue", "The Wardens", (0, 0, 2, 6)), Side("red", "Red"))
    assert scenario.objectives == (
        Objective("blue", "fell", who="Old Bear"),
        Objective("red", "hold", (0, 0, 2, 2), rounds=3),
    )
    assert scenario.items == (GroundItem("barrel", (5, 0)),)
    assert (aldric.id, aldric.str_, aldric.hp, aldric.weapon) == ("knight", 16, "22", "lance")
    assert zoe.carries == ("scroll:sleep", "wand:magic_missile:3", "healing_potion")
    assert (guard.name, guard.group, archer.name, archer.morale) == (
        "Orc 1",
        "guards",
        "Orc 2",
        "9",
    )
    assert (bear.title, bear.class_, bear.traits) == ("Cave bear", "monster", ("large",))
    assert scenario.content.weapons["falchion"].damage == "2d4"
    assert check_scenario(scenario) == []


def test_a_unit_with_no_creature_is_a_plain_fighter(duel):
    unit = duel().units[1]
    assert (unit.id, unit.title, unit.class_, unit.level) == ("", "", "fighter", 1)
    assert (unit.weapon, unit.armour, unit.move, unit.morale) == ("", "none", 30, "hero")


@pytest.mark.parametrize(
    ("units", "names"),
    [
        ([{"creature": "orc"}, {}], ["Orc", "Fighter"]),
        ([{"creature": "orc"}] * 2, ["Orc 1", "Orc 2"]),
        ([{"creature": "orc"}, {"name": "orc"}], ["Orc 1", "orc"]),
        (
            [{"creature": "orc"}, {"creature": "orc"}, {"name": "Orc 2"}],
            ["Orc 1", "Orc 3", "Orc 2"],
        ),
    ],
)
def test_unnamed_units_are_numbered_round_the_given_names(units, names):
    assert [unit.name for unit in crowd(*units).units] == names


def test_sides_come_as_declared_and_then_as_they_appear():
    scenario = crowd({"side": "Red"}, {"side": "GOLD"}, {"side": "blue"}, {}, side={"id": "blue"})
    assert scenario.sides == (Side("blue", "Blue"), Side("red", "Red"), Side("gold", "Gold"))
    assert [unit.side for unit in scenario.units] == ["red", "gold", "blue", "red"]


@pytest.mark.parametrize(
    ("more", "said"),
    [
        (
            'weapon = "swrod"',
            "line 18, unit 'Aldric': unknown weapon 'swrod': did you mean 'sword'?",
        ),
        ('wepon = "sword"', "unknown key 'wepon': did you mean 'weapon'?"),
        ('creture = "orc"', "did you mean 'creature'?"),
        ('light = "dusk"', "it belongs at the top of the file"),
        ("strength = 12", "did you mean 'str'?"),
        ("undaed = true", "did you mean 'undead'?"),
        ('title = "Sir"', "unknown key 'title'"),
        ('creature = "ork"', "did you mean 'orc'?"),
        ('level = "high"', "'level' must be a whole number, not 'high'"),
        ("level = 1.5", "whole number"),
        ("level = true", "whole number"),
        ("level = -1", "make it from 0 to 99"),
        ("str = 99", "'str' is 99: make it from 1 to 25"),
        ('shield = "maybe"', "true or false"),
        ("hp = 0", "at least 1 hit point"),
        ('hp = "2d"', "not a number or dice"),
        ('hp = "999d6"', "1 to 100 dice"),
        ('morale = "stanard"', "did you mean 'standard'?"),
        ('skills = ["raly"]', "unknown skill 'raly': did you mean 'rally'?"),
        ('mount = "wolf"', "cannot be ridden"),
        ('mount = "light_horse"\nlarge = true', "cannot ride"),
        ('carries = ["scroll"]', "must name the spell"),
        ('carries = ["sword:sleep"]', "only a scroll"),
        ('carries = ["wand:web:500"]', "from 0 to 99"),
        ('carries = ["barrel"]', "cannot be carried"),
        ('armour = "mail"\narmor = "plate"', "given twice"),
        ('[[unit]]\nside = "red"', "unit 3: 'at' is missing"),
        ("[[unit]]\nat = [1, 1]", "'side' is missing"),
        ('[[unit]]\nside = "red"\nat = [1]', "must be a list of 2"),
        ('[[unit]]\nside = "red"\nat = [4, 1]', "line 20, unit 3: [4, 1] is wall"),
        ('[[unit]]\nside = "red"\nat = [-1, 0]', "off the map"),
        ('[[unit]]\nside = "red"\nat = [0, 0]', "already taken by 'Aldric'"),
        ('[[unit]]\nside = "red"\nat = [3, 1]\ncreature = "dragon"', "[4, 1] is wall"),
        ('[[unit]]\nside = "red"\nat = [0, 3]\ncreature = "dragon"', "[0, 4] is off the map"),
        ('[[unit]]\nside = "red"\nat = [1, 1]\nname = "aldric"', "two units are called"),
        ('[[side]]\nid = "blue"\ndeploy = [1, 1, 2, 2]', "outside its side's deploy area"),
        ('[[side]]\nid = "blue"\ndeploy = [0, 0, 9, 2]', "runs off the map"),
        ('[[side]]\nid = "blue"\n[[side]]\nid = "Blue"', "an id of its own"),
        ('[[item]]\nid = "barel"\nat = [1, 1]', "did you mean 'barrel'?"),
        ('[[item]]\nid = "barrel"\nat = [4, 1]', "move the item"),
        ('[[objective]]\nside = "red"\nkind = "hold"', "'area' is missing"),
        ('[[objective]]\nside = "red"\nkind = "survive"', "'rounds' is missing"),
        ('[[objective]]\nside = "red"\nkind = "fell"\nwho = "Aldrik"', "did you mean 'Aldric'?"),
        ('[[objective]]\nside = "red"\nkind = "fell"\nwho = "Orc"', "name a foe"),
        ('[[objective]]\nside = "rde"\nkind = "survive"\nrounds = 2', "unknown side 'rde'"),
        ('[[objective]]\nside = "red"\nkind = "survive"\nrounds = 2\ncount = 1', "has no 'count'"),
        ('[[objective]]\nside = "red"\nkind = "escape"\narea = [0, 0, 1, 1]\ncount = 2', "1 to 1"),
        ('[rules]\nsurprise = "bleu"', "did you mean 'blue'?"),
        ('[rules]\nsequence = "phase"', "did you mean 'phases'?"),
        ('[rules]\noff = ["moral"]', "unknown rule 'moral': did you mean 'morale'?"),
        ('[rules]\noff = ["to-hit"]', "'to-hit' cannot be left out"),
        ('[rules]\noff = ["phases"]', 'write sequence = "sides"'),
        ('[rules]\non = ["Side Initiative"]', 'write sequence = "sides"'),
        ('[rules]\non = ["knock-down"]\noff = ["knock_down"]', "both on and off"),
        ("[rules]\nrounds = 0", "from 1 to 1000"),
        ("[dice]\nhitt = [3]", "did you mean 'hit'?"),
        ("[rulez]", "did you mean 'rules'?"),
    ],
)
def test_a_mistake_is_named_with_its_place_and_mend(duel, refusal, more, said):
    message = refusal(duel, more)
    assert said in message
    assert "battle.toml: line " in message
    assert "\n" not in message


def test_every_problem_is_reported_at_once(duel, refusal):
    more = 'weapon = "swrod"\ncarries = [\n"oil",\n"rope",\n]\nlevl = 3\n[weapon.axe]\ndamage = "x"'
    places = [line.split(": ")[1] for line in refusal(duel, more, 'light = "noon"').splitlines()]
    assert sorted(places) == [
        "line 1",
        "line 18, unit 'Aldric'",
        "line 21, unit 'Aldric'",
        "line 23, unit 'Aldric'",
        "line 25, weapon 'axe'",
    ]


def test_units_written_inline_get_their_lines_too(write, refusal):
    text = 'grid = ".."\nunit = [\n{ side = "a", at = [0, 0] },\n{ side = "b", at = [7, 0] },\n]'
    assert "line 4, unit 2: [7, 0] is off the map" in refusal(load_scenario, write(text))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "there is no battlefield"),
        ('map = ""', "there is no battlefield"),
        ('map = "gone.tmx"', "the map 'gone.tmx' is not there"),
        ('map = "shipped:frod"', "did you mean 'ford'?"),
        ('map = "shipped:ford"\ngrid = "."', "both a 'map' and 'grid'"),
        ('grid = """\n...\n..\n...\n"""', "line 3, grid: row 1 is 2 wide and others 3"),
        ('grid = """\n...\n.x.\n"""', "line 3, grid: unknown sign 'x' at [1, 1]"),
        ('grid = "..."\nheights = "00"', "3 wide and 1 high"),
        ("format = 2\nwings = true", "update Shieldbreak"),
        ('grid = ".."\ntitle = Ford', "line 2: 'title = Ford' is not valid TOML: put text"),
        ('grid = """\n..\n..', "line 1: "),
        ('grid = ".."\ngrid = ".."', "given twice"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not a text file"),
        (f'grid = "{"." * 257}"', "the limit is 256 by 256"),
        ("a = " + "[" * 5000, "nested more than 32 deep"),
        ("a." * 50_000 + "a = 1", "nested more than 32 deep"),
        ("order = " + "9" * 5000, "too long to read"),
        (f'grid = "."\ntitle = "{"x" * 61}"', "the limit is 60 characters"),
        (b"#" * (limits.TEXT_BYTES + 1), "larger than the limit"),
        ("a = [" + "1," * limits.TEXT_PARTS + "]", "more than 100,000 lines and values"),
        ("[a.b.c.d]\n" * (limits.TEXT_PARTS // 4), "more than 100,000 lines and values"),
        ('grid = "."\n' + "[[unit]]\n" * 501, "the limit is 500"),
    ],
    ids=lambda value: repr(value[:24]),
)
def test_a_file_that_is_no_scenario_is_refused_with_the_cause(write, refusal, text, said):
    assert said in refusal(load_scenario, write(text))


@pytest.mark.parametrize(("name", "said"), [("a.JPG", "--image a.JPG"), ("a.world", "Tiled map")])
def test_a_file_that_is_near_to_a_battle_gets_the_way_to_one(name, said, write, refusal):
    assert said in refusal(load_scenario, write("{}", name))


def test_a_missing_file_and_a_folder_are_refused(tmp_path, refusal):
    assert "no such file" in refusal(load_scenario, tmp_path / "gone.toml")
    assert "not a file" in refusal(load_scenario, tmp_path)


def test_sides_heights_and_problems_have_limits(refusal):
    assert "the limit is 6" in refusal(crowd, *({"side": side} for side in "abcdefg"))
    ramp = {"grid": ["." * 200] * 2, "elevation": [list(range(200)), list(range(200, 400))]}
    assert "400 different heights" in refusal(scenario_from, ramp)
    lines = refusal(crowd, *({"weapon": f"w{n}"} for n in range(200))).splitlines()
    assert len(lines) == limits.PROBLEMS + 1
    assert "perhaps more" in lines[-1]


def test_a_large_creature_cannot_stand_astride_a_cliff(refusal):
    giant = {"side": "red", "at": [0, 0], "creature": "hill_giant"}
    data = {"grid": "..\n..", "heights": "02\n02", "unit": giant}
    assert "astride a cliff" in refusal(scenario_from, data)


@pytest.mark.parametrize(
    ("more", "said"),
    [
        ('class = "thief"\nshield = true', "line 19, unit 'Aldric': a thief may not use a shield"),
        (
            'class = "magic_user"\nspells = ["sleep", "sleep"]',
            "room for 1 of its level 1 spells, not 2",
        ),
        ('spells = ["sleep"]', "not a spell for a level 1 fighter"),
        ('[[unit]]\nside = "bleu"\nat = [1, 1]', "makes a new side: did you mean 'blue'?"),
        ('[[objective]]\nside = "red"\nkind = "survive"\nrounds = 60', "ends after 50"),
        ("ac = 15", "a lower AC is better"),
        ('[[side]]\nid = "green"', "no unit is on the side 'green'"),
    ],
)
def test_what_a_referee_might_allow_is_only_a_warning(duel, more, said):
    warnings = []
    duel(more, warnings=warnings)
    assert len(warnings) == 1
    assert said in warnings[0]


def test_a_field_without_two_sides_loads_but_cannot_be_fought(duel, refusal):
    warnings = []
    empty = scenario_from({"grid": ".."}, warnings=warnings)
    assert "there are no units" in warnings[0]
    assert "there are no units" in refusal(require_playable, empty, "x.toml")
    assert "x.toml: every unit is on the side 'red'" in refusal(
        require_playable, crowd({}), "x.toml"
    )
    require_playable(duel())


def test_an_editor_can_make_name_and_check_units(duel, refusal):
    content, scenario = shipped_content(), duel()
    orc = make_unit(content, {"creature": "Orc", "side": "Red", "weapon": "bill", "at": (4, 1)})
    assert (orc.id, orc.side, orc.weapon, orc.name) == ("orc", "red", "glaive", "")
    assert "'level' is 500" in refusal(make_unit, content, {"level": 500})
    nameless = [*scenario.units, orc, replace(orc, at=(0, 0), side="gold")]
    entries = [LocatedUnit(unit, Report().in_file()) for unit in nameless]
    units = tuple(entry.unit for entry in with_names(entries, content))
    assert [unit.name for unit in units] == ["Orc", "Aldric", "Orc 1", "Orc 2"]
    problems = [str(problem) for problem in check_scenario(replace(scenario, units=units))]
    assert len(problems) == 3
    for said in ("'Orc 1': [4, 1] is wall", "already taken by 'Aldric'", "unknown side 'gold'"):
        assert said in "\n".join(problems)
