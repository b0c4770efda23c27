"""`quiz`, as text, as JSON and as a sheet."""

import re


def test_a_seed_repeats_and_the_rules_can_be_chosen(run):
    line = "quiz -n 4 --seed 7 --rule charge --rule Ganging_Up --json"
    questions = run(line).json
    assert questions == run(line).json != run(line.replace("7", "8")).json
    assert sorted(each["rules"][0] for each in questions) == ["charge"] * 2 + ["ganging-up"] * 2


def test_an_answer_has_the_type_of_its_question(run):
    (number,), (choice,) = (run(f"quiz -n 1 --rule {r} --json").json for r in ("to-hit", "lance"))
    assert type(number["answer"]) is int and number["working"][-1].endswith(str(number["answer"]))
    assert choice["answer"] in choice["choices"] and choice["answer"] in choice["question"]
    assert run("quiz -n 1 --rule melee --json").json[0]["answer"] == ["Melee"]


def test_the_sheet_has_a_diagram_for_each_question_and_the_key_after_them(run, tmp_path):
    questions = run("quiz -n 3 --seed 2 --rule to-hit --json --html sheet.html").json
    asked, key = (tmp_path / "sheet.html").read_text(encoding="utf-8").split('class="key"')
    assert asked.count("<figure><svg") == 3 and "Needed on the die" not in asked
    assert re.findall(r"<li><b>(\d+)</b>", key) == [str(each["answer"]) for each in questions]


def test_as_text_the_answers_come_last(run):
    asked, answers = run("quiz -n 2 --seed 1 --rule cover").out.split("Answers (seed 1)")
    assert "Question 2" in asked and "Target in cover" in answers


def test_bad_input_is_named(run):
    for line, cause in (
        ("quiz --rule chrage", "charge"),
        ("quiz --rule poison", "has no drills"),
        ("quiz --html nowhere/sheet.html", "folder is not there"),
        ("quiz -n 0", "-n"),
    ):
        ran = run(line)
        assert (ran.code, ran.out, cause in ran.err) == (2, "", True)
