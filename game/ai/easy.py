"""The player that closes with the nearest foe and always attacks."""

from game.ai.options.doors import at_doors
from game.ai.paths import DistanceCache, nearest
from game.ai.player import Choice, Player, breaking_off
from game.core.commands import PASS, Command
from game.core.content import WeaponKind
from game.core.decision import Decision
from game.core.figure import Figure, covering, squares_between
from game.systems.view import View

_ATTACKS = {
    "surprise": ("shoot", "attack"),
    "magic": ("cast",),
    "missile": ("shoot", "throw"),
    "melee": ("attack",),
    "movement": ("second_shot", "charge"),
    "action": ("cast", "shoot", "throw", "attack", "second_shot", "charge"),
}
_VERBS = {"second_shot": "Shoot again at", "shoot": "Shoot", "throw": "Throw at", "cast": "Cast at"}
_WAIT = Choice(PASS, "Wait: there is nobody to attack yet.")


class EasyPlayer(Player):
    _distances: DistanceCache | None = None

    def choose(self, decision: Decision, view: View) -> Choice:
        kind = decision.kind
        if kind == "turn":
            choice = breaking_off(decision, view) or _attack(
                decision, view, _ATTACKS.get(view.phase, ())
            )
            choice = choice or _reload(decision, view) or self._move(decision, view) or _WAIT
            return (view.doors and self._at_doors(decision, view, choice)) or choice
        if kind in ("extra-attack", "meet-charge"):
            return _attack(decision, view, ("attack", "shoot")) or _WAIT
        if kind == "shield-sacrifice":
            return Choice(Command("sacrifice_shield"), "Let the shield take the blow.")
        if kind == "parry":
            return Choice(PASS, "Take the blow, and keep the attack.")
        if kind == "initiative" and not decision.bar("accept"):
            return Choice(Command("accept"), "Go first.")
        return Choice(PASS, "Get on with the fight.")

    def _fields(self, view: View) -> DistanceCache:
        if not self._distances or self._distances.grid is not view.board.grid:
            self._distances = DistanceCache(view.board.grid)
        return self._distances

    def _at_doors(self, decision: Decision, view: View, choice: Choice) -> Choice | None:
        figure = decision.figure
        foe = min(view.ask.foes(figure.side), key=lambda f: _remoteness(figure, f), default=None)
        goal = foe.mask if foe else 0
        return at_doors(decision, view, choice.command, self._fields(view), goal, stalls=False)

    def _move(self, decision: Decision, view: View) -> Choice | None:
        figure = decision.figure
        if view.phase not in ("movement", "action") or figure.spent.move:
            return None
        if figure.conditions and not decision.bar("break_free"):
            return Choice(Command("break_free"), "Break free.")
        if figure.prone and not decision.bar("stand"):
            return Choice(Command("stand"), "Stand up.")
        if choice := _draw(decision, view):
            return choice
        foe = min(view.ask.foes(figure.side), key=lambda f: _remoteness(figure, f), default=None)
        if not foe or view.contacts(figure):
            return None
        grid = view.board.grid
        ends = decision.destinations("move") | grid.bit(figure.at)
        distances, gait = self._fields(view), view.ask.gait(figure, forcing=True)
        best = distances.field(foe.mask, figure.size, gait=gait).closest(ends)
        if not best:  # there is no way to that one
            everybody = covering(f for f in view.ask.foes(figure.side) if not f.is_horse)
            best = distances.field(everybody, figure.size, gait=gait).closest(ends)
        square = nearest(grid, best or ends, foe.at)
        if square == figure.at:
            return None
        return Choice(Command("move", square=square), f"Close with {foe.name}, the nearest foe.")


def _remoteness(figure: Figure, foe: Figure) -> int:
    """Those who can fight back come first."""
    idle = foe.is_horse or "fighting" in foe.prevented
    return squares_between(figure, foe) + (1000 if idle else 0)


def _attack(decision: Decision, view: View, actions: tuple[str, ...]) -> Choice | None:
    figure = decision.figure
    for action in actions:
        if command := _at_nearest(decision, view, action):
            name = view.name(command.target) if command.target else "the foe"
            verb = _VERBS.get(action) or action.capitalize()
            return Choice(command, f"{verb} {name}, the nearest that {figure.name} can attack.")
    return None


def _at_nearest(decision: Decision, view: View, action: str) -> Command | None:
    if action == "cast":
        return _spell(decision, view)
    figure = decision.figure
    if action == "throw" and not (figure.wields and figure.wields.missile and _spare(figure)):
        return None
    if decision.bar(action):
        return None
    foes = sorted(view.ask.foes(figure.side), key=lambda foe: _remoteness(figure, foe))
    if action != "throw" and not view.ask.is_armed(figure) and action in ("attack", "charge"):
        ranks = {foe.id: rank for rank, foe in enumerate(foes)}
        options = decision.options(action)
        return min(options, key=lambda c: (ranks[c.target], not c.item), default=None)
    commands = (Command(action, foe.id) for foe in foes)
    return next((command for command in commands if not decision.refusal(command)), None)


def _spare(figure: Figure) -> bool:
    """Whether what it holds is made for throwing, or it has another like it."""
    held = figure.wields
    return bool(held and (not held.reach or any(i.id == held.id for i in figure.carries.items)))


def _spell(decision: Decision, view: View) -> Command | None:
    """The first spell that does damage, and to no friend."""
    for command in decision.options("cast"):
        if view.ask.spell_of(command).effect in ("missiles", "shock", "blast", "afflict"):
            preview = decision.outcome(command)
            struck = [view.side_of(effect.figure) for effect in preview.effects]
            if preview.forecasts or (struck and decision.side not in struck):
                return command
    return None


def _reload(decision: Decision, view: View) -> Choice | None:
    figure = decision.figure
    if not (figure.weapon and figure.weapon.item.unloaded) or view.contacts(figure):
        return None
    if command := next(decision.options("reload"), None):
        return Choice(command, "Reload.")
    if view.phase in ("movement", "action") and figure.spent.attack == "shoot":
        return Choice(PASS, "Stay, and reload next round.")
    return None


def _draw(decision: Decision, view: View) -> Choice | None:
    """A melee weapon, for one who has none in hand and cannot shoot."""
    figure, ask = decision.figure, view.ask
    held = figure.wields
    foes = view.contacts(figure)

    def bites(weapon: WeaponKind) -> bool:
        return not foes or any(ask.bite(weapon, foe) for foe in foes)

    if not figure.carries.items or (ask.is_armed(figure) and bites(ask.best_weapon(figure))):
        return None
    if held and held.ranges and ask.can_use(figure, held) and not view.contacts(figure):
        return None
    for command in decision.options("change_weapon"):
        weapon = view.content.weapons[command.item]
        if weapon.reach and ask.can_use(figure, weapon) and bites(weapon):
            return Choice(command, f"Draw the {weapon.title.lower()}.")
    return None
