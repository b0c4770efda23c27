"""The reference sheet."""

from xml.etree import ElementTree

from game.files.content.tables import shipped_content
from game.teaching.reference import reference_sheet
from game.teaching.rulebook import pages
from game.teaching.tables import table

SHEET = reference_sheet()
BODY = ElementTree.fromstring(SHEET[SHEET.index("<body>") : SHEET.index("</html>")])


def words(element):
    return "".join(element.itertext())


def test_it_gives_the_rules_of_the_source_texts_in_the_rulebooks_words():
    given = {rule.get("id"): words(rule) for rule in BODY.iter("p")}
    for page in pages():
        if any(each.origin == "source" for each in page.statements) and page.id != "melee":
            opening = "".join(word.text for word in page.statements[0].words)
            assert page.summary in given[page.id] or opening in given[page.id]
    phases = [words(heading) for heading in BODY.iter("h3")]
    assert phases == [
        "1. Surprise",
        "2. Magic",
        "3. Missile",
        "4. Melee",
        "5. Morale",
        "6. Movement",
    ]


def test_its_tables_are_those_that_battles_use():
    rows = {tuple(map(words, row)) for row in BODY.iter("tr")}
    for name in ("armour", "classes", "morale"):
        assert {entry.cells for entry in table(name, shipped_content()).entries} <= rows
    assert ("Pike", "12", "1d8", "Heavy") in {row[:4] for row in rows}


def test_each_of_its_two_pages_keeps_to_about_what_fits_on_letter_paper():
    front, back = BODY.iter("article")
    assert len(words(front)) < 7600 and len(words(back)) < 5400 and len([*back.iter("tr")]) <= 60
