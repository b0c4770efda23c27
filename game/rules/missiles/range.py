"""Shooting and throwing: range, sight and ammunition."""

from collections.abc import Iterable

from msgspec.structs import replace

from game.core.blow import Blow
from game.core.board import FEET
from game.core.commands import Command, Preview, Refusal
from game.core.components import Ammunition, Item, Weapon
from game.core.content import WeaponKind
from game.core.facts import Fact, label
from game.core.figure import Figure
from game.core.forecast import Attack
from game.core.rule import Rule
from game.core.world import World
from game.rules.gear import kit
from game.rules.gear.change_weapon import dropping, fast_draws
from game.rules.ground.contact import contacts
from game.rules.ground.squares import OUT_OF_SIGHT, feet_between, near, no_such_foe, sees
from game.rules.missiles.into_melee import stray_risks
from game.rules.rolls.attacking import AttackingAction
from game.rules.rolls.to_hit import Announce, forecast
from game.rules.round.action_economy import mark

ID = "range"
SHOT_BOW = "bow"
SHOT_CROSSBOW = "crossbow"
BANDS = (
    (1, label(ID, "short", "Short range")),
    (0, label(ID, "medium", "Medium range")),
    (-1, label(ID, "long", "Long range")),
)
_NO_AMMUNITION = Refusal(ID, "There is no ammunition left.")
_NO_BOW = Refusal(ID, "There is no bow, sling or crossbow in hand.")


class Stock(Fact, frozen=True):
    """Of something that is thrown."""

    feet: int
    left: int

    @property
    def text(self) -> str:
        left = f"Leaves {self.left} more" if self.left else "It is the last one"
        return f"Longest range {self.feet}'. {left}."


def out_of_shot(world: World, figure: Figure, foe: Figure, feet: int) -> Refusal | None:
    if (apart := feet_between(figure, foe)) > feet:
        return Refusal(ID, f"Too far: the target is {apart}' off, and the range is {feet}'.")
    return None if sees(world, figure, foe) else OUT_OF_SIGHT


def out_of_ammunition(figure: Figure, weapon: WeaponKind) -> Refusal | None:
    if weapon.ammunition and not figure.ammunition.counts.get(weapon.ammunition):
        return _NO_AMMUNITION
    return None


def _is_ready_bow(figure: Figure, weapon: WeaponKind) -> bool:
    return weapon.missile == "bow" and not out_of_ammunition(figure, weapon)


def harms(weapon: WeaponKind, figure: Figure) -> bool:
    return not weapon.harms or any(trait in figure.nature.traits for trait in weapon.harms)


class _RangedAction(AttackingAction):
    rule = ID
    phases: tuple[str, ...] = ("surprise", "missile")
    nothing = "No foe is in range and in sight."

    def weapon(self, world: World, figure: Figure, command: Command) -> WeaponKind:
        weapon = world.content.weapons[command.item] if command.item else figure.wields
        assert weapon
        return weapon

    def attack(self, world: World, figure: Figure, command: Command) -> Attack:
        weapon = self.weapon(world, figure, command)
        return Attack(figure.id, command.target, weapon, self.grant.kind, ranged=True)

    def check(self, world: World, figure: Figure, command: Command) -> Refusal | None:
        foe, weapon = self.foe(world, figure, command.target), self.weapon(world, figure, command)
        if not foe:
            return no_such_foe(world, figure, command.target, ID)
        if not harms(weapon, foe):
            return Refusal("flasks", f"{weapon.title} does that creature no harm.")
        too_big = world.forbidden(figure, "aim", weapon)
        return too_big or out_of_shot(world, figure, foe, weapon.ranges[-1])

    def preview(self, world: World, figure: Figure, command: Command) -> Preview:
        attack = self.attack(world, figure, command)
        return Preview(
            self.label(world, figure, command),
            forecasts=(forecast(world, attack),),
            risks=stray_risks(world, attack),
            notes=self.gives_up(world, figure),
            attack=attack,
        )


