"""Every figure of the game's tables, typed again here and checked against the running game."""

import pytest

from tests.rules.table import CONTENT, Table


def rows(text):
    return [line.split() for line in text.strip().splitlines()]


def by_level(text):
    """Expands "1-3:19 4:17" into {1: 19, 2: 19, 3: 19, 4: 17}."""
    return {
        level: int(value)
        for span, value in (entry.split(":") for entry in text.split())
        for level in range(int(span.split("-")[0]), int(span.split("-")[-1]) + 1)
    }


@pytest.mark.parametrize(
    ("class_", "numbers"),
    [
        ("fighter", "1-3:19 4-6:17 7-9:14 10-12:12 13-15:10 16-19:7 20:6"),
        ("cleric", "1-4:19 5-8:17 9-12:14 13-16:12 17-20:10"),
        ("thief", "1-4:19 5-8:17 9-12:14 13-16:12 17-20:10"),
        ("magic_user", "1-5:19 6-10:17 11-15:14 16-20:12"),
        ("monster", "0:20 1:19 2:18 3:17 4:15 5-6:14 7-8:13 9-10:11 11-20:9"),
    ],
)
def test_base_numbers_and_damage_bonuses(class_, numbers):
    bonuses = by_level("1-3:0 4-5:1 6-7:2 8-9:3 10-11:4 12-13:5 14-15:6 16-17:7 18-19:8 20:9")
    for level, number in by_level(numbers).items():
        forecast = Table("Ab", A=f"{class_} level={level}").odds("A", "attack", "b")
        bonus = bonuses[level] if class_ == "fighter" else 0
        assert (forecast.base, forecast.most_damage) == (number, 6 + bonus), level


def best_hit_points(words):
    return Table("Ab", A=f"{words} hp=rolled", dice={"hp": [99] * 20})["A"].health.most


@pytest.mark.parametrize(
    ("class_", "die", "last", "after"),
    [("fighter", 8, 10, 2), ("cleric", 6, 8, 1), ("thief", 4, 10, 1), ("magic_user", 4, 11, 1)],
)
def test_hit_dice(class_, die, last, after):
    assert best_hit_points(f"{class_} level={last}") == die * last
    assert best_hit_points(f"{class_} level={last + 2} con=18") == (die + 3) * last + 2 * after


def test_con_adds_to_each_die():
    for con, bonus in by_level("3-6:-1 7-14:0 15-16:1 17:2 18:3").items():
        assert best_hit_points(f"level=2 con={con}") == 2 * (8 + bonus)


def test_spells_by_level():
    for class_, slots in (
        ("cleric", "- 1 2 2/1 2/2 2/2/1 2/2/2/1 2/2/2/2 3/3/3/2 3/3/3/3"),
        ("magic_user", "1 2 2/1 4/2 4/2/1 4/2/2 4/3/2 4/3/3 4/3/3 4/4/3"),
    ):
        found = CONTENT.classes[class_].spell_slots
        assert ["/".join(map(str, row)) or "-" for row in found] == slots.split()


@pytest.mark.parametrize(
    ("grade", "least", "most"),
    [("low", 2, 12), ("standard", 3, 18), ("high", 8, 18), ("fanatic", 9, 24)],
)
def test_morale_numbers(grade, least, most):
    dice = {"morale_number": [1, 99]}
    table = Table("Ab", A=f"morale={grade}", b=f"morale={grade}", dice=dice)
    assert [table.view.morale(table[name]).number for name in "Ab"] == [least, most]


