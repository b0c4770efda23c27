"""Each foe dropped in melee earns a fighter another blow."""

from game.core.facts import label
from game.core.figure import Figure
from game.core.forecast import Attack
from game.core.rule import Rule
from game.core.world import World
from game.rules.rolls.attacking import Grant
from game.rules.rolls.extra_attack import ExtraAttack

ID = "rampage"
MOST = 8
_EARNED = label(ID, "earned", "felling {name} earns another blow.")


def rampages(figure: Figure) -> bool:
    return figure.nature.is_a("fighter") or "rampage" in figure.nature.traits


class Rampage(Rule):
    id = ID
    title = "Rampage"

    def landed(self, world: World, attack: Attack, damage: int) -> None:
        figure, target = world.figures[attack.attacker], world.figures[attack.target]
        hand_to_hand = not attack.ranged and attack.kind != "spells"
        if target.down and hand_to_hand and rampages(figure):
            grant = Grant(ID, cap=min(figure.nature.level, MOST))
            world.push(ExtraAttack(figure.id, grant, _EARNED.of(target.name)))
