"""`simulate` against a calculation that shares no code with the engine."""

import json
import subprocess
import sys
from collections import Counter
from functools import cache
from pathlib import Path

DUEL = """
title = "Axe against mace"
grid = ".."
[[unit]]
name = "Axe"
side = "blue"
at = [0, 0]
weapon = "battle_axe"
armour = "leather"
str = 15
hp = 6
[[unit]]
name = "Mace"
side = "red"
at = [1, 0]
weapon = "mace"
armour = "mail"
hp = 5
"""
BATTLES = 3000


def losses(need, plus, bonus_left=True):
    """The chance of each amount of damage from one fighter's round. A 20 earns one more roll."""
    spread = Counter()
    for roll in range(1, 21):
        blows = {die + plus: 1 / 6 for die in range(1, 7)} if roll >= need else {0: 1}
        extras = losses(need, plus, False) if roll == 20 and bonus_left else {0: 1}
        for blow, p in blows.items():
            for extra, q in extras.items():
                spread[blow + extra] += p * q / 20
    return spread


AXE, MACE = losses(19 - 5, 1), losses(19 - 7, 0)


@cache
def axe_wins(axe_hp, mace_hp, round_):
    """The longer axe strikes first in round 1, and the shorter mace after that."""
    if round_ > 50:
        return 0
    chance = 0
    for by_axe, p in AXE.items():
        for by_mace, q in MACE.items():
            fells, falls = by_axe >= mace_hp, by_mace >= axe_hp
            if fells and (round_ == 1 or not falls):
                chance += p * q
            elif not falls:
                chance += p * q * axe_wins(axe_hp - by_mace, mace_hp - by_axe, round_ + 1)
    return chance


def test_simulate_agrees_with_the_exact_odds_of_a_plain_duel(tmp_path):
    (tmp_path / "duel.toml").write_text(DUEL, encoding="utf-8")
    main = Path(__file__).parents[2] / "main.py"
    arguments = f"simulate duel.toml -n {BATTLES} --seed 1 --ai blue=easy --ai red=easy --json"
    arguments += " --jobs 1"
    output = subprocess.check_output([sys.executable, main, *arguments.split()], cwd=tmp_path)
    exact = axe_wins(6, 5, 1)
    standard_error = (exact * (1 - exact) / BATTLES) ** 0.5
    assert abs(json.loads(output)["wins"]["blue"] / BATTLES - exact) < 3 * standard_error
