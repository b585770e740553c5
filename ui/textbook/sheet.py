"""The formula sheet: a press on a line opens the step that it comes from."""

from functools import partial

from engine.render import handout
from engine.render.page.html import escape, tag
from engine.textbook.sheet import SHEET, FormulaSheet

from ..screen.screen import Body, Screen
from ..screen.slots import Download
from ..stage.stage import stage_of, title
from .opening import elsewhere


def formula_sheet(screen: Screen, bar: str) -> Body:
    say, sheet = screen.say, FormulaSheet(screen.state.setup.settings)
    slide = sheet.step(SHEET, say)
    screen.on("go", partial(elsewhere, screen.state))
    page = partial(handout.file, "html", "SplitSteps", [slide], say)
    printable = screen.slots.add(Download(say("sheet.print"), "formulas.html", page))
    hint = tag("span", "ss-soft", escape(say("sheet.hint")))
    lines = tag("section", "ss-card ss-sheet", stage_of(screen).blocks(slide.right[0].blocks))
    html = title(slide.headline, hint + printable) + lines
    return Body(html, None, bar, lesson=sheet, slide=slide, title=slide.headline)
