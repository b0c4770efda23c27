"""A beast with a power, for the tests of monsters' powers."""

import pytest

from tests.rules.table import Table

both_sequences = pytest.mark.parametrize("sequence", ["phases", "sides"])


def bite(*inflicts, **keys):
    return {"id": "bite", "damage": "1", "inflicts": list(inflicts)} | keys


def beast(*attacks, sketch="Ab...c", A="", row=None, **keys):
    """A table whose A has these attacks, and the other keys of `row`."""
    rows = {"beast": {"attacks": list(attacks or [bite()]), "morale": "hero"} | (row or {})}
    rows |= keys.pop("creature", {})
    return Table(sketch, A=f"creature=beast {A}", creature=rows, **keys)


def caster(*inflicts, spell=None, sketch="A.b...c", **keys):
    """A table whose A has the inborn power "hex"."""
    hex_ = {"effect": "afflict", "inflicts": list(inflicts), "range": 20} | (spell or {})
    return beast(sketch=sketch, row={"powers": ["hex"]}, spell={"hex": hex_}, **keys)


def states(table, name):
    return [status.id for status in table.view.states(table[name])]


def only_wounds(power):
    """Whether, with its rule left out, a bite that carries the power does just its damage."""
    table = beast(bite(power), off=[power]).do("A", "attack", "b", hit=19)
    return table.lost("b") == 1 and not table["b"].conditions
