"""An extra attack for a modified roll of 20 or more."""

from game.core.blow import Blow
from game.core.facts import label
from game.core.forecast import Attack, Forecast
from game.core.rule import Rule
from game.core.world import World
from game.rules.rolls.attacking import Grant
from game.rules.rolls.extra_attack import ExtraAttack

ID = "bonus-attack"
MODIFIED_ROLL = 20
CLASSES = ("fighter", "cleric", "thief", "magic_user")
_EARNED = label(ID, "earned", "a total of {number} earns an extra attack.")
_USED = label(ID, "used", "This round's bonus attack has been used")
_NO_SPARE = label(ID, "no-spare", "No bonus attack without another weapon to hand")
_TOO_SLOW = label(ID, "too-slow", "A crossbow or sling never earns a bonus attack")


class BonusAttack(Rule):
    """It reads the finished modifiers, so it comes after every rule that adds one."""

    id = ID
    title = "Bonus attack"

    def modify(self, blow: Blow) -> None:
        figure, weapon = blow.attacker, blow.weapon
        if not figure.nature.among(CLASSES) or weapon.fixed_damage or blow.kind == ID:
            return
        if ID in figure.spent.extras:
            blow.nearly(_USED)
        elif blow.melee or weapon.missile == "bow" or blow.attack.spare_weapon:
            blow.earns_from = MODIFIED_ROLL - sum([each.value for each in blow.modifiers])
        elif weapon.missile == "hurled":
            blow.nearly(_NO_SPARE)
        else:
            blow.nearly(_TOO_SLOW)

    def rolled(self, world: World, attack: Attack, forecast: Forecast, roll: int) -> None:
        if forecast.earns_from is None or roll < forecast.earns_from:
            return
        if not attack.ranged:
            grant = Grant(ID, prefer=attack.target, cap=1)
        elif attack.weapon.missile == "bow":
            grant = Grant(ID, ("shoot",), prefer=attack.target, cap=1)
        else:
            grant = Grant(ID, ("attack", "throw", "shoot"), prefer=attack.target, draws=True, cap=1)
        total = roll + MODIFIED_ROLL - forecast.earns_from
        world.push(ExtraAttack(attack.attacker, grant, _EARNED.of(number=total)))