class ShootAction(_RangedAction):
    """A command's item is a bow to draw first, which only a bonus attack allows."""

    id = "shoot"
    title = "Shoot"
    summary = "Shoot at a foe in range and in sight."

    def bows(self, world: World, figure: Figure) -> list[str]:
        """What it could shoot with, as commands name them."""
        spare = kit.spare_weapons(world, figure) if self.grant.draws else ()
        drawn = [w.id for w in spare if _is_ready_bow(figure, w)]
        held = figure.wields and figure.wields.missile in ("bow", "sling", "crossbow")
        return [""] if held and not drawn else drawn

    def _drawn(self, figure: Figure, command: Command) -> str:
        """A command may name the bow in hand, too."""
        held = not self.grant.draws and figure.wields and figure.wields.id == command.item
        return "" if held else command.item

    def suits(self, world: World, figure: Figure) -> bool:
        return bool(self.bows(world, figure))

    def bar(self, world: World, figure: Figure) -> Refusal | None:
        bow = figure.wields
        if self.grant.draws and any(self.bows(world, figure)):
            return super().bar(world, figure)
        if not (bow and figure.weapon and self.suits(world, figure)):
            return _NO_BOW
        if bow.missile != "crossbow":
            if refusal := self.too_early(world, figure, melee=False):
                return refusal
        elif figure.weapon.item.unloaded:
            return Refusal("reload", "The crossbow is not loaded.")
        elif world.phase == "missile":
            return Refusal("phases", "A crossbow shoots in the surprise phase, or not this round.")
        if self.granted and bow.missile != "bow":
            return Refusal(self.grant.kind, "Only a bow is quick enough for that.")
        return out_of_ammunition(figure, bow) or super().bar(world, figure)

    def candidates(self, world: World, figure: Figure) -> Iterable[Command]:
        foes = self.preferred_first(world.foes(figure.side))
        return (
            Command(self.id, foe.id, item=bow) for bow in self.bows(world, figure) for foe in foes
        )

    def check(self, world: World, figure: Figure, command: Command) -> Refusal | None:
        if self._drawn(figure, command) not in self.bows(world, figure):
            return Refusal(ID, "That is not ready to be shot.")
        return super().check(world, figure, command)

    def label(self, world: World, figure: Figure, command: Command) -> str:
        drawn = world.content.weapons.get(self._drawn(figure, command))
        return f"Draw {drawn.title.lower()} and shoot" if drawn else self.title

    def perform(self, world: World, figure: Figure, command: Command) -> None:
        attack = self.attack(world, figure, command)
        bow = attack.weapon
        if self._drawn(figure, command):
            kit.draw(world, figure, command.item, self.grant.kind)
        if bow.ammunition:
            counts = figure.ammunition.counts
            world.put(figure.id, Ammunition(counts | {bow.ammunition: counts[bow.ammunition] - 1}))
        if bow.reload and figure.weapon and world.uses("reload"):
            world.put(figure.id, Weapon(replace(figure.weapon.item, unloaded=bow.reload)))
            mark(world, figure, SHOT_CROSSBOW)
        if bow.missile == "bow" and world.phase != "surprise":
            mark(world, figure, SHOT_BOW)
        world.push(Announce(attack))


