import random

import pytest

from game.core.content import Creature
from game.core.dice import spanning
from game.files.content.creatures import check_creature
from game.files.content.stat_lines.findings import SYSTEMS, Assumed, NotUnderstood
from game.files.content.stat_lines.reader import read_stat_line
from game.files.content.tables import shipped_content
from game.files.parsing import limits
from game.files.parsing.report import Report
from game.files.problems import BadInput
from game.files.scenarios.reader import load_scenario, scenario_from
from game.files.scenarios.writer import save_scenario
from game.systems.battle import Battle

CONTENT = shipped_content()
LINES = {
    "bx": "AC 7, HD 1/2, hp 3, #AT 2, D 1-4/1-4, MV (40'), ML 8",
    "bfrpg": "AC 15 (s), HD 3* (+3), #At 2 claws, 1 bite, Dam 1d4 claw, 1d6 + poison bite,"
    " Mv 20' Fly 60' (10'), Sv F3, Ml 9",
    "ose": "AC 6 [13], HD 1–1 (3hp), Att 2 × claw (1d4), THAC0 19 [0], MV 60' (20'), ML 7",
    "blueholme": "AC 5, HD 4d8, Move 30, fly 60, Damage B 1d6 + 2C 1d4 / W 1d8",
}


def read(line, system="bx"):
    return read_stat_line(line, system, CONTENT)


def blows(kind):
    routines = {}
    for each in kind.attacks:
        routines.setdefault(each.routine, []).append(
            " ".join([each.id, each.damage, *each.inflicts])
        )
    return " or ".join(", ".join(routine) for routine in routines.values()).replace("  ", " ")


def unread(line):
    return [each.source for each in line.findings if isinstance(each, NotUnderstood)]


@pytest.mark.parametrize(
    ("system", "numbers", "attacks"),
    [
        ("bx", (7, 0, "3", 30, 0, "14"), "attack 1d4, attack 1d4"),
        ("bfrpg", (5, 3, "3d8", 15, 45, "17"), "claw 1d4, claw 1d4, bite 1d6 poison"),
        ("ose", (6, 1, "3", 15, 0, "12"), "claw 1d4, claw 1d4"),
        ("blueholme", (5, 4, "4d8", 30, 60, "standard"), "bite 1d6, claw 1d4, claw 1d4"),
    ],
)
def test_each_systems_line_is_converted_whole_and_known_by_its_look(system, numbers, attacks):
    line = read(LINES[system], None)
    kind = line.creature
    assert (kind.ac, kind.level, kind.hp, kind.move, kind.fly, kind.morale) == numbers
    assert (line.system, blows(kind)) == (system, attacks)
    assert not any(each.doubtful for each in line.findings)
    assert kind.immune == (("plain_weapons",) if system == "bfrpg" else ())


@pytest.mark.parametrize(
    ("fields", "attacks", "left"),
    [
        ("#AT 3, D 1–3/1—3/2−12", "attack 1d3, attack 1d3, attack 2d6", []),
        ("#AT 2 horns/1 tail, D 1-6 each/2-5", "horn 1d6, horn 1d6, tail 1d4+1", []),
        ("#At 2 hooves, 1 bite, Dam 1d3 bite, 1d6 hoof", "hoof 1d6, hoof 1d6, bite 1d3", []),
        ("#At 3 beaks, Dam 1d8 per beak", "beak 1d8, beak 1d8, beak 1d8", []),
        ("#AT 2 fists + 1 butt, D 1-4/1-4 + 1-8", "fist 1d4, fist 1d4, butt 1d8", []),
        ("#At 1 peck or 2 spurs, Dam 1d6 or 1d2/1d2", "peck 1d6 or spur 1d2, spur 1d2", []),
        ("Att [1×gore (2d4), 1×kick (1d4)] or breath", "gore 2d4, kick 1d4", ["breath"]),
        ("#At 1 bite or 1 breath, Dam 1d8 or 4d6", "bite 1d8", ["1 breath (4d6)"]),
        ("#At 1 bite or breath/1 tail, Dam 2d8 or breath/1d4", "bite 2d8, tail 1d4", ["breath"]),
        ("#AT 1 touch, D energy drain (2 levels)", "touch drain 2", []),
        (
            "#AT 2 nails, D 1-3/1-3, all plus paralysis",
            "nail 1d3 paralysis, nail 1d3 paralysis",
            [],
        ),
        ("#AT 2, D 1-6/1-4 + poison", "attack 1d6, attack 1d4 poison", []),
        (
            "#At 2 claws + hug, Dam 1d6/1d6 + 2d6",
            "claw 1d6 grab 2d6 both, claw 1d6 grab 2d6 both",
            [],
        ),
        ("#AT 1 nip, D 1 point", "nip 1", []),
        ("#AT 1 sting, D 1-4 + itching", "sting 1d4", ["itching"]),
        ("#AT 1, D see below", "", ["1 (see below)"]),
        ("Damage 2F 1d8 / T 2d4", "fist 1d8, fist 1d8 or tail 2d4", []),
    ],
)
def test_attacks(fields, attacks, left):
    line = read(f"AC 5, HD 2, {fields}, MV (30')")
    assert (blows(line.creature), unread(line)) == (attacks, left)


