"""The shipped course, played with no window."""

import re
from collections import Counter
from itertools import islice

import pytest
from msgspec.structs import replace

from game.ai.levels import player_for
from game.core.commands import PASS
from game.core.dice import Stream
from game.core.events import Checked
from game.teaching.lessons.commands import first_obeyed
from game.teaching.lessons.course import all_lessons, shipped_lessons
from game.teaching.lessons.facts import preview_of, refusal_of
from game.teaching.lessons.goals import applied, modifiers_of
from game.teaching.lessons.run import Run
from game.teaching.lessons.trials import PlanOdds, trials, verify
from game.teaching.rulebook import page
from game.teaching.wording import plain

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
                preview = decision.preview(command)
                found |= {decision.rule, decision.action(command.action).rule}
                found |= {
                    "terrain"
                    for at in preview.route
                    if battle.view().board.terrain_at(at) != "open"
                }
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
        return {"strike-order"} if battle.world.phase == "melee" else set()
    if fact.kind == "can":
        refusal = refusal_of(fact.orders[0], battle)
        return {refusal.rule} if refusal else set()
    previews = [preview_of(order, battle) for order in fact.orders]
    return {each.rule for p in previews for blow in p.forecasts for each in modifiers_of(blow)}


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


def test_the_course_teaches_every_rule_of_the_source_texts_before_the_puzzles():
    taught = {rule for name in GUIDED for rule in LESSONS[name].rules}
    assert set(FROM_THE_SOURCE.split()) <= taught
    assert len(PUZZLES) >= 6 and [lesson.id for lesson in all_lessons()] == GUIDED + PUZZLES
    assert all(
        LESSONS[name].recap and any(s.choices for s in LESSONS[name].steps) for name in GUIDED
    )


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
        while run.stage != "finished":
            if run.stage == "question" and run.right == "No":
                refusal = refusal_of(run.step.answer[0].fact.orders[0], run.battle)
                reasons.setdefault(name, []).append(refusal.rule)
            run.solve_one()
    assert reasons == {
        "first-steps": ["move"],
        "six-phases": ["action-economy"],
        "breaking-away": ["fighting-withdrawal"],
        "charge": ["charge", "charge", "straight-charge"],
        "bows": ["missiles-in-melee"],
        "magic": ["casting", "casting"],
        "in-the-saddle": ["mounted"],
        "unhorsed": ["dismount-attack"],
        "morale": ["rally"],
    }


def test_the_numbers_in_the_text_come_from_the_engine():
    run = Run(LESSONS["the-blow"])
    assert "Aldric's base is 19. The orc, in leather, has AC 7." in plain(run.say)
    assert (run.right, plain(run.why)[:16]) == ("12", "19 less 7 is 12.")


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
        while run.stage != "finished":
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
    assert run.stage == "off-script" and run.battle.snapshot() != before
    run.retry()
    assert run.stage == "scripted" and run.battle.snapshot() == before


@pytest.mark.parametrize("name", PUZZLES)
def test_only_the_solution_of_a_puzzle_has_good_odds(name):
    run = Run(LESSONS[name])
    best, *others = (sum(islice(trials(run, plan), 60)) / 60 for plan in run.step.plans)
    assert best >= 0.65 and max(others) <= min(0.5, best - 0.3)
    assert not run.step.dice and not run.lesson.scenario.dice


def attempt(name, seed, orders):
    run = Run(LESSONS[name], seed)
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
