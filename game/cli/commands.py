"""Each command's arguments and help.

A command's module is imported only when it runs, so that the menu opens without the engine.
"""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from game.cli.streams import say
from game.files.problems import bad


def _argument(metavar: str, text: str) -> object:
    return Argument(metavar=metavar, help=text, show_default=False)


def _option(metavar: str, text: str) -> object:
    return Option(metavar=metavar, help=text)


def _examples(*lines: str) -> str:
    return "\b\nExamples:\n" + "\n".join(f"  shieldbreak {line}".rstrip() for line in lines)


app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)

BattleName = Annotated[
    str, _argument("BATTLE", "A battle's name, a scenario file, a Tiled map or a saved game.")
]
Levels = Annotated[
    list[str] | None,
    Option(
        "--ai",
        metavar="SIDE=LEVEL",
        help="The computer plays SIDE at LEVEL: random, easy, normal or hard. Once for each side.",
    ),
]
Jobs = Annotated[int, Option("--jobs", "-j", metavar="J", min=1, help="How many processes to use.")]
Json = Annotated[bool, Option("--json", help="Print one JSON value, and nothing else.")]


@app.callback(
    invoke_without_command=True,
    epilog=_examples(
        "",
        "play ford --ai red=normal",
        "learn",
        "simulate ford -n 200 --jobs 2",
        "new goblin-hill",
        "odds --help",
    ),
)
def menu(
    context: typer.Context,
    version: Annotated[bool, Option("--version", help="Print the version and exit.")] = False,
) -> None:
    """Shieldbreak: tactical battles in which every number explains itself.

    With no command, opens the main menu.
    """
    if version:
        from importlib import metadata

        say(f"shieldbreak {metadata.version('shieldbreak')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        from game.cli.windows import open_window

        open_window()


@app.command(
    epilog=_examples(
        "play ford", "play ford --ai red=hard --seed 7", "play ford --screenshot ford.png"
    )
)
def play(
    battle: BattleName,
    ai: Levels = None,
    seed: Annotated[int | None, _option("N", "The same seed gives the same dice.")] = None,
    size: Annotated[str | None, _option("WxH", "The size in pixels, such as 1920x1080.")] = None,
    screenshot: Annotated[
        Path | None, _option("FILE", "Draw the first decision to a PNG and exit. Needs no display.")
    ] = None,
) -> None:
    """Open a battle. Sides without --ai are played by people."""
    from game.cli import windows

    windows.play(battle, ai or [], seed, size, screenshot)


@app.command(epilog=_examples("learn", "learn 3", "learn --verify"))
def learn(
    lesson: Annotated[str | None, _argument("LESSON", "A lesson's number, id or file.")] = None,
    verify: Annotated[
        bool, Option("--verify", help="With no window, check that each solution reaches its goal.")
    ] = False,
) -> None:
    """Open the lessons that teach the rules."""
    from game.cli import learning

    (learning.verify_lessons if verify else learning.learn)(lesson)


@app.command(epilog=_examples("reference", "reference rules.html"))
def reference(
    file: Annotated[Path, Argument(metavar="FILE", help="Where to write it.")] = Path(
        "shieldbreak-reference.html"
    ),
) -> None:
    """Write the rules on two pages to print, as HTML."""
    from game.cli import learning

    learning.write_reference(file)


@app.command(
    epilog=_examples("quiz", "quiz -n 20 --html quiz.html", "quiz --rule charge --rule lance")
)
def quiz(
    number: Annotated[
        int, Option("-n", metavar="N", min=1, max=2000, help="How many questions.")
    ] = 10,
    seed: Annotated[int | None, _option("S", "The same seed gives the same questions.")] = None,
    rule: Annotated[
        list[str] | None, Option(metavar="ID", help="Ask about this rule. Once for each.")
    ] = None,
    html: Annotated[
        Path | None, _option("FILE", "Write a sheet to print, with diagrams and an answer key.")
    ] = None,
    json: Json = False,
) -> None:
    """Make up questions on the rules, with the engine's answers."""
    from game.cli.quizzing import show_quiz

    show_quiz(number, seed, rule or [], html, json)


@app.command(
    epilog=_examples("campaign", "campaign marches.toml", "campaign --simulate 100 --jobs 2")
)
def campaign(
    file: Annotated[
        Path | None, _argument("FILE", "A campaign's file, or a saved campaign.")
    ] = None,
    simulate: Annotated[
        int | None,
        Option(metavar="N", min=1, help="With no window, the computer plays N whole campaigns."),
    ] = None,
    ai: Annotated[
        str, _option("LEVEL", "Who plays the warband then: random, easy, normal or hard.")
    ] = "normal",
    difficulty: Annotated[str, _option("NAME", "And at gentle, standard or harsh.")] = "standard",
    seed: Annotated[int, _option("S", "The same seed gives the same result.")] = 0,
    jobs: Jobs = 1,
    json: Json = False,
) -> None:
    """Lead a lasting warband through a campaign."""
    from game.cli import campaigning

    if simulate:
        campaigning.simulate(file, simulate, ai, difficulty, seed, jobs, json)
    elif (ai, difficulty, seed, jobs, json) != ("normal", "standard", 0, 1, False):
        raise bad("", "", "those options are for a simulation: add --simulate N")
    else:
        campaigning.open_campaign(file)


@app.command(epilog=_examples("replay last.json", "replay last.json --verify"))
def replay(
    file: Annotated[str, _argument("FILE", "A saved game.")],
    verify: Annotated[
        bool, Option("--verify", help="With no window, check that it ends in the saved state.")
    ] = False,
) -> None:
    """Watch a saved game from its start."""
    from game.cli import replaying

    (replaying.verify_save if verify else replaying.watch)(file)


@app.command(epilog=_examples("review last.json", "review last.json --json"))
def review(save: Annotated[str, _argument("SAVE", "A saved game.")], json: Json = False) -> None:
    """Say how a battle's chances went, how much was luck, and what could have been better."""
    from game.cli.reviewing import show_review

    show_review(save, json)


@app.command("list", epilog=_examples("list battles", "list rules --json"))
def list_(
    what: Annotated[
        str, _argument("WHAT", "battles, lessons, rules, creatures, spells, weapons or saves.")
    ],
    json: Json = False,
) -> None:
    """List the battles, lessons, rules, creatures, spells, weapons or saves."""
    from game.cli.listing import show_list

    show_list(what, json)


@app.command(epilog=_examples("check ford", "check goblin-hill/goblin-hill.tmx --json"))
def check(
    file: Annotated[
        str, _argument("FILE", "A scenario, Tiled map, campaign, saved game or battle's name.")
    ],
    json: Json = False,
) -> None:
    """Say what a map or scenario holds, or every problem in it."""
    from game.cli.checking import show_check

    show_check(file, json)


@app.command(epilog=_examples("odds duel.toml Aldric Mog", "odds duel.toml Aldric Mog --as charge"))
def odds(
    battle: BattleName,
    attacker: Annotated[str, _argument("ATTACKER", "A figure's name.")],
    target: Annotated[str, _argument("TARGET", "A figure's name.")],
    how: Annotated[
        str, Option("--as", metavar="HOW", help="melee (lunging if need be), missile or charge.")
    ] = "melee",
    seed: Annotated[int | None, _option("N", "For the DEX and hit points that are rolled.")] = None,
    json: Json = False,
) -> None:
    """Explain one attack from a battle's opening position."""
    from game.cli.explaining import show_odds

    show_odds(battle, attacker, target, how, seed, json)


@app.command(
    epilog=_examples(
        "simulate ford -n 200 --jobs 2",
        "simulate ford --ai red=easy --without charge",
        "simulate ford -n 1 --seed 7 --log ford.jsonl --save last.json",
    )
)
def simulate(
    battle: BattleName,
    number: Annotated[
        int, Option("-n", metavar="N", min=1, help="How many battles to fight.")
    ] = 100,
    seed: Annotated[int, _option("S", "The same seed gives the same result.")] = 0,
    ai: Levels = None,
    jobs: Jobs = 1,
    without: Annotated[
        str | None, _option("RULE", "Fight each again without this rule, and compare.")
    ] = None,
    log: Annotated[Path | None, _option("FILE", "Write every event as a line of JSON.")] = None,
    save: Annotated[Path | None, _option("FILE", "Keep the last battle as a saved game.")] = None,
    json: Json = False,
) -> None:
    """Have the computer fight a battle many times, and see who wins.

    Sides without --ai play at the normal level. Ctrl-C stops, and reports the battles so far.
    """
    from game.cli.simulating import show_simulation

    show_simulation(battle, number, seed, ai or [], jobs, without, log, save, json)


@app.command(
    epilog=_examples(
        "new goblin-hill",
        "new cellar --image cellar.png --square 70",
        "new tomb --image tomb.dd2vtt",
    )
)
def new(
    folder: Annotated[Path, _argument("FOLDER", "Where to write the files.")],
    image: Annotated[
        Path | None, _option("FILE", "A picture of a battle map, or a Universal VTT map.")
    ] = None,
    square: Annotated[
        float | None, _option("PIXELS", "The size of one square in that picture.")
    ] = None,
) -> None:
    """Write a map, a scenario and a Tiled project to start from."""
    from game.cli.output import show_text
    from game.files.scenarios.starter import write_starter

    written = write_starter(folder, image, square)
    scenario = f'"{written[0]}"' if " " in str(written[0]) else written[0]
    show_text(
        "Wrote:",
        *(f"  {path}" for path in written),
        "Open the .tiled-project file in Tiled 1.9 or later, paint, and place the units. Then:",
        f"  shieldbreak check {scenario}",
        f"  shieldbreak play {scenario}",
    )


@app.command(
    epilog=_examples("generate tonight", "generate tonight --seed 7 --points 400 --layout ford")
)
def generate(
    folder: Annotated[Path, _argument("FOLDER", "Where to write the files.")],
    seed: Annotated[int | None, _option("N", "The same seed gives the same battle.")] = None,
    points: Annotated[
        int | None,
        _option("P", "Points a side; a veteran costs about 20. [default: a medium battle's]"),
    ] = None,
    layout: Annotated[str, _option("ID", "The ground, such as ford.")] = "",
    objective: Annotated[str, _option("ID", "Such as rout or hold.")] = "",
    band: Annotated[str, _option("ID", "The foe, such as goblins.")] = "",
    twist: Annotated[str, _option("ID", "Such as ambush, or none.")] = "",
    json: Json = False,
) -> None:
    """Write a new battle at even points as a Tiled map and a scenario."""
    from game.cli.generating import write_battle
    from game.generator.battles import Request
    from game.generator.quick import Choices, new_seed

    usual = Choices(new_seed()).request
    request = Request(
        seed=usual.seed if seed is None else seed,
        points=usual.points if points is None else points,
        layout=layout,
        objective=objective,
        band=band,
        twist=twist,
    )
    write_battle(folder, request, json)