def test_a_weapon_is_in_hand_only_if_that_keeps_the_lines_dice():
    def arms(fields):
        kind = read(f"AC 5, HD 1, {fields}").creature
        return kind.weapon, kind.carries, blows(kind)

    assert arms("Att 1 × weapon (1d6 or by weapon)") == ("sword", (), "weapon 1d6")
    assert arms("#AT 1 spear, D 1-4") == ("", (), "spear 1d4")
    assert arms("#AT 1 bow or 1 mace, D 1-6 or 1-6") == ("mace", ("short_bow",), "mace 1d6")
    assert read("AC 5, HD 1, #AT 1 bite + gaze, D 1-8 + petrification").creature.powers == (
        "petrifying_gaze",
    )


@pytest.mark.parametrize(
    ("system", "field", "speeds"),
    [
        ("bx", "MV 90' (30')", (25, 0, 0)),
        ("bx", "MV 120’(40’), fly 360’ (120’)", (30, 90, 0)),
        ("bx", 'MV 12"', (30, 0, 0)),
        ("ose", "MV 30′ (10′) / 180′ (60′) swimming", (10, 0, 45)),
        ("bfrpg", "Mv 40' (10') Unarmored 50' Swim 20'", (30, 0, 15)),
        ("bfrpg", "Mv Fly 80'", (0, 60, 0)),
        ("blueholme", "Move 15 F45 S20", (15, 45, 20)),
    ],
)
def test_speeds(system, field, speeds):
    line = read(f"AC 10, HD 2, {field}, ML 7", system)
    assert (line.creature.move, line.creature.fly, line.creature.swim) == speeds
    assert not any(each.doubtful for each in line.findings)


def test_morale_has_the_nearest_chance():
    numbers = [read(f"AC 5, ML {number}").creature.morale for number in range(2, 13)]
    assert numbers == ["1", "2", "3", "6", "8", "12", "14", "17", "18", "19", "hero"]


def test_a_span_is_the_likeliest_dice():
    spans = [(1, 4), (2, 8), (2, 7), (3, 12), (2, 12), (4, 14), (1, 100), (2, 4), (1, 2)]
    assert [str(spanning(*span)) for span in spans] == [
        "1d4", "2d4", "1d6+1", "3d4", "2d6", "2d6+2", "1d100", "1d3+1", "1d2"
    ]  # fmt: skip


def test_a_block_reads_as_its_line_does():
    block = (
        "**Armour Class:** 6 [13]\r\n**Hit Dice:** 1–1 (3hp)\n**Attacks:** 2 × claw (1d4)\n"
        "Movement:\t60’ (20’)\nSaving Throws: D14 W15 P16 B17 S18 (NH)\nMorale: 7\nTreasure Type: D"
    )
    line = read(block, "ose")
    assert (line.creature, unread(line)) == (read(LINES["ose"], "ose").creature, [])


def test_a_heading_gives_a_name_a_number_and_what_the_name_implies():
    line = read("5 Mouldy Skeletons (AC 7; HD 1; hp 3, 4, 8; #AT 1; D 1-6; MV (20'); ML 12)")
    assert (line.title, line.count, line.hit_points) == ("Mouldy Skeleton", 5, ("3", "4", "8"))
    assert (line.creature.traits, unread(line)) == (("undead",), [])
    captain = read("Old Brannoc: AC 2, F3, hp 19, #AT 1, D 1-8, MV (20')").creature
    assert (captain.class_, captain.level, captain.morale) == ("fighter", 3, "hero")


def test_nothing_is_dropped_silently():
    line = read("AC 5 (2 in water), HD 3-7, MV 60', burrow 30', ML 9 (11 in lair), XP 35. Spits.")
    assert unread(line) == ["(2 in water)", "burrow 30'", "(11 in lair)", "Spits"]
    assert [each.key for each in line.findings if isinstance(each, Assumed)] == ["level", "move"]


@pytest.mark.parametrize(
    ("text", "said"), [("three big rats", "no stat line"), ("AC 5, " * 200, "1,000 characters")]
)
def test_what_is_no_stat_line_is_refused(text, said):
    with pytest.raises(BadInput, match=said):
        read(text)