# S-R, weight, hands, damage, types, reach, tags
MELEE = rows("""
fist            0 light  1 1d2  B  5  weaponless
knife           1 light  1 1d4  S  5  FD
dagger          1 light  1 1d4  P  5  FD hurled
hand_axe        2 normal 1 1d6  S  5  hurled
club            3 normal 1 1d6  B  5
mace            3 normal 1 1d6  B  5
short_sword     3 normal 1 1d6  P  5  FD
war_hammer      3 normal 1 1d6  BP 5
sword           4 normal 1 1d6  SP 5  FD
battle_axe      5 normal 1 1d6  S  5
quarterstaff    6 normal 2 1d6  B  5
morning_star    6 heavy  2 1d8  BP 5
flail           7 heavy  2 1d8  B  5
great_club      7 heavy  2 1d10 B  5
spear           8 normal 1 1d6  P  5  RC hurled
javelin         8 normal 1 1d6  P  5  hurled
long_spear      8 normal 2 1d8  P  10 RC
glaive          9 heavy  2 1d8  S  10 dismount
halberd         9 heavy  2 1d8  SP 10 RC
lucerne_hammer  9 heavy  2 1d8  BP 10 RC dismount
great_sword    10 heavy  2 1d10 S  5
giants_club    10 heavy  2 2d8  B  5
giants_axe     10 heavy  2 4d6  S  5
giants_sword   10 heavy  2 5d6  S  5
lance          11 heavy  2 1d8  P  5  lance dismount
pike           12 heavy  2 1d8  P  15 RC afoot
""")


def test_melee_weapons():
    found = []
    for w in CONTENT.weapons.values():
        tags = {
            "weaponless": w.weaponless, "FD": w.fast_draw, "RC": w.receives_charge,
            "hurled": w.missile == "hurled", "lance": w.lance, "dismount": w.dismounts,
            "afoot": w.foot_only,
        }  # fmt: skip
        types = "".join(word[0].upper() for word in w.types)
        figures = map(str, (w.size_rating, w.weight, w.hands, w.damage, types, w.reach))
        if w.reach:
            found.append([w.id, *figures, *(tag for tag in tags if tags[tag])])
    assert sorted(found) == sorted(MELEE)


# Kind, hands, damage, ranges
MISSILES = rows("""
dagger         hurled   1 1d4 10 20  30
hand_axe       hurled   1 1d6 10 20  30
spear          hurled   1 1d6 10 20  30
javelin        hurled   1 1d6 20 40  80
rock           hurled   1 2d6 60 120 180
sling          sling    1 1d6 60 120 180
short_bow      bow      2 1d6 50 100 150
horse_bow      bow      2 1d6 60 120 180
long_bow       bow      2 1d6 70 140 210
composite_bow  bow      2 1d6 80 160 240
light_crossbow crossbow 2 1d6 60 120 180
heavy_crossbow crossbow 2 1d6 80 160 240
oil            flask    1 1d8 10 30  50
holy_water     flask    1 1d8 10 30  50
acid           flask    1 1d6 10 30  50
""")


def test_missiles():
    found = [
        [w.id, w.missile, str(w.hands), w.damage, *map(str, w.ranges)]
        for w in CONTENT.weapons.values()
        if w.missile
    ]
    assert sorted(found) == sorted(MISSILES)


# Class and level, range
SPELLS = rows("""
cure_light_wounds C1   5
remove_fear       C1   5
bless             C2   60
hold_person       C2M3 120
magic_missile     M1   210
sleep             M1   240
shield            M1   0
burning_hands     M1   0
shocking_grasp    M1   5
invisibility      M2   240
web               M2   10
fire_ball         M3   240
lightning_bolt    M3   240
protection_from_evil     C1M1 0
inflict_fear             C1M2 5
bane                     C2   60
charm_person             M1   120
enlarge                  M1   30
mirror_image             M2   0
haste                    M3   240
slow                     M3   240
protection_from_missiles M3   30
fly                      M3   5
dispel_magic             C3M3 120
cure_serious_wounds      C4   5
""")


def test_spells():
    found = [
        [s.id, "".join(f"{who[0].upper()}{rank}" for who, rank in s.levels.items()), str(s.range)]
        for s in CONTENT.spells.values()
        if s.levels
    ]
    assert found == SPELLS
    halved = {s.id for s in CONTENT.spells.values() if s.save_halves}
    assert halved == {"breath", "fiery_breath", "frost_breath"}
    assert CONTENT.spells["sleep"].counts == ("2d8", "2d6", "1d6", "1")


