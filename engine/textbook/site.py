"""The Textbook examples as cards; and a static site, with a deck for each example and idea."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby
from urllib.parse import quote

from ..lessons.ideas import IDEAS
from ..render.page import deck
from ..render.page.html import div, escape, page_head, tag
from ..wording import Voice
from .examples import Example, Value, compared, examples

INDEX = "index.html"

# Given its text as HTML, the link to the step of a value; for None, to the example's beginning.
Link = Callable[[str, Value | None], str]


def site_files(say: Voice) -> Iterator[tuple[str, str]]:
    """Each file's name and text. They lie in one folder, and refer to nothing outside it."""
    links = ""
    for key, idea in IDEAS.items():
        name, title = f"idea-{key}.html", say(f"idea.{key}")
        yield name, "".join(deck.to_deck(title, idea().steps(say), say, INDEX))
        links += tag("li", "", tag("a", "", escape(title), href=name))
    heading = escape(say("textbook.ideas"))
    contents = tag("a", "", heading, href="#ideas")
    body = tag("h2", "", heading, id="ideas") + tag("ol", "", links)
    books = dict.fromkeys(example.book for example in examples())
    for book in sorted(books, key=lambda book: book == "others"):
        cards, heading = "", escape(say(f"textbook.{book}"))
        for n, example in enumerate((e for e in examples() if e.book == book), 1):
            name = f"{book}-{n:02}.html"
            cards += card(example, say, partial(_link, example, name))
            told = example.told(example.title, say)
            title = f"{say(f'textbook.{book}')} · {example.section[say.language]} · {told}"
            voice = replace(say, book=example.settings.book)
            yield name, "".join(deck.to_deck(title, example.lesson.steps(voice), voice, INDEX))
        contents += tag("a", "", heading, href=f"#{book}")
        body += tag("h2", "", heading, id=book) + div("ss-examples", cards)
    title = say("export.site-title")
    top = tag("h1", "", escape(title)) + div("ss-note", escape(say("export.site-about")))
    foot = div("ss-note ss-aside", escape(say("textbook.no-printed")))
    page = div("ss-index", top + tag("nav", "", contents) + body + foot)
    yield (
        INDEX,
        page_head(title, deck.styles(), say) + tag("body", deck.CLASSES, page) + "</html>\n",
    )


def _link(example: Example, file: str, inner: str, value: Value | None) -> str:
    if value is None:
        return tag("a", "ss-button", inner, href=file)
    if value.page not in (None, example.page):
        return inner
    return tag("a", "", inner, href=f"{file}#{quote(value.at)}")


def card(example: Example, say: Voice, link: Link) -> str:
    """What the book prints, beside what is computed."""
    name = div("ss-soft", escape(example.section[say.language]))
    name += tag("b", "", escape(example.told(example.title, say)))
    header = tag("header", "", div("", name) + link(escape(say("textbook.open")), None))
    if example.about:
        header += div("ss-note ss-aside", escape(example.told(example.about, say)))
    heads = ("", say("textbook.printed"), say("textbook.computed"), "")
    head = tag("tr", "", "".join(tag("th", "", escape(text)) for text in heads))
    rows = ""
    for note, values in groupby(example.values, lambda value: value.note):
        rows += "".join(_row(example, value, say, link) for value in values)
        if note:
            rows += tag("tr", "", tag("td", "ss-why", escape(example.told(note, say)), colspan=4))
    table = tag("table", "", tag("thead", "", head) + tag("tbody", "", rows))
    return div("ss-example", header + div("ss-grid ss-compact", table))


def _row(example: Example, value: Value, say: Voice, link: Link) -> str:
    found = compared(example, value, say)
    printed = say("textbook.figure") if value.what.endswith("tree") else value.printed
    cells = (
        link(escape(found.label), value),
        escape(printed if value.printed else "—"),
        escape(found.computed),
        "✓" if found.agrees else "≠" if value.printed else "",
    )
    differs = bool(value.printed) and not found.agrees
    return tag("tr", "ss-lit" if differs else "", "".join(tag("td", "", cell) for cell in cells))
