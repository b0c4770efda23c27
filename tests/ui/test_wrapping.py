"""Where lines break."""

from game.ui.toolkit import fonts
from game.ui.toolkit.wrapping import wrap
from game.ui.window import start_video


def test_a_name_is_not_parted_from_its_number():
    start_video()
    room = fonts.width("Shoot: Crossbowman", "body", 16) + 2
    lines = wrap("Shoot: Crossbowman 3", "body", 16, room)
    assert [line[0].text for line in lines] == ["Shoot:", "Crossbowman 3"]
