"""Standing orders, which answer a person's figures' turns until there is news.

A save can hold any kind of order whose module has been imported, so each is imported here.
"""

from game.match.orders.advance import Advance
from game.match.orders.assault import Assault, StandFast
from game.match.orders.keep_at import KeepAt
from game.match.orders.march import March
from game.match.orders.order import Order
from game.match.orders.pass_phase import PassPhase
from game.match.orders.play_for_me import PlayForMe
from game.match.orders.stay_put import StayPut
from game.match.orders.strike import Strike
from game.match.orders.walk_on import WalkOn

__all__ = [
    "Advance",
    "Assault",
    "KeepAt",
    "March",
    "Order",
    "PassPhase",
    "PlayForMe",
    "StandFast",
    "StayPut",
    "Strike",
    "WalkOn",
]
