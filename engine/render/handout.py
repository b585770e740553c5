"""Some steps, or a tree, as a file in any of the formats."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ..lessons.labels import long_labels
from ..lessons.scene import Scene
from ..lessons.tree_views import whole_tree
from ..steps.blocks import Slide
from ..steps.lesson import Lesson, ListedLesson
from ..tables.table import Table
from ..trees.tree import Tree
from ..wording import InputError, Voice
from .layout.tree_layout import lay_out_all
from .page.deck import to_deck
from .page.html import Writer, escape, legend, page_head, stylesheet, tag
from .paper.latex import to_latex
from .paper.markdown import to_markdown
from .paper.text import to_text
from .paper.weka import as_weka
from .pictures.dot import to_dot
from .pictures.sized import draws_chinese
from .pictures.svg import tree_drawing
from .printable import one_line, printable

# The formats that hold steps, and how their files' names end.
DOCUMENTS = {"text": "txt", "markdown": "md", "latex": "tex", "html": "html", "docx": "docx"}
DOCUMENTS |= {"pptx": "pptx", "deck": "html"}
OFFICE, PROJECTED = ("docx", "pptx"), ("pptx", "deck")
MOST_STEPS, MOST_OFFICE_STEPS = 2_000, 500
MOST_SVG_NODES = 5_000

Tables = Iterable[Table | None]


class Excerpt(ListedLesson):
    """Some steps of another lesson."""

    def __init__(self, whole: Lesson, names: list[str]) -> None:
        super().__init__(names)
        self.whole = whole

    def step(self, name: str, say: Voice) -> Slide:
        return self.whole.step(name, say)


def check_length(steps: int, format_: str = "html") -> None:
    if steps > (MOST_OFFICE_STEPS if format_ in OFFICE else MOST_STEPS):
        limits = {"office": MOST_OFFICE_STEPS, "most": f"{MOST_STEPS:,}"}
        raise InputError("export.too-many-steps", n=f"{steps:,}", **limits)


def notices(format_: str, say: Voice) -> list[str]:
    lacks_font = format_ == "docx" and say.language == "zh" and not draws_chinese()
    return [say("export.no-font")] * lacks_font


def document(
    format_: str, title: str, steps: Iterable[Slide], say: Voice, tables: Tables = ()
) -> Iterator[str] | bytes:
    """These steps in any of `DOCUMENTS`: text as it is written, or a whole file of Office's.

    A deck, which is for a screen, shortens the long labels of their `tables`.
    """
    match format_:
        case "docx":
            from .office.word import Section, to_docx  # the Office libraries are slow to load

            return to_docx([Section(title, steps)], say)
        case "pptx":
            from .office.powerpoint import to_pptx

            return to_pptx(title, steps, say)
        case "deck":
            labels = [label for t in tables if t is not None for label in long_labels(t)]
            return map(printable, to_deck(title, steps, say, long_labels=labels))
        case "html":
            return html_page(title, _sections(steps, say), say)
        case "text":
            return to_text(steps)
    return {"markdown": to_markdown, "latex": to_latex}[format_](title, steps)


def file(
    format_: str, title: str, steps: Iterable[Slide], say: Voice, tables: Tables = ()
) -> str | bytes:
    written = document(format_, title, steps, say, tables)
    return written if isinstance(written, bytes) else "".join(written)


def _sections(steps: Iterable[Slide], say: Voice) -> Iterator[str]:
    """The legend comes again when the classes change."""
    shown = ""
    for step in steps:
        if legend(step) not in ("", shown):
            yield (shown := legend(step))
        yield Writer(say).step(step)


def html_page(title: str, body: Iterable[str], say: Voice) -> Iterator[str]:
    """One file that needs nothing else: the styles, formulas and pictures are all inside it."""
    yield printable(page_head(title, stylesheet(), say))
    yield f'<body class="ss ss-paper">{tag("h1", "", escape(one_line(title)))}\n'
    yield from (printable(part) + "\n" for part in body)
    yield "</body></html>\n"


def picture(format_: str, tree: Tree, say: Voice) -> str:
    scene = Scene(tree, say)
    if format_ == "j48":
        return as_weka(tree)
    if format_ == "dot":
        return to_dot(whole_tree(scene, weights=False))
    if len(tree.nodes) > MOST_SVG_NODES:
        raise InputError(
            "export.too-many-nodes", n=f"{len(tree.nodes):,}", most=f"{MOST_SVG_NODES:,}"
        )
    return tree_drawing(lay_out_all(whole_tree(scene))).svg + "\n"
