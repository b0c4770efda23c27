"""Installs the game from a wheel and from a git URL, outside the checkout, and tries each.

    ./run uv run tools/check_install.py

The wheel is built from the working tree, and the git URL gives the last commit. That one is
installed with the oldest version of each dependency that pyproject.toml allows.
"""

import json
import os
import shutil
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
UV = os.environ.get("UV") or shutil.which("uv") or "uv"
_LEADS_TO_THE_CHECKOUT = ("PYTHONPATH", "VIRTUAL_ENV", "UV_PROJECT")


def environment(folder: Path) -> dict[str, str]:
    env = {name: value for name, value in os.environ.items() if name not in _LEADS_TO_THE_CHECKOUT}
    return env | {"SHIELDBREAK_HOME": str(folder / "home"), "PYTHONUTF8": "1"}


def run(folder: Path, *command: object) -> str:
    words, env = [str(word) for word in command], environment(folder)
    done = subprocess.run(words, cwd=folder, env=env, capture_output=True, encoding="utf-8")
    require(done.returncode == 0, f"{' '.join(words)} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def require(holds: object, otherwise: str) -> None:
    if not holds:
        sys.exit(otherwise)


def check(source: str, folder: Path, pictures: int | None, *options: object) -> None:
    """`pictures` is how many of the battles to draw, or None for all. `options` are uv's."""
    folder.mkdir()
    scripts = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
    run(folder, UV, "venv", "--python", sys.executable, "env")
    run(folder, UV, "pip", "install", "--python", "env", source, *options)
    find = "from game.files.paths import MAPS; print(MAPS.parent)"
    data = Path(run(folder, scripts / "python", "-c", find).strip())
    require(data.is_relative_to(folder), f"the installed game reads its data from {data}")
    shipped = run(ROOT, "git", "ls-tree", "-rz", "--name-only", "HEAD", "assets", "maps")
    names = [name for name in shipped.split("\0") if (ROOT / name).is_file()]
    missing = [name for name in names if not (data / name).is_file()]
    require(not missing, f"these were not installed: {', '.join(missing)}")
    tried = try_commands(scripts / "shieldbreak", folder, pictures)
    print(f"From {folder.name}: {len(names)} data files, {tried}.")


def try_commands(program: Path, folder: Path, pictures: int | None) -> str:
    """Runs the commands that need no window, in that folder, and says what they found."""

    def game(*arguments: object) -> str:
        return run(folder, program, *arguments)

    require(game("--version").startswith("shieldbreak "), "--version does not name the game")
    for command in ("play", "learn", "replay", "list", "check", "odds", "simulate", "new"):
        game(command, "--help")
    lists = {
        what: json.loads(game("list", what, "--json"))
        for what in ("battles", "lessons", "rules", "creatures")
    }
    require(all(lists.values()), "a list is empty")
    fought = game("simulate", "ford", "-n", 2, "--jobs", 2, "--save", "last.json", "--json")
    require(json.loads(fought)["battles"] == 2, "simulate did not fight two battles")
    game("replay", "last.json", "--verify")
    game("learn", "--verify")
    game("new", "mine")
    battles = [battle["id"] for battle in lists["battles"][:pictures]]
    for battle in [*battles, "mine/mine.toml"]:
        game("play", battle, "--size", "1024x640", "--screenshot", "shot.png")
        picture = (folder / "shot.png").read_bytes()
        drawn = struct.unpack(">II", picture[16:24]) == (1024, 640) and len(picture) > 50_000
        require(drawn, f"the screenshot of {battle} is blank, or of another size")
    counts = ", ".join(f"{len(found)} {what}" for what, found in lists.items())
    return f"{counts}; {len(battles) + 1} drawn"


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name).resolve()
        run(ROOT, UV, "build", "--wheel", "--out-dir", scratch)
        check(str(next(scratch.glob("*.whl"))), scratch / "wheel", None)
        oldest = ("--resolution", "lowest-direct", "-r", ROOT / "pyproject.toml")
        commit = run(ROOT, "git", "rev-parse", "HEAD").strip()
        check(f"git+{ROOT.as_uri()}@{commit}", scratch / "git", 1, *oldest)


if __name__ == "__main__":
    main()
