"""How do I use this?"""

import re
from pathlib import Path

from ui.screen.screen import Body, Screen, card
from ui.screen.slots import Markdown
from ui.shell import router

DOCS = Path(__file__).resolve().parents[1] / "docs"
# A sentence that leads to the rest of the manual is for its readers: the app cannot open that.
FURTHER_READING = re.compile(r"(?:[^.。\n|]|\.\w)*\]\([\w.-]+\.md[^)]*\)(?:[^.。\n|]|\.\w)*[.。]?")


def draw(screen: Screen) -> Body:
    view, views = screen.views(("students", "instructors"))
    name = f"{view}.zh.md" if screen.say.language == "zh" else f"{view}.md"
    text = FURTHER_READING.sub("", (DOCS / name).read_text(encoding="utf-8"))
    return Body(card(screen.slots.add(Markdown(text))), None, views)


router.page(__name__)
