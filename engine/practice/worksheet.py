"""A table for each student, with its question sheet and its key."""

import tomllib
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain
from typing import Any

from ..lessons.growing.lesson import Growing
from ..lessons.pruning import pruning_lesson
from ..render.handout import html_page
from ..render.html import Writer, div, escape, legend, tag
from ..steps.blocks import Grid, GridRow
from ..tables.builtin import DATASETS
from ..tables.document import Document, read, typed_frame
from ..tables.export import to_csv
from ..tables.reading import Reading
from ..trees.grow import grow
from ..trees.pruning import prune
from ..trees.settings import Settings
from ..trees.tree import Tree
from ..wording import LANGUAGES, InputError, Voice
from .draw import LEVELS, VERSION, Draw, Request, Row

ALGORITHMS = ("id3", "c4.5", "gini", "cart")
FEATURES = ("numeric", "missing", "disagree", "empty-branch", "pruning", "tie")
FEWEST_ROWS, MOST_ROWS = 8, 20
MOST_ROWS_WITH_TIE = 14
MOST_VARIANTS = 200
MOST_SEED = 10**9


def check_request(request: Request, version: int = VERSION) -> None:
    features, algorithm = request.features, request.algorithm
    for name, values, allowed in (
        ("algorithm", {algorithm}, ALGORITHMS),
        ("with", features, FEATURES),
    ):
        if unknown := sorted(values - set(allowed)):
            raise InputError("setting.not-one-of", name=name, value=unknown[0], allowed=allowed)
    least = FEWEST_ROWS + 2 * max(0, len(features - {"pruning"}) - 1)
    refusals = {
        "newer": version != VERSION,
        "rows": not least <= request.rows <= MOST_ROWS,
        "no-empty-branch": "empty-branch" in features
        and (algorithm == "cart" or request.book == "li"),
        "disagree-needs-entropy": "disagree" in features and algorithm in ("gini", "cart"),
        "tie-rows": "tie" in features
        and (request.rows > MOST_ROWS_WITH_TIE or len(features - {"pruning"}) > 2),
        "tie-or-disagree": {"tie", "disagree"} <= features,
    }
    for why, refused in refusals.items():
        if refused:
            raise InputError(
                f"worksheet.{why}", least=least, most=MOST_ROWS, tied=MOST_ROWS_WITH_TIE
            )


@cache
def _themes() -> list[dict[str, Any]]:
    return list(tomllib.loads((DATASETS / "themes.toml").read_text(encoding="utf-8"))["theme"])


@dataclass(frozen=True, eq=False)
class Variant:
    number: int
    request: Request
    document: Document
    tree: Tree


def variant(request: Request, seed: int, number: int, say: Voice) -> Variant:
    """Each has a stream of its own, so that asking for more variants changes none."""
    draw = Draw(request, seed, number)
    theme, rows = _themes()[draw.below(len(_themes()))], draw.table()
    held_out = draw.validation(rows) if rows and "pruning" in request.features else []
    if rows is None or held_out is None:
        raise InputError("worksheet.not-found")
    places = sorted(range(len(request.sizes)), key=lambda _: draw.stream.random())
    columns = [_column(theme, request, a, [*rows, *held_out], say) for a in (*places, -1)]
    ids = [str(i + 1) for i in range(len(rows) + len(held_out))]
    names = [say("worksheet.id"), *(name for name, _ in columns)]
    frame = typed_frame(names, [ids, *(cells for _, cells in columns)])
    document = read(say("worksheet.title", n=f"{number:02}"), frame, Reading())
    settings = Settings(
        algorithm=request.algorithm,
        book=request.book,
        validation=tuple(ids[len(rows) :]),
        prune="post" if held_out else None,
    )
    return Variant(number, request, document, grow(document.table, settings))


def _column(
    theme: dict[str, Any], request: Request, a: int, rows: list[Row], say: Voice
) -> tuple[str, list[str]]:
    language = LANGUAGES.index(say.language)
    name, *labels = (
        both[language] for both in (theme["target"] if a < 0 else theme["attributes"][a])
    )
    if a >= 0 and request.sizes[a] == LEVELS:
        numeric = theme["numeric"]
        name = numeric["name"][language]
        labels = [str(numeric["least"] + level * numeric["step"]) for level in range(LEVELS)]
    return name, ["" if (code := row[a]) is None else labels[code] for row in rows]


def tasks(found: Variant, say: Voice) -> list[str]:
    request, features = found.request, found.request.features
    keys = [f"root-{request.algorithm}"]
    if request.algorithm == "c4.5" and request.book == "zhou":
        keys.append("mean-gain")
    keys += [
        feature for feature in ("numeric", "missing", "disagree", "tie") if feature in features
    ]
    keys += ["tree", *(feature for feature in ("empty-branch", "pruning") if feature in features)]
    by = say("worksheet.by-gini" if request.algorithm in ("gini", "cart") else "worksheet.by-gain")
    return [say(f"worksheet.task-{key}", by=by) for key in keys]


def statement(found: Variant, say: Voice) -> str:
    frame, held_out = found.document.frame, found.tree.settings.validation
    rows = (
        GridRow(tuple(c or "?" for c in row), lit=row[0] in held_out)
        for row in zip(*frame.columns, strict=True)
    )
    about = say("worksheet.about", target=found.tree.table.target.name)
    if held_out:
        about += " " + say("worksheet.held-out", ids=held_out)
    listed = "".join(tag("li", "", escape(task)) for task in tasks(found, say))
    table = Writer(say).grid(Grid(frame.names, tuple(rows), compact=True))
    return div("ss-note", escape(about)) + table + tag("ol", "ss-note", listed)


def question_sheet(found: Variant, say: Voice) -> str:
    """It never shows the seed, from which a student could print the key."""
    body = [div("ss-note", escape(say("worksheet.name-line"))), statement(found, say)]
    return "".join(html_page(found.document.name, body, say))


def key_sheet(found: Variant, seed: int, say: Voice) -> str:
    tree, request = found.tree, found.request
    steps = list(Growing(tree).steps(say))
    if "disagree" in request.features:
        settings = replace(tree.settings, algorithm="c4.5" if request.algorithm == "id3" else "id3")
        other = Growing(grow(tree.table, settings))
        names = [n for n in other.names_at(other.tree.root) if "/ratio/" in n or n == "r/choice"]
        where = say(f"algorithm.{settings.algorithm}")
        steps += [replace(other.step(name, say), where=where) for name in names]
    if tree.settings.validation:
        steps += list(pruning_lesson(prune(tree)).steps(say))[:-1]
    flags = {"generator": VERSION, "seed": seed, "variants": found.number, **vars(request)}
    flags |= {"with": ",".join(sorted(request.features)), "lang": say.language, "out": "worksheets"}
    order = ("generator", "seed", "variants", "algorithm", "book", "rows", "with", "lang", "out")
    given = (f"--{name} {flags[name]}" for name in order if flags[name] != "")
    command = " ".join(["splitsteps worksheet", *given])
    head = [div("ss-aside", escape(command)), statement(found, say), legend(steps[0])]
    title = say("worksheet.key-title", title=found.document.name)
    return "".join(html_page(title, chain(head, map(Writer(say).step, steps)), say))


def files(request: Request, seed: int, say: Voice, number: int) -> dict[str, bytes]:
    """The three files of one variant, by name."""
    found = variant(request, seed, number, say)
    return {
        f"{number:02}-table.csv": to_csv(found.document.frame),
        f"{number:02}-questions.html": question_sheet(found, say).encode(),
        f"{number:02}-key.html": key_sheet(found, seed, say).encode(),
    }
