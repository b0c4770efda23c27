"""The README's commands run, and the manual's links lead somewhere."""

import re
import shlex
from functools import cache
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
README = (ROOT / "README.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("line", re.findall(r"^\./run ((?:play|odds|simulate) .*)$", README, re.M))
def test_the_readmes_examples_run(run, line):
    words = shlex.split(line)
    # Fewer battles, and no window.
    words += {"play": ["--screenshot", "first.png"], "simulate": ["-n", "1"]}.get(words[0], [])
    ran = run("", *words)
    assert (ran.code, "cannot" in ran.out) == (0, False)


@cache
def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8").lower(), re.M)
    return {re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))])
def test_links_between_pages_lead_somewhere(page):
    links = re.findall(
        r"\]\(([\w./-]+\.(?:md|png|gif)|LICENSE)[)#]", page.read_text(encoding="utf-8")
    )
    assert [link for link in links if not (page.parent / link).is_file()] == []
    for name, anchor in re.findall(r"\]\(([\w./-]+\.md)?#([\w-]+)\)", page.read_text("utf-8")):
        assert anchor in anchors(page.parent / name if name else page)
