"""`generate`, and the points that `check` and `list` give."""

from pathlib import Path

from game.files.content.tables import content_folder


def test_it_writes_a_battle_that_checks_clean_and_a_seed_repeats(run):
    made = run("generate one --seed 5 --points 150 --json").json
    assert made["path"] == str(Path("one/battle.toml")) and made["layout"] and made["objective"]
    checked = run("check one --json").json
    for side, points in made["points"].items():
        assert sum(u["points"] for u in checked["units"] if u["side"] == side) == points <= 150
    assert not checked["warnings"]
    assert "shieldbreak play" in run("generate two --seed 5 --points 150").out
    for path in Path("one").iterdir():
        assert path.read_bytes() == Path("two", path.name).read_bytes()


def test_it_overwrites_nothing_and_writes_nothing_for_a_bad_request(run):
    Path("battle.tmx").write_bytes(b"mine")
    for line, words in (
        ("generate .", "never overwritten"),
        ("generate new --points 0", "choose from 10 to 3000"),
        ("generate new --twist ambsh", "did you mean 'ambush'"),
        ("generate battle.tmx", "cannot be written"),
    ):
        ran = run(line)
        assert ran.code == 2 and words in ran.err and not ran.out
    assert {path.name for path in Path().glob("[bn]*")} == {"battle.tmx"}
    assert Path("battle.tmx").read_bytes() == b"mine"


def test_the_list_prices_a_players_own_creature_as_check_does_the_games(run):
    content_folder().mkdir(parents=True)
    (content_folder() / "mine.toml").write_text(
        '[creature.big_orc]\nlike = "orc"\nlevel = 3', "utf-8"
    )
    listed = {row["id"]: row["points"] for row in run("list creatures --json").json}
    assert (
        listed["big_orc"]
        > listed["orc"]
        == run("check duel.toml --json").json["units"][1]["points"]
    )
