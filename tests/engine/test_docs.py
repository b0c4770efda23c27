"""The engine's pages of the docs, followed to the letter."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def code_in(page):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(r"```\w+\n(.*?)```", text, re.DOTALL)


def test_the_loop_in_the_architecture_page_plays_a_battle(capsys):
    exec(code_in("architecture.md")[0], {})
    assert capsys.readouterr().out.strip() in ("blue", "red", "a draw")


def test_a_house_rule_takes_a_module_a_line_a_page_and_a_test(tmp_path):
    for name in ("game", "assets", "maps", "tools", "docs", "tests/rules", "tests/teaching"):
        shutil.copytree(ROOT / name, tmp_path / name)
    for name in ("pyproject.toml", "tests/conftest.py"):
        shutil.copy(ROOT / name, tmp_path / name)
    files = (
        "game/rules/high_ground.py",
        "assets/rulebook/high-ground.toml",
        "tests/rules/test_high_ground.py",
    )
    for name, code in zip(files, code_in("house-rules.md"), strict=True):
        (tmp_path / name).write_text(code, encoding="utf-8")
    book = tmp_path / "game/rules/book.py"
    listed = book.read_text(encoding="utf-8").replace(
        "    BonusAttack(),", "    HighGround(),\n    BonusAttack(),"
    )
    imported = "from game.rules.high_ground import HighGround\nRULES:"
    book.write_text(listed.replace("RULES:", imported), encoding="utf-8")

    def run(*arguments):
        done = subprocess.run([sys.executable, *arguments], cwd=tmp_path, capture_output=True)
        assert done.returncode == 0, done.stdout + done.stderr

    run("-m", "tools.make_rules_doc")
    assert "Striking from above" in (tmp_path / "docs/rules.md").read_text(encoding="utf-8")
    run("-m", "pytest", files[2], "tests/rules/test_book.py", "tests/teaching/test_rulebook.py")
