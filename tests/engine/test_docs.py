"""The engine's pages of the docs, followed to the letter."""

import re
import shutil
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def code_in(page):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(r"```\w+\n(.*?)```", text, re.DOTALL)


def test_the_loop_in_the_architecture_page_plays_a_battle(capsys):
    exec(code_in("architecture.md")[0], {})
    assert capsys.readouterr().out.strip() in ("blue", "red", "a draw")


POISON = (
    "game/rules/monsters/poison.py",
    "assets/rulebook/poison.toml",
    "tests/rules/test_poison.py",
)


def test_the_manuals_house_rule_is_the_games_own():
    shipped = [(ROOT / name).read_text(encoding="utf-8") for name in POISON]
    assert code_in("house-rules.md")[:3] == shipped


def test_a_house_rule_takes_a_module_a_line_a_page_and_a_test(tmp_path):
    def renamed(text):
        for old, new in (("Poison", "Venom"), ("poison", "venom")):
            text = text.replace(old, new)
        return text.replace('hazard = "venom"', 'hazard = "poison"')

    for name in ("game", "assets", "maps", "tools", "docs", "tests/rules", "tests/teaching"):
        shutil.copytree(ROOT / name, tmp_path / name)
    for name in ("pyproject.toml", "tests/conftest.py"):
        shutil.copy(ROOT / name, tmp_path / name)
    for name, code in zip(POISON, code_in("house-rules.md"), strict=False):
        (tmp_path / renamed(name)).write_text(renamed(code), encoding="utf-8")
    book = tmp_path / "game/rules/book.py"
    listed = book.read_text(encoding="utf-8").replace(
        "    Poison(),", "    Poison(),\n    Venom(),"
    )
    imported = "from game.rules.monsters.venom import Venom\nRULES:"
    book.write_text(listed.replace("RULES:", imported), encoding="utf-8")

    def run(*arguments):
        done = subprocess.run([sys.executable, *arguments], cwd=tmp_path, capture_output=True)
        assert done.returncode == 0, done.stdout + done.stderr

    run("-m", "tools.make_rules_doc")
    assert "succumbs to venom" in (tmp_path / "docs/rules.md").read_text(encoding="utf-8")
    run("-m", "pytest", renamed(POISON[2]), "tests/rules/test_book.py")


@pytest.mark.skipif(sys.platform == "win32", reason="wine 8 cannot load grimp")
def test_the_modules_of_the_rules_make_no_ring():
    import grimp

    graph = grimp.build_graph("game", cache_dir=None)
    rules = graph.find_descendants("game.rules")
    TopologicalSorter({m: graph.find_modules_directly_imported_by(m) for m in rules}).prepare()
    assert "game.rules.monsters.poison" in rules
