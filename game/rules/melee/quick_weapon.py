"""Once inside a long weapon's guard, a short one strikes again and again."""

from game.core.facts import label
from game.core.forecast import Attack, Forecast
from game.core.rule import Rule
from game.core.world import World
from game.rules.rolls.attacking import REGULAR, Grant
from game.rules.rolls.extra_attack import ExtraAttack
from game.rules.round.first_round import fresh
from game.rules.round.strike_order import WEAPONLESS, rating

SR_FOR_A_BLOW = 4
MOST_EXTRA = 2
_AGAIN = label("quick-weapon", "again", "the quicker weapon strikes again.")


class QuickWeapon(Rule):
    id = "quick-weapon"
    title = "Quick weapons"
    optional = True

    def rolled(self, world: World, attack: Attack, forecast: Forecast, roll: int) -> None:
        figure, foe = world.figures[attack.attacker], world.figures[attack.target]
        if attack.kind != REGULAR or attack.ranged or fresh(figure, foe):
            return
        if WEAPONLESS not in (rating(figure), rating(foe)):
            extra = min((rating(foe) - rating(figure)) // SR_FOR_A_BLOW, MOST_EXTRA)
            grant = Grant(self.id, target=foe.id)
            for _ in range(extra):
                world.push(ExtraAttack(figure.id, grant, _AGAIN))