# Hit dice, most hit points, AC and best speed as equipped, morale, attacks, traits
MONSTERS = rows("""
peasant         0  4   9 30 low      club                       humanoid
kobold          0  4   7 25 low      dagger,sling               humanoid
goblin          0  6   7 25 low      short_bow,short_sword      humanoid
orc             1  8   6 30 standard battle_axe                 humanoid
hobgoblin       1  8   5 25 standard halberd                    humanoid
gnoll           2  16  5 25 standard flail                      humanoid
bugbear         3  24  7 40 standard morning_star               humanoid
skeleton        0  4   9 30 fanatic  sword                      undead
zombie          2  16  8 15 fanatic  claw1d8                    undead
ghoul           2  16  6 30 fanatic  bite1d3,claw1d3,claw1d3    undead
wolf            1  8   8 40 low      bite1d4    animal
ogre            4  32  6 30 standard great_club                 rampage
troll           6  48  6 30 fanatic  bite1d6,claw1d6,claw1d6    rampage
hill_giant      8  64  7 20 high     giants_club,rock           large rampage
vampire         8  64  2 60 fanatic  touch1d10                  rampage undead
demon           7  56  1 30 fanatic  bite1d6,claw1d6,claw1d6    demon rampage
angel           8  64  0 30 hero     sword                      rampage
dragon          10 80  2 60 high     bite4d6,claw1d6,claw1d6    large
purple_worm     15 120 6 30 fanatic  bite1d6,sting2d6           animal large
carnosaur       8  64  6 50 high     bite3d6                    animal large
giant_rat       0  4   7 30 low      bite1d3    animal
giant_bat       1  8   6 50 low      bite1d4    animal
stirge          1  8   7 60 standard beak1d3    animal
giant_centipede 0  2   9 15 standard bite       animal
giant_ant       2  16  3 50 fanatic  bite1d6    animal
giant_spider    2  12  6 45 standard bite1d6    animal
giant_scorpion  3  24  4 30 high     pincer1d6,pincer1d6,sting1d6 animal
giant_crab      3  24  3 20 standard pincer1d8,pincer1d8 animal
giant_toad      2  16  6 30 standard bite1d6,tongue animal
cobra           2  16  7 15 low      bite1d6    animal
giant_snake     5  40  6 20 standard bite1d4    animal
crocodile       4  32  4 45 standard bite2d6    animal
giant_octopus   3  24  7 20 standard tentacle,tentacle,tentacle,tentacle,tentacle,tentacle animal
tiger           5  40  5 60 standard bite1d6,claw1d6,claw1d6 animal
bear            5  40  6 40 standard bite1d4,claw1d4,claw1d4 animal
owl_bear        5  40  5 30 hero     beak1d8,claw1d8,claw1d8 animal
mammoth         12 96  4 30 standard trample4d6,tusks2d6        animal large
lizard_folk     2  16  5 30 standard long_spear,club            humanoid
satyr           6  48  8 35 standard club                       humanoid
harpy           3  24  7 75 standard talon1d4,talon1d4
werewolf        4  32  5 30 high     bite2d4
minotaur        6  48  6 30 fanatic  horns2d6
medusa          4  32  8 30 high     asps                       humanoid
basilisk        6  48  4 15 high     bite1d10   animal
cockatrice      5  40  6 45 standard beak1d4    animal
gargoyle        4  32  5 40 fanatic  claw1d4,claw1d4,claw1d4,claw1d4
griffon         7  56  5 75 high     beak2d8,talon1d4,talon1d4 animal
manticore       6  48  4 60 high     bite1d6,claw1d6,claw1d6 animal
hell_hound      5  40  4 45 high     bite1d6    animal
unicorn         4  32  2 60 high     horn1d8    animal
hydra           5  30  5 30 fanatic  bite1d6,bite1d6,bite1d6,bite1d6,bite1d6 animal large
chimera         9  72  4 40 high     bite2d4,bite2d4,bite2d4,claw1d3,claw1d3 animal large
white_dragon    6  48  2 60 high     bite4d6,claw1d6,claw1d6    large
frost_giant     10 80  6 30 high     giants_axe,rock            large rampage
fire_giant      11 88  5 20 high     giants_sword,rock          large rampage
gelatinous_cube 4  32  8 15 hero     touch2d4                   animal large
fire_elemental  8  64  2 15 hero     blow1d6
water_elemental 8  64  2 45 hero     blow1d6
stone_golem     10 80  5 20 hero     fist3d8
wight           3  24  5 20 fanatic  touch                      undead
wraith          4  32  3 60 fanatic  touch1d6                   undead
mummy           5  40  5 30 fanatic  fist1d6,fist1d6            undead
spectre         6  48  2 75 fanatic  touch1d8                   undead
lich            11 88  0 15 hero     touch1d10                  undead
light_horse     2  16  7 45 hero     kick1d6                    horse
medium_warhorse 2  16  7 40 hero     kick1d6                    horse warhorse
heavy_warhorse  3  24  7 35 hero     kick1d6                    fights_ridden horse warhorse
""")