def test_any_line_gives_a_sound_creature_or_a_refusal():
    rng = random.Random(1)
    pieces = [word for line in LINES.values() for word in line.replace(",", " ,").split()]
    pieces += ["(", ")", "/", "or", "+", "-", "0", "99", "1d0", "99d999", "9-2", "x", "²", "٣", "İ"]
    pieces += ["gaze", "hug", "weapon", "bow", "all", "drain", "F2", "\0", "½", '"', "12 ×", "."]
    for _ in range(400):
        words = rng.choice(list(LINES.values())).split()
        for _ in range(rng.randint(1, 8)):
            at = rng.randrange(len(words) + 1)
            words[at : at + rng.randint(0, 2)] = rng.choices(pieces, k=rng.randint(0, 3))
        text = rng.choice((" ", " ", "")).join(words)[: limits.STAT_LINE]
        try:
            line = read(text, rng.choice([None, *SYSTEMS]))
        except BadInput:
            continue
        check_creature(line.creature, CONTENT, (report := Report()).in_file())
        assert not report.problems and all(each.text for each in line.findings), text


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_strange_word_is_accounted_for_wherever_it_stands(system):
    words = f"{LINES[system]}, AL Chaotic, XP 25".split()
    for at in range(len(words) + 1):
        line = read(" ".join([*words[:at], "zug", *words[at:]]), system)
        doubts = [each.source for each in line.findings if each.doubtful]
        assert "zug" in " ".join([line.title, blows(line.creature), *doubts]).lower(), at


def load(*units, warnings=None, **top):
    foes = [{"side": "red", "at": [4 + n, 1]} | unit for n, unit in enumerate(units)]
    hero = {"name": "Ann", "side": "blue", "at": [0, 0]}
    return scenario_from({"grid": ["." * 9] * 3, "unit": [hero, *foes], **top}, warnings=warnings)


def test_its_ac_and_move_are_final_whatever_the_kit_and_other_keys_override_it():
    kit = {"stats": LINES["bx"], "armour": "plate +1", "shield": "+2", "species": "dwarf"}
    warnings = []
    scenario = load(kit, kit | {"ac": 1, "hp": 9, "system": "bx"}, system="B/X", warnings=warnings)
    view = Battle(scenario).view()
    found = [
        (
            sum(p.value for p in view.armour_class(f)),
            sum(p.value for p in view.move(f)),
            f.health.hp,
        )
        for f in view.figures[1:]
    ]
    assert (found, warnings) == ([(7, 30, 3), (1, 30, 9)], [])


def test_a_scenarios_lines_name_number_and_group_their_units_and_can_be_saved(tmp_path):
    line = "Mud imps (2): AC 7, HD 1, hp 6, 2, #AT 1, D 1-4, MV (40'), ML 7"
    units = {"stats": line, "count": 2}, {"creature": "cave locust", "stats": LINES["ose"]}
    scenario = load(*units, {"creature": "imp"}, system="bx", creature={"imp": {"stats": line}})
    assert [(unit.name, unit.hp, unit.group) for unit in scenario.units[1:]] == [
        ("Mud imp 1", "6", "mud imp"), ("Mud imp 2", "2", "mud imp"),
        ("Cave locust", "3", "cave locust"), ("Imp", "6", ""),
    ]  # fmt: skip
    save_scenario(scenario, tmp_path / "imps.toml")
    again = load_scenario(tmp_path / "imps.toml")
    for field in set(Creature.__struct_fields__) - {"title"}:
        assert [getattr(u, field) for u in again.units] == [
            getattr(u, field) for u in scenario.units
        ]


def test_a_line_amends_a_creature():
    troll = load({"creature": "troll", "stats": LINES["bx"], "system": "bx"}).units[1]
    assert (troll.level, troll.regenerates) == (0, CONTENT.creatures["troll"].regenerates)


def test_a_scenario_warns_of_a_guessed_system_and_of_each_doubt():
    warnings = []
    load({"stats": "4 Toads: AC 14, HD 2, #At 1 bite, Dam 1d4 + warts, Ml 6"}, warnings=warnings)
    assert [warning.partition(": ")[2][:52] for warning in warnings] == [
        "'system' is missing, so the stat line is read as Bas",
        "'warts' in the stat line is not understood, and left",
        "the stat line gives no move, which is taken as move ",
        "the stat line is for 4, and this is one: add count =",
    ]


def test_a_first_draft_that_copies_a_module_key_by_key_gets_one_error_for_each_monster():
    copied = {
        "level": "1+1",
        "mv": "90' (30')",
        "ml": 8,
        "damage": "1-6",
        "thac0": 18,
        "save": "F1",
    }
    with pytest.raises(BadInput) as caught:
        load(copied, {"hp": "2-8"}, {"stats": LINES["bx"], "system": "5e"})
    first, second, third = (problem.message for problem in caught.value.problems)
    assert "'thac0' and 'save' must not be copied" in first and 'stats = "AC' in first
    assert second.endswith("write 2d4") and third.startswith("unknown system '5e'")
