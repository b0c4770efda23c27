"""Every rule, in the order in which they are asked."""

from functools import lru_cache

from game.core.rule import Book, Rule
from game.core.scenario import HouseRules
from game.rules.characters.species import Species
from game.rules.characters.two_classes import TWO_CLASSES
from game.rules.defence.fighter_parry import FIGHTER_PARRY
from game.rules.defence.parry import Parry
from game.rules.defence.shield_sacrifice import ShieldSacrifice
from game.rules.doors.doors import Doors
from game.rules.doors.thin_walls import THIN_WALLS
from game.rules.doors.waiting import WaitingInRooms
from game.rules.ending.objectives import Objectives
from game.rules.ending.the_end import TheEnd
from game.rules.gear.change_weapon import FAST_DRAW, ChangeWeapon, QuickDrawing
from game.rules.gear.magic_arms import MagicArms
from game.rules.gear.pick_up import PickUp
from game.rules.ground.contact import CONTACT
from game.rules.ground.squares import SIGHT, SLOPES, SQUARES, TERRAIN
from game.rules.horses.lance import Lance
from game.rules.horses.mounted import Mounted
from game.rules.horses.mounted_fighter import MountedFighter
from game.rules.horses.rider_reach import RiderReach
from game.rules.judging.judge import Judge
from game.rules.magic.casting import Casting
from game.rules.magic.enchantments import Enchantments
from game.rules.magic.helpless import Helpless
from game.rules.magic.potions import POTIONS
from game.rules.magic.spells import Spells
from game.rules.magic.turn_undead import TURN_UNDEAD
from game.rules.melee.backstab import Backstab
from game.rules.melee.bonus_attack import BonusAttack
from game.rules.melee.damage_types import DamageTypes
from game.rules.melee.dismount_attack import DismountAttack
from game.rules.melee.ganging_up import GangingUp
from game.rules.melee.improvise import Improvise
from game.rules.melee.knock_down import KnockDown
from game.rules.melee.lunge import LUNGE
from game.rules.melee.quick_weapon import QuickWeapon
from game.rules.melee.rampage import Rampage
from game.rules.melee.reach import Reach
from game.rules.melee.strike import MELEE
from game.rules.missiles.cover import Cover
from game.rules.missiles.dexterity import Dexterity
from game.rules.missiles.flasks import Flasks
from game.rules.missiles.into_melee import IntoMelee
from game.rules.missiles.missiles_in_melee import MissilesInMelee
from game.rules.missiles.range import Range
from game.rules.missiles.reload import Reload
from game.rules.missiles.second_shot import SecondShot
from game.rules.monsters.charm import Charm
from game.rules.monsters.drain import Drain
from game.rules.monsters.fear import Fear
from game.rules.monsters.grab import Grab
from game.rules.monsters.immunity import Immunity
from game.rules.monsters.movement_modes import MovementModes
from game.rules.monsters.paralysis import Paralysis
from game.rules.monsters.petrify import Petrify
from game.rules.monsters.poison import Poison
from game.rules.monsters.regeneration import Regeneration
from game.rules.morale.fleeing import Flight
from game.rules.morale.groups import Morale
from game.rules.morale.rally import Rally
from game.rules.movement.charge import Charge
from game.rules.movement.charge_slope import ChargeSlope
from game.rules.movement.closed_ranks import ClosedRanks
from game.rules.movement.fighting_withdrawal import FIGHTING_WITHDRAWAL
from game.rules.movement.free_attack import FreeAttack
from game.rules.movement.meet_charge import MeetCharge
from game.rules.movement.move import Moving
from game.rules.movement.prone import LyingProne
from game.rules.movement.prone_plate import PronePlate
from game.rules.movement.receive_charge import ReceiveCharge
from game.rules.movement.run import RUNNING
from game.rules.movement.stand_and_mount import StandAndMount
from game.rules.movement.straight_charge import StraightCharge
from game.rules.rolls.checks import ABILITY_CHECKS, SKILLS, Saves
from game.rules.rolls.damage import Damage
from game.rules.rolls.to_hit import ToHit
from game.rules.round.action_economy import ActionEconomy
from game.rules.round.arrivals import Arrivals
from game.rules.round.deployment import Deployment
from game.rules.round.first_round import FirstRound
from game.rules.round.phases import SIX_PHASES
from game.rules.round.side_initiative import SIDE_INITIATIVE
from game.rules.round.strike_order import StrikeOrder
from game.rules.round.surprise import Surprise
from game.rules.stealth.hide import HIDE
from game.rules.stealth.move_silently import MOVE_SILENTLY
from game.rules.stealth.undetected import BeingUndetected

RULES: tuple[Rule, ...] = (
    # The ground
    SQUARES,
    TERRAIN,
    SLOPES,
    SIGHT,
    CONTACT,
    THIN_WALLS,
    # The round
    ActionEconomy(),
    SIX_PHASES,
    Arrivals(),
    Surprise(),
    Deployment(),
    FirstRound(),
    StrikeOrder(),
    # Rolls
    ToHit(),
    Damage(),
    Saves(),
    ABILITY_CHECKS,
    SKILLS,
    # Melee
    MELEE,
    Reach(),
    LUNGE,
    GangingUp(),
    Backstab(),
    DismountAttack(),
    # Missiles and magic
    Range(),
    Dexterity(),
    Cover(),
    MissilesInMelee(),
    IntoMelee(),
    SecondShot(),
    Reload(),
    Spells(),
    Casting(),
    POTIONS,
    Flasks(),
    TURN_UNDEAD,
    Helpless(),
    Paralysis(),
    Poison(),
    Petrify(),
    Drain(),
    Fear(),
    Charm(),
    Grab(),
    Regeneration(),
    Immunity(),
    # Movement
    Moving(),
    Charge(),
    ChargeSlope(),
    Lance(),
    ReceiveCharge(),
    MeetCharge(),
    RUNNING,
    FreeAttack(),
    FIGHTING_WITHDRAWAL,
    LyingProne(),
    PronePlate(),
    StandAndMount(),
    Mounted(),
    RiderReach(),
    MountedFighter(),
    MovementModes(),
    Doors(),
    WaitingInRooms(),
    # Defence
    Parry(),
    FIGHTER_PARRY,
    ShieldSacrifice(),
    # Stealth and morale
    HIDE,
    MOVE_SILENTLY,
    BeingUndetected(),
    Morale(),
    Flight(),
    Rally(),
    # Gear, and anything else
    ChangeWeapon(),
    FAST_DRAW,
    QuickDrawing(),
    PickUp(),
    MagicArms(),
    Species(),
    TWO_CLASSES,
    Improvise(),
    SIDE_INITIATIVE,
    # Optional
    QuickWeapon(),
    KnockDown(),
    DamageTypes(),
    StraightCharge(),
    ClosedRanks(),
    Judge(),
    # It works on the finished move, and on any other rule's multiplier.
    Enchantments(),
    # Extra attacks. The bonus attack reads the finished modifiers: a rule that adds one goes above.
    BonusAttack(),
    Rampage(),
    # The end
    Objectives(),
    TheEnd(),
)


@lru_cache(maxsize=64)
def book_for(house: HouseRules) -> Book:
    return Book(RULES, house)
