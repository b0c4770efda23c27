"""`generate`: one generated battle, as files."""

from pathlib import Path

from game.cli.output import show_json, show_text
from game.files.content.tables import player_content
from game.files.writing import write_new
from game.generator import tables
from game.generator.battles import Request, generate
from game.generator.points import totals


def write_battle(folder: Path, request: Request, as_json: bool) -> None:
    seed = request.seed
    made = generate(request, player_content())
    written = write_new({folder / name: data for name, data in made.files().items()})
    scenario, spent = made.scenario, totals(made.scenario)
    twist = tables.twists().get(made.twist)
    if as_json:
        show_json(
            {
                "layout": made.layout,
                "objective": made.objective,
                "path": str(written[0]),
                "band": made.band,
                "twist": made.twist if twist else None,
                "seed": seed,
                "title": scenario.title,
                "points": spent,
                "edge": round(made.edge, 3),
            }
        )
        return
    parts = tables.layouts()[made.layout], tables.objectives()[made.objective], twist
    path = f'"{written[0]}"' if " " in str(written[0]) else written[0]
    show_text(
        f"{scenario.title}, from seed {seed}: " + ", ".join(p.title.lower() for p in parts if p),
        " against ".join(f"{side.name} ({spent[side.id]} points)" for side in scenario.sides),
        "Wrote:",
        *(f"  {each}" for each in written),
        "To fight it:",
        f"  shieldbreak play {path} --ai red=normal",
    )
