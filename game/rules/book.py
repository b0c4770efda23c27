"""Every rule, in the order in which they are asked."""

from functools import lru_cache

from game.core.rule import Book, Rule
from game.core.scenario import HouseRules
from game.rules.action_economy import ActionEconomy
from game.rules.backstab import Backstab
from game.rules.bonus_attack import BonusAttack
from game.rules.casting import Casting
from game.rules.change_weapon import ChangeWeapon, FastDraw, QuickDrawing
from game.rules.charge import Charge
from game.rules.charge_slope import ChargeSlope
from game.rules.contact import Contact
from game.rules.cover import Cover
from game.rules.damage import Damage
from game.rules.damage_types import DamageTypes
from game.rules.deployment import Deployment
from game.rules.dexterity import Dexterity
from game.rules.dismount_attack import DismountAttack
from game.rules.fighter_parry import FighterParry
from game.rules.fighting_withdrawal import FightingWithdrawal
from game.rules.first_round import FirstRound
from game.rules.flasks import Flasks
from game.rules.flight import Flight
from game.rules.free_attack import FreeAttack
from game.rules.ganging_up import GangingUp
from game.rules.ground import Sight, Slopes, Squares, Terrain
from game.rules.helpless import Helpless
from game.rules.hide import Hide
from game.rules.improvise import Improvise
from game.rules.into_melee import IntoMelee
from game.rules.knock_down import KnockDown
from game.rules.lance import Lance
from game.rules.lunge import Lunge
from game.rules.meet_charge import MeetCharge
from game.rules.melee import Melee
from game.rules.missiles_in_melee import MissilesInMelee
from game.rules.morale import Morale
from game.rules.mounted import Mounted
from game.rules.mounted_fighter import MountedFighter
from game.rules.move import Moving
from game.rules.move_silently import MoveSilently
from game.rules.objectives import Objectives
from game.rules.paralysis import Paralysis
from game.rules.parry import Parry
from game.rules.phases import Phases
from game.rules.pick_up import PickUp
from game.rules.potions import Potions
from game.rules.prone import LyingProne
from game.rules.prone_plate import PronePlate
from game.rules.quick_weapon import QuickWeapon
from game.rules.rally import Rally
from game.rules.rampage import Rampage
from game.rules.range import Range
from game.rules.reach import Reach
from game.rules.receive_charge import ReceiveCharge
from game.rules.regeneration import Regeneration
from game.rules.reload import Reload
from game.rules.rider_reach import RiderReach
from game.rules.rolls import AbilityChecks, Saves, Skills
from game.rules.run import Running
from game.rules.second_shot import SecondShot
from game.rules.shield_sacrifice import ShieldSacrifice
from game.rules.side_initiative import SideInitiative
from game.rules.spells import Spells
from game.rules.stand_and_mount import StandAndMount
from game.rules.strike_order import StrikeOrder
from game.rules.surprise import Surprise
from game.rules.the_end import TheEnd
from game.rules.to_hit import ToHit
from game.rules.turn_undead import TurnUndead
from game.rules.undetected import BeingUndetected

RULES: tuple[Rule, ...] = (
    # The ground
    Squares(),
    Terrain(),
    Slopes(),
    Sight(),
    Contact(),
    # The round
    ActionEconomy(),
    Phases(),
    Surprise(),
    Deployment(),
    FirstRound(),
    StrikeOrder(),
    # Rolls
    ToHit(),
    Damage(),
    Saves(),
    AbilityChecks(),
    Skills(),
    # Melee
    Melee(),
    Reach(),
    Lunge(),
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
    Potions(),
    Flasks(),
    TurnUndead(),
    Helpless(),
    Paralysis(),
    Regeneration(),
    # Movement
    Moving(),
    Charge(),
    ChargeSlope(),
    Lance(),
    ReceiveCharge(),
    MeetCharge(),
    Running(),
    FreeAttack(),
    FightingWithdrawal(),
    LyingProne(),
    PronePlate(),
    StandAndMount(),
    Mounted(),
    RiderReach(),
    MountedFighter(),
    # Defence
    Parry(),
    FighterParry(),
    ShieldSacrifice(),
    # Stealth and morale
    Hide(),
    MoveSilently(),
    BeingUndetected(),
    Morale(),
    Flight(),
    Rally(),
    # Gear, and anything else
    ChangeWeapon(),
    FastDraw(),
    QuickDrawing(),
    PickUp(),
    Improvise(),
    SideInitiative(),
    # Optional
    QuickWeapon(),
    KnockDown(),
    DamageTypes(),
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
