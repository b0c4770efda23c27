"""The battlefield on screen: camera, ground, miniatures, overlays, picking and animation.

    board = BoardWidget(scenario)                        # opens with the whole map in view
    playback = Playback(scenario, battle.opening, side)  # only where things should move
    playback.add(battle.frames, battle.snapshot())       # now, and after every battle.apply

    def frame(self, ui: Ui) -> None:
        playback.update(ui)                              # speed and sound come from the app
        pointer = board.interact(ui, rect)               # pans, zooms, and says what is pointed at
        if pointer.clicked and playback.busy:
            playback.skip()
        marks = Marks(
            ranges=[Range(decision.destinations("move"), "move")],
            route=Route(squares, label="25'", risks=[Risk(square, "Free attack")]),
            tags={foe: TargetTag(0.45, fells=0.2)},
            rings=[Ring(actor, "active"), Ring(foe, "target")],
        )
        board.draw(ui, rect, battle.view(side), marks, playback)

Camera    It frames the action itself: `attend(square, *targets)` for a decision, and whatever the
          playback shows. It yields to a pan until `release()`, and to a zoom or `fit()` until
          `close_in(square)`. `follow(square)` pans to what the player has asked to see.
Board     `fit(rect)` or `fit(rect, area)`, `zoom(steps)`;
          `centre_of(square)` and `rect_of(square)` in logical units. Set `survey` for the ground
          as the rules see it, and `deploying` to show deployment areas. `message` tells of a map
          whose artwork could not be drawn. `scenario` may be replaced; the camera stays put.
          A diagram need not call `interact`. Lay panels out after the board, to lie over it.
Pointer   BoardPointer names figures by entity id, and 0 is nobody.
Marks     Plain data, made afresh each frame: see marks.py. layout.py places them in a square.
Playback  While it is `busy` the board draws `playback.view` in place of the view given, and the
          HUD should read that too. `played` holds the events shown so far, less the secret ones;
          `take()` gives those not yet taken. `show(snapshot)` jumps (undo, seeking). `side` is the
          viewing side, and may be changed. `speed`, if set, overrides the setting.
Pictures  `look_of(figure, view)` for `miniature` and `portrait`; `picture(scenario, size)`.
"""

from game.ui.board.animation.playback import Playback
from game.ui.board.looks import livery_of, look_of
from game.ui.board.marks import (
    Aim,
    Badge,
    Callout,
    Ghost,
    Marks,
    Range,
    Ring,
    Risk,
    Route,
    TargetTag,
)
from game.ui.board.preview import picture
from game.ui.board.widget import BoardPointer, BoardWidget

__all__ = [
    "Aim",
    "Badge",
    "BoardPointer",
    "BoardWidget",
    "Callout",
    "Ghost",
    "Marks",
    "Playback",
    "Range",
    "Ring",
    "Risk",
    "Route",
    "TargetTag",
    "livery_of",
    "look_of",
    "picture",
]