class ThrowAction(_RangedAction):
    """A command's item is what to throw, if not the weapon in hand."""

    id = "throw"
    title = "Throw"
    summary = "Hurl a weapon or a flask, even from contact."

    def missiles(self, world: World, figure: Figure) -> list[str]:
        held, weapons = figure.wields, world.content.weapons
        kinds = ("hurled", "flask") if world.uses("flasks") else ("hurled",)
        found = [""] if held and held.missile in kinds else []
        for item in figure.carries.items:
            weapon = weapons.get(item.id)
            if not weapon or weapon is held or item.id in found:
                continue
            if self.grant.draws:
                ready = weapon.missile == "hurled"
            else:
                ready = weapon.from_pack or (
                    weapon.missile == "hurled" and weapon in fast_draws(world, figure)
                )
            if ready and weapon.ranges and (weapon.missile != "flask" or "flask" in kinds):
                found.append(item.id)
        return found

    def suits(self, world: World, figure: Figure) -> bool:
        return bool(self.missiles(world, figure))

    def bar(self, world: World, figure: Figure) -> Refusal | None:
        return self.too_early(world, figure, melee=False) or super().bar(world, figure)

    def worthwhile(self, world: World, figure: Figure) -> bool:
        """A flask always is. Otherwise not from contact, nor if it means throwing away a good
        melee weapon or the only one, or dropping one.
        """
        last = bool(figure.wields) and not kit.spare_weapons(world, figure)
        for command in self.options(world, figure):
            weapon = self.weapon(world, figure, command)
            dear = weapon.receives_charge or (figure.wields if command.item else last)
            spare = weapon.from_pack or not dear
            if weapon.missile == "flask" or (spare and not contacts(world, figure)):
                return True
        return False

    def candidates(self, world: World, figure: Figure) -> Iterable[Command]:
        for item in self.missiles(world, figure):
            feet = self.weapon(world, figure, Command(self.id, item=item)).ranges[-1]
            foes = near(world.foes(figure.side), figure.at, figure.size, feet // FEET)
            for foe in self.preferred_first(foes):
                yield Command(self.id, foe.id, item=item)

    def check(self, world: World, figure: Figure, command: Command) -> Refusal | None:
        missiles = self.missiles(world, figure)
        if command.item in missiles:
            return super().check(world, figure, command)
        if command.item or not missiles:
            return Refusal(ID, "That is not ready to be thrown.")
        # Nothing is named, so the reason is that of the missile that carries furthest.
        missiles.sort(key=lambda item: -world.content.weapons[item].ranges[-1])
        refusals = [self.check(world, figure, replace(command, item=item)) for item in missiles]
        return refusals[0] if all(refusals) else Refusal(ID, "Choose what to throw.")

    def label(self, world: World, figure: Figure, command: Command) -> str:
        return f"Throw {self.weapon(world, figure, command).title.lower()}"

    def _drops(self, world: World, figure: Figure, command: Command) -> bool:
        from_pack = self.weapon(world, figure, command).from_pack
        return bool(command.item) and not (from_pack or self.grant.draws)

    def attack(self, world: World, figure: Figure, command: Command) -> Attack:
        weapons = world.content.weapons
        left = [weapons[item.id] for item in figure.carries.items if item.id in weapons]
        if command.item:
            left.remove(weapons[command.item])
            if figure.wields and not self._drops(world, figure, command):
                left.append(figure.wields)
        spare = any(w.reach or w.missile == "hurled" or _is_ready_bow(figure, w) for w in left)
        return replace(super().attack(world, figure, command), spare_weapon=spare)

    def preview(self, world: World, figure: Figure, command: Command) -> Preview:
        preview = super().preview(world, figure, command)
        weapon = self.weapon(world, figure, command)
        left = sum(item.id == weapon.id for item in figure.carries.items)
        left += (weapon is figure.wields) - 1
        held = figure.wields
        drops = held and self._drops(world, figure, command)
        return replace(
            preview,
            notes=(Stock(ID, weapon.ranges[-1], left), *preview.notes),
            costs=(dropping(held),) if held and drops else (),
            disarms=bool(held and (drops or not command.item)),
        )

    def perform(self, world: World, figure: Figure, command: Command) -> None:
        attack = self.attack(world, figure, command)
        if self._drops(world, figure, command):
            kit.drop_weapon(world, figure, "fast-draw")
        if command.item:
            kit.take_out(world, figure, command.item)
        else:
            world.remove(figure.id, Weapon)
        if attack.weapon.missile != "flask":
            kit.leave(world, Item(attack.weapon.id), world.figures[command.target].at)
        world.push(Announce(attack))


class Range(Rule):
    id = ID
    title = "Range"
    blows = ("missile",)
    fixed = True
    situational = True
    actions = (ShootAction(), ThrowAction())

    def modify(self, blow: Blow) -> None:
        for limit, (value, band) in zip(blow.weapon.ranges, BANDS, strict=False):
            if blow.squares * FEET <= limit:
                if value:
                    blow.to_hit(value, band)
                break
        if not harms(blow.weapon, blow.target):
            blow.harmless = True
