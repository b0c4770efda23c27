"""The shipped course, played with no window."""

import re
from collections import Counter
from itertools import groupby, islice
from pathlib import Path

import pytest
from msgspec.structs import replace

from game.ai.levels import player_for
from game.core.board import distance
from game.core.commands import PASS, Command
from game.core.dice import Stream
from game.core.events import AttackRolled, Checked, Damaged
from game.teaching.lessons.commands import first_obeyed, named
from game.teaching.lessons.course import all_lessons, shipped_lessons
from game.teaching.lessons.facts import preview_of, refusal_of
from game.teaching.lessons.goals import applied, modifiers_of
from game.teaching.lessons.reader import load_lesson
from game.teaching.lessons.run import Run
from game.teaching.lessons.trials import PlanOdds, trials, verify
from game.teaching.rulebook import page
from game.teaching.wording import TITLES, plain

SAMPLES = Path(__file__).parent.parent / "samples" / "lessons-v1"
LESSONS = {lesson.id: lesson for lesson in shipped_lessons()}
PUZZLES = [name for name, lesson in LESSONS.items() if lesson.puzzle]
GUIDED = [name for name in LESSONS if name not in PUZZLES]
# Every rule of which the two source texts say something.
FROM_THE_SOURCE = """
    action-economy phases strike-order ability-checks lunge bonus-attack rampage ganging-up charge
    charge-slope lance receive-charge dismount-attack backstab parry fighter-parry shield-sacrifice
    move run free-attack fighting-withdrawal prone prone-plate stand-and-mount mounted rider-reach
    mounted-fighter missiles-in-melee into-melee second-shot reload casting change-weapon fast-draw
    quick-draw pick-up move-silently rally improvise surprise hide morale flasks spells potions
"""


def facts_of(step):
    return [p.fact for text in (step.say, step.answer, step.why) for p in text if p.fact]


def rules_arising(lesson, seed):
    """Those that the engine names, as the solution is played and the questions are worked out."""
    run, found, entered = Run(lesson, seed), set(), None
    while run.stage != "finished":
        battle = run.battle
        if entered != run.index:
            entered = run.index
            found |= {rule for rule, _ in applied(battle.prologue)}
            found |= rules_of_checks(battle.prologue)
            for fact in facts_of(run.step):
                found |= rules_of_fact(fact, battle)
        if run.playing:
            decision, command = battle.decision, run.automatic() or run.solution()
            if command != PASS:
                preview, view = decision.preview(command), battle.view()
                found |= {"squares"} if preview.route else set()
                found |= {"contact"} if any(map(view.contacts, view.figures)) else set()
                found |= {decision.rule, decision.action(command.action).rule}
                found |= {"terrain" for at in preview.route if view.board.terrain_at(at) != "open"}
                found |= {each.rule for each in (*preview.notes, *preview.costs, *preview.risks)}
                found |= {n.rule for blow in preview.forecasts for n in blow.near_misses}
            events = run.play(command)
            barred = (refusal_of(order, battle) for order in run.step.foe if order.who)
            found |= {refusal.rule for refusal in barred if refusal}
            found |= {rule for rule, _ in applied(events)} | rules_of_checks(events)
        else:
            run.solve_one()
    return found


def rules_of_checks(events):
    return {event.note.rule for event in events if isinstance(event, Checked)}


def rules_of_fact(fact, battle):
    if fact.kind == "first":
        return {"strike-order", "first-round"} if battle.world.phase == "melee" else set()
    if fact.kind in ("can", "which"):
        refusals = (refusal_of(order, battle) for order in fact.orders)
        return {refusal.rule for refusal in refusals if refusal}
    if fact.kind == "save":
        return {"saves"}
    previews = [preview_of(order, battle) for order in fact.orders]
    rules = {each.rule for p in previews for blow in p.forecasts for each in modifiers_of(blow)}
    return rules & {fact.kind} if fact.kind in TITLES else rules


def depends_on(lesson, rule):
    """For a rule that works under another's name: whether the lesson goes otherwise without it."""

    def without(board):
        return board and replace(board, rules=replace(board.rules, off=(*board.rules.off, rule)))

    steps = tuple(replace(step, board=without(step.board)) for step in lesson.steps)
    return verify(replace(lesson, steps=steps)) != verify(lesson)


@pytest.mark.parametrize("name", LESSONS)
def test_verify_solves_the_lesson(name):
    verdict = verify(LESSONS[name])
    assert verdict.solved, verdict.detail


def test_the_course_teaches_every_rule_of_the_source_texts():
    taught = {rule for name in GUIDED for rule in LESSONS[name].rules}
    assert set(FROM_THE_SOURCE.split()) <= taught
    assert {"saves", "range", "skills", "first-round", "terrain"} <= taught


def test_each_lesson_ends_unaided_and_each_chapter_in_a_puzzle_or_the_first_battle():
    assert all(LESSONS[name].steps[-1].plans for name in GUIDED)
    chapters = [list(group) for _, group in groupby(all_lessons(), lambda each: each.chapter)]
    first, *rest = (chapter[-1] for chapter in chapters)
    assert first.id == "first-battle" and all(last.puzzle for last in rest)