@pytest.mark.parametrize("row", MONSTERS, ids=lambda row: row[0])
def test_monsters(row):
    kind, dice = CONTENT.creatures[row[0]], {"hp": [99] * 20, "dex": [99]}
    table = Table("A..bC/.....", A=f"{kind.id} hp=rolled dex=rolled", dice=dice)
    figure, view = table["A"], table.view
    ac, move = (sum(p.value for p in ask(figure)) for ask in (view.armour_class, view.move))
    kit = dict.fromkeys(filter(None, (table.holds("A"), *table.carries("A"))))
    attacks = ",".join([*kit, *(attack.id + attack.damage for attack in figure.nature.attacks)])
    numbers = map(str, (figure.nature.level, figure.health.most, ac, move))
    assert [kind.id, *numbers, kind.morale, attacks, *sorted(figure.nature.traits)] == row
    assert figure.nature.class_ == "monster"
    assert figure.nature.abilities == dict.fromkeys(figure.nature.abilities, 10) | {"dex": 18}


# Class, level, STR, DEX, morale, armour, kit
PEOPLE = rows("""
veteran     fighter    1 10 10 standard mail    shield sword dagger
spearman    fighter    1 10 10 standard leather shield spear short_sword
pikeman     fighter    1 10 10 standard leather pike short_sword
archer      fighter    1 10 10 standard leather long_bow short_sword
crossbowman fighter    1 10 10 standard mail    light_crossbow short_sword
bandit      fighter    1 10 10 standard leather shield sword
knight      fighter    4 15 10 hero     plate   shield lance sword heavy_warhorse barding
priest      cleric     4 10 10 hero     mail    shield mace holy_water cure_light_wounds \
cure_light_wounds hold_person
burglar     thief      3 10 15 hero     leather short_sword dagger dagger dagger oil quick_draw
wizard      magic_user 5 10 10 hero     none    dagger magic_missile magic_missile sleep shield \
web invisibility fire_ball
""")


@pytest.mark.parametrize("row", PEOPLE, ids=lambda row: row[0])
def test_people(row):
    kind = CONTENT.creatures[row[0]]
    nature = Table("Ab", A=f"{kind.id} dex=rolled")["A"].nature
    numbers = map(str, (nature.level, nature.abilities["str"], nature.abilities["dex"]))
    kit = ["shield" * kind.shield, kind.weapon, *kind.carries, kind.mount, "barding" * kind.barding]
    extras = filter(None, [*kit, *kind.spells, *kind.skills])
    assert [kind.id, nature.class_, *numbers, kind.morale, kind.armour, *extras] == row
    assert nature.move == 30


def test_no_creature_is_left_unchecked():
    assert list(CONTENT.creatures) == [row[0] for row in MONSTERS + PEOPLE]
