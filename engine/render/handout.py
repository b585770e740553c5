"""Some steps, or a tree, as a file in any of the formats."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain

from ..lessons.scene import Scene
from ..lessons.tree_views import whole_tree
from ..steps.blocks import Slide
from ..trees.tree import Tree
from ..wording import InputError, Voice
from .dot import to_dot
from .html import Writer, escape, legend, stylesheet, tag
from .latex import to_latex
from .layout import lay_out_all
from .markdown import to_markdown
from .svg import tree_drawing
from .text import to_text
from .weka import as_weka

# The formats that hold steps, and how their files' names end.
DOCUMENTS = {"text": "txt", "markdown": "md", "latex": "tex", "html": "html", "docx": "docx"}
MOST_STEPS = 2_000
MOST_SVG_NODES = 5_000


def check_length(steps: int) -> None:
    if steps > MOST_STEPS:
        raise InputError("export.too-many-steps", n=f"{steps:,}", most=f"{MOST_STEPS:,}")


def document(format_: str, title: str, steps: Iterable[Slide], say: Voice) -> Iterator[str] | bytes:
    """These steps in any of `DOCUMENTS`: text as it is written, or a whole file of Office's."""
    match format_:
        case "docx":
            from .word import Section, to_docx  # the Office libraries are slow to load

            return to_docx([Section(title, steps)], say)
        case "html":
            steps = iter(steps)
            first = next(steps)
            sections = (Writer(say).step(step) for step in chain([first], steps))
            return html_page(title, chain([legend(first)], sections), say)
        case "text":
            return to_text(steps)
    return {"markdown": to_markdown, "latex": to_latex}[format_](title, steps)


def file(format_: str, title: str, steps: Iterable[Slide], say: Voice) -> bytes:
    written = document(format_, title, steps, say)
    return written if isinstance(written, bytes) else "".join(written).encode()


def html_page(title: str, body: Iterable[str], say: Voice) -> Iterator[str]:
    """One file that needs nothing else: the styles, formulas and pictures are all inside it."""
    yield f'<!DOCTYPE html>\n<html lang="{say.language}"><head><meta charset="utf-8">\n'
    yield '<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">\n'
    yield f"<title>{escape(title)}</title><style>{stylesheet()}</style></head>\n"
    yield f'<body class="ss ss-paper">{tag("h1", "", escape(title))}\n'
    yield from (part + "\n" for part in body)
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