def test_no_question_comes_before_its_rule_or_can_be_read_off_the_card():
    told = set()
    for name in GUIDED:
        run = Run(LESSONS[name])
        while run.stage != "free":
            told |= {phrase.rule for phrase in run.say}
            if run.stage == "question":
                (fact,) = (phrase.fact for phrase in run.step.answer)
                assert fact.orders and rules_of_fact(fact, run.battle) <= told, (name, run.index)
            run.solve_one()


@pytest.mark.parametrize("name", GUIDED)
def test_no_foe_lets_a_blow_go_by_that_the_rules_give_him(name):
    run = Run(LESSONS[name])
    while run.stage != "free":
        decision = run.battle.decision
        if run.playing and decision.side != run.lesson.side and decision.kind != "turn":
            assert run.automatic() != PASS or decision.bar("attack"), run.index
        run.solve_one()


@pytest.mark.parametrize("name", LESSONS)
def test_each_rule_that_a_lesson_claims_arises_in_it(name):
    lesson = LESSONS[name]
    unseen = set(lesson.rules)
    for seed in range(5 if lesson.puzzle else 1):
        unseen -= rules_arising(lesson, seed) if unseen else set()
    assert {rule for rule in unseen if not depends_on(lesson, rule)} == set()


def test_a_no_is_always_for_a_rule_and_never_because_the_moment_has_gone():
    reasons = {}
    for name in GUIDED:
        run = Run(LESSONS[name])
        while run.stage != "free":
            if run.stage == "question" and run.right == "No":
                refusal = refusal_of(run.step.answer[0].fact.orders[0], run.battle)
                reasons.setdefault(name, []).append(refusal.rule)
            run.solve_one()
    assert reasons == {
        "first-steps": ["move"],
        "six-phases": ["action-economy"],
        "reach": ["lunge"],
        "charge": ["charge"],
        "magic": ["casting"],
        "morale": ["rally"],
        "doors": ["thin-walls"],
    }


def test_the_numbers_in_the_text_come_from_the_engine():
    run = Run(LESSONS["the-blow"])
    assert "Aldric's base is 19, and the orc has AC 7." in plain(run.say)
    assert (run.right, plain(run.why)) == ("12", "19 less 7: a chance of 45%.")


def numbers_in(texts):
    """Modifiers, dice and distances."""
    return set(re.findall(r"(?<!\w)[+−]\d+|\d+d\d+|\d+'", " ".join(texts).replace("-", "−")))


@pytest.mark.parametrize("name", LESSONS)
def test_a_number_that_is_typed_in_is_one_that_the_rulebook_gives(name):
    lesson = LESSONS[name]
    texts = [*lesson.recap, *(plan.why for step in lesson.steps for plan in step.plans)]
    texts += [text for step in lesson.steps for text in (step.say, step.why, step.hint)]
    typed = [phrase for text in texts for phrase in text if not phrase.fact]
    pages = [page(rule) for rule in {*lesson.rules, *(each.rule for each in typed)} if rule]
    given = numbers_in(statement.text for each in pages for statement in each.statements)
    assert numbers_in(phrase.text for phrase in typed) <= given


def test_the_right_answer_is_not_to_be_guessed_from_its_place():
    places = Counter()
    for name in GUIDED:
        run = Run(LESSONS[name])
        while run.stage != "free":
            if run.stage == "question" and len(run.step.choices) == 3:
                places[run.step.choices.index(run.right)] += 1
            run.solve_one()
    assert max(places.values()) <= 2 * min(places[place] for place in range(3)), places


@pytest.mark.parametrize("name", LESSONS)
def test_random_legal_play_never_jams(name):
    for seed in range(2):
        run, whim, monkey = Run(LESSONS[name], seed), Stream(seed), player_for("random", seed, 0)
        for turn in range(3000):
            assert run.stage != "broken", run.problem
            if run.stage == "finished":
                break
            if run.playing and not run.automatic() and turn < 100 and whim.below(4):
                decision = run.battle.decision
                assert decision.side == run.lesson.side
                run.play(monkey.choose(decision, run.battle.view(decision.side)).command)
            elif run.stage == "question":
                run.answer(whim.choice(run.step.choices))
            else:
                run.solve_one()
        assert run.stage == "finished"


def test_a_slip_is_played_out_and_then_taken_back_with_the_same_dice_waiting():
    run = Run(LESSONS["the-blow"])
    while not run.playing:
        run.solve_one()
    before = run.battle.snapshot()
    run.play(PASS)
    while run.playing:
        run.solve_one()
    assert [event.actor for event in run.events if isinstance(event, AttackRolled)] == [
        named(run.battle, "Orc").id
    ]
    assert run.stage == "off-script" and run.battle.snapshot() != before
    run.retry()
    assert run.stage == "scripted" and run.battle.snapshot() == before


