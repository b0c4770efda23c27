"""The battle screen.

    open_battle(app, scenario, {"blue": "human", "red": "normal"})
    app.push(BattleScene(Battle(scenario, seed, film=True), players, coach=lesson))

Panels that other screens use
    log.LogPanel        `show(events, view)` when they change; `draw(ui, rect)` gives a clicked Line
    card.Card           `Card(figure, view).draw(ui, rect)`; `height` shows all of it
    forecast, sheet     `rows = preview_rows(preview, view)`, or `explanation_rows`, `refusal_rows`;
                        then `sheet_height(ui, rows, width)` and `draw_sheet(ui, rect, rows)`
    track               `round_title`, `phase_track`, and `Lineup(view.order(), view).draw(...)`

A coach (see coach.py, and inherit from Coach for the defaults)
    panel      draws in space that it cuts from the board's        mark     adds Marks to the board
    holding    stops all commands while it talks or asks           veiled   hides odds and order
    stops      forces a stop that the pace would skip              answer   plays for any side
    applied    hears of each command and its events                undone   hears of an undo
    highlight  points out a button                                 ended    replaces the ending
With a coach nothing is saved, no rule cards are shown, and the game rolls the dice. It may read
`scene.battle`, `scene.board` and `scene.busy`, and call `scene.play(command)`.
"""

from game.ui.screens.battle.coach import Coach
from game.ui.screens.battle.scene import BattleScene, open_battle

__all__ = ["BattleScene", "Coach", "open_battle"]
