"""How often the shipped battles stop a person. `python -m tests.match.test_stops` prints it."""

from game.ai.levels import player_for
from game.core.commands import PASS
from game.files.scenarios.catalog import shipped_battles
from game.files.scenarios.reader import load_scenario
from game.files.settings import Settings
from game.match.match import Match
from game.systems.battle import Battle

SMALL, ROUNDS = 30, 12  # the most figures in a small battle, and how long each is followed


class Unsaved(Match):
    def autosave(self):
        pass


def click_on_foe(match, command):
    """The order, if a person would give the command by clicking a foe.

    That is a move which ends with one in reach, or a pass beside one before the melee phase.
    """
    figure, view = match.decision.figure, match.battle.view(match.decision.side)
    if match.decision.kind != "turn" or not match.habits().keep_attacking:
        return None
    if not view.ask.is_armed(figure) or (figure.spent.attack and view.phase != "movement"):
        return None
    foes = []
    if command.action == "move":
        able = (foe for foe in view.ask.foes(figure.side) if foe.able and not foe.is_horse)
        foes = [foe for foe in able if view.ask.reaches(figure, foe, at=command.square)]
    elif command == PASS and view.phase in ("magic", "missile"):
        foes = view.contacts(figure)
    return match.order_to_strike(foes[0], command.square) if foes else None


def count(scenario, seed, settings):
    """The stops, and the figures summed over the rounds. People choose as `easy` does."""
    match, brain = Unsaved(Battle(scenario, seed), {}), player_for("easy", seed, 0)
    match.use_settings(settings)
    battle, stops, figures = match.battle, 0, {}
    while (decision := battle.decision) and (now := battle.view()).round <= ROUNDS:
        figures.setdefault(now.round, sum(f.able and not f.is_horse for f in now.figures))
        command = match.next_command()
        stops += match.asking
        if command:
            match.apply(command)
        else:
            command = brain.choose(decision, battle.view(decision.side)).command
            match.apply(command, then=click_on_foe(match, command))
    return stops, sum(figures.values())


def rates(seeds, settings):
    """Stops a figure a round in each small battle, and under "all" in all of them together."""
    scenarios = {each.id: load_scenario(each.path) for each in shipped_battles()}
    counts = {
        name: [count(scenario, seed, settings) for seed in seeds]
        for name, scenario in scenarios.items()
        if len(scenario.units) <= SMALL
    }
    counts["all"] = [each for found in counts.values() for each in found]
    return {name: sum(s for s, _ in c) / sum(f for _, f in c) for name, c in counts.items()}


def test_the_small_battles_stop_a_figure_at_most_four_times_in_five_rounds():
    found = rates([1, 2], Settings())
    assert len(found) > 10 and found["all"] <= 0.8
    assert min(found.values()) > 0.3 and max(found.values()) <= 1.2


if __name__ == "__main__":
    for keep in (True, False):
        found = rates(range(1, 6), Settings(keep_attacking=keep))
        print(f"Orders {'on' if keep else 'off'}:", *(f"{k} {v:.2f}" for k, v in found.items()))