def slip(name, step, command):
    """The run after a command off the script, which is a function of the battle."""
    run = Run(load_lesson(SAMPLES / f"{name}.toml"))
    run.skip_to(step)
    while run.automatic():
        run.solve_one()
    before = run.battle.snapshot()
    run.play(command(run.battle))
    while run.playing:
        run.solve_one()
    blows = [event for event in run.events if isinstance(event, AttackRolled)]
    assert run.stage == "off-script"
    provoked = run.provoked
    run.retry()
    assert run.battle.snapshot() == before and not run.provoked
    return provoked, [(run.battle.view().name(blow.actor), blow.forecast) for blow in blows]


def test_walking_away_off_the_script_draws_the_free_attack():
    provoked, [(who, blow)] = slip("breaking-away", 3, lambda _: Command("move", square=(3, 3)))
    assert (provoked, who, blow.kind) == ("free-attack", "Orc", "free-attack")


def test_charging_a_halberd_off_the_script_meets_it_with_double_dice():
    def charge(battle):
        return Command("charge", named(battle, "Hobgoblin").id)

    provoked, [(who, blow), *_] = slip("set-spears", 3, charge)
    assert (provoked, who, blow.damage) == ("meet-charge", "Hobgoblin", "2d8")


@pytest.mark.parametrize("name", ["first-battle", "parry", "surprise"])
def test_stepping_back_finds_each_step_as_it_began(name):
    run, began = Run(LESSONS[name]), []
    for index in range(len(run.lesson.steps)):
        run.skip_to(index)
        began.append((run.stage, run.say, run.battle.snapshot()))
    for earlier in reversed(began[:-1]):
        run.step_back()
        assert (run.stage, run.say, run.battle.snapshot()) == earlier
    run.skip_to(99)
    assert run.index == 0
    run.skip_to(len(began) - 1)
    assert run.stage == "free"


def test_every_square_beside_a_mobbed_friend_solves_the_position():
    run = Run(LESSONS["ganging-up"])
    run.skip_to(3)
    beside = [
        square for square in run.battle.decision.squares("run") if distance(square, (4, 3)) == 1
    ]
    assert len(beside) == 4
    for square in beside:
        run.retry()
        run.play(Command("run", square=square))
        while run.playing:
            run.play(run.automatic() or PASS)
        assert run.stage == "won", square


@pytest.mark.parametrize("name", GUIDED)
def test_a_lessons_last_position_turns_on_its_rule(name):
    run = Run(LESSONS[name])
    run.skip_to(len(run.lesson.steps) - 1)
    best, *others = (sum(islice(trials(run, plan), 20)) for plan in run.step.plans)
    assert all(other <= best - 3 for other in others)


def test_a_plan_is_weighed_with_the_blow_on_which_the_shield_was_spent():
    runs = [
        attempt("shields", seed, LESSONS["shields"].steps[-1].plans[0].orders) for seed in range(9)
    ]
    run = next(run for run in runs if sum(isinstance(e, Damaged) for e in run.events) == 1)
    assert odds_of(run).odds[0][1] == 1


@pytest.mark.parametrize("name", PUZZLES)
def test_only_the_solution_of_a_puzzle_has_good_odds(name):
    run = Run(LESSONS[name])
    best, *others = (sum(islice(trials(run, plan), 60)) / 60 for plan in run.step.plans)
    assert best >= 0.65 and max(others) <= min(0.5, best - 0.3)
    assert not run.step.dice and not run.lesson.scenario.dice


def attempt(name, seed, orders):
    run = Run(LESSONS[name], seed)
    run.skip_to(len(run.lesson.steps) - 1)
    while run.playing:
        run.play(run.automatic() or first_obeyed(orders, run.battle.decision) or PASS)
    return run


def odds_of(run):
    trials = PlanOdds(run)
    for _ in range(40):
        trials.try_each()
    return trials


@pytest.mark.parametrize(
    ("place", "stage", "words"),
    [(0, "won", "earned"), (0, "lost", "unkind dice"), (1, "won", "lucky"), (1, "lost", "better")],
)
def test_the_verdict_on_a_puzzle_tells_judgement_from_luck(place, stage, words):
    name = "the-ogre-on-the-hill"
    plan = LESSONS[name].steps[0].plans[place]
    runs = (attempt(name, seed, plan.orders) for seed in range(40))
    trials = odds_of(next(run for run in runs if run.stage == stage))
    assert trials.idea is plan and words in trials.verdict


def test_the_odds_told_are_those_of_what_was_played_and_not_of_the_nearest_plan():
    solution = LESSONS["the-courier"].steps[0].plans[0]
    trials = odds_of(attempt("the-courier", 0, solution.orders[:1]))
    assert trials.idea is solution and trials.odds[0][1] == 0 and not trials.good_enough


def test_a_turn_passed_because_the_work_was_done_does_not_count_against_the_plan():
    solution = LESSONS["the-horse-thief"].steps[0].plans[0]
    (_, own), (_, best), *_ = odds_of(attempt("the-horse-thief", 0, solution.orders)).odds
    assert own == best
