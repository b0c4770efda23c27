"""Dwarves, elves, halflings and gnomes."""

import pytest

from tests.rules.table import Table, apart

BITE = {"hound": {"attacks": [{"id": "bite", "damage": "1", "inflicts": ["poison"]}]}}


@pytest.mark.parametrize(
    ("words", "feet"),
    [
        ("species=dwarf", 25), ("race=halfling", 25), ("species=gnome mail", 20),
        ("species=elf", 30), ("species=dwarf move=40", 40),
    ],
)  # fmt: skip
def test_the_small_are_slow(words, feet):
    table = Table(apart(12), A=words)
    assert table.refusal("A", "move", (feet // 5, 0)) is None
    assert table.refusal("A", "move", (feet // 5 + 1, 0)) == "move"


def test_a_dwarfs_horse_is_as_fast_as_any():
    dwarf, man = (Table("A.b", A=f"mount=light_horse species={s}") for s in ("dwarf", "human"))
    assert dwarf.view.move(dwarf["A"]) == man.view.move(man["A"])


@pytest.mark.parametrize(
    ("species", "need"), [("dwarf", 14), ("gnome", 14), ("halfling", 14), ("elf", 16)]
)
def test_the_small_save_better(species, need):
    table = Table("Ab.c", A="creature=hound", b=f"species={species}", creature=BITE)
    assert table.do("A", "attack", "b", hit=19, save=14).checks("poison") == [
        ("d20", need, need == 14)
    ]


@pytest.mark.parametrize(
    ("words", "die"),
    [("elf fighter", 6), ("halfling cleric", 4), ("elf thief", 4), ("gnome fighter", 8)],
)
def test_elves_and_halflings_roll_smaller_hit_dice(words, die):
    rolled = (Table("Ab", seed=seed, A=f"hp=rolled species={words}") for seed in range(40))
    assert max(table["A"].health.most for table in rolled) == die


@pytest.mark.parametrize("sequence", ["phases", "sides"])
def test_no_ghoul_paralyses_an_elf(sequence):
    table = Table("Ab", A="ghoul", b="species=elf", sequence=sequence)
    assert "species" in {note.rule for note in table.odds("A", "attack", "b").near_misses}
    table.do("A", "attack", "b", hit=19)
    assert table.lost("b") and table["b"].ready and not table.checks("paralysis")


def test_a_halfling_is_better_with_missiles_only():
    table = Table("A...b/c....", A="species=halfling spear")
    assert table.modifiers("A", "throw", "b")["species"] == 1
    assert "species" not in table.modifiers("A", "attack", "c")


@pytest.mark.parametrize("species", ["halfling", "gnome"])
def test_the_smallest_cannot_use_big_weapons(species):
    def refusal(sketch, weapon, action):
        return Table(sketch, A=f"species={species} weapon={weapon}").refusal("A", action, "b")

    assert refusal("Ab", "great_sword~+1", "attack") == "species"
    assert refusal("A...b", "long_bow~+1", "shoot") == "species"
    assert refusal("A...b", "short_bow", "shoot") is None
    table = Table("A.b", A=f"species={species}", item=[{"id": "halberd", "at": [0, 0]}])
    assert table.refusal("A", "pick_up", table.lying("halberd")) == "pick-up"
