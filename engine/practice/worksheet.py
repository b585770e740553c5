"""An invented table for each student: what may be asked of it, and its words."""

import tomllib
from functools import cache
from typing import Any, NamedTuple

from ..tables.builtin import DATASETS
from ..tables.document import Document, read, typed_frame
from ..tables.reading import Reading
from ..wording import LANGUAGES, InputError, Voice
from .draw import LEVELS, Draw, Recipe, Row

ALGORITHMS = ("id3", "c4.5", "gini", "cart")
FEATURES = ("numeric", "missing", "disagree", "empty-branch", "pruning", "tie")
FEWEST_ROWS, MOST_ROWS = 8, 20
MOST_ROWS_WITH_TIE = 14
MOST_SEED = 10**9


def fewest_rows(features: frozenset[str]) -> int:
    return FEWEST_ROWS + 2 * max(0, len(features - {"pruning"}) - 1)


def check_request(request: Recipe) -> None:
    features, algorithm = request.features, request.algorithm
    for name, values, allowed in (
        ("algorithm", {algorithm}, ALGORITHMS),
        ("with", features, FEATURES),
    ):
        if unknown := sorted(values - set(allowed)):
            raise InputError("setting.not-one-of", name=name, value=unknown[0], allowed=allowed)
    least = fewest_rows(features)
    refusals = {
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
def themes() -> list[dict[str, Any]]:
    return list(tomllib.loads((DATASETS / "themes.toml").read_text(encoding="utf-8"))["theme"])


class Invented(NamedTuple):
    document: Document
    held_out: tuple[str, ...]  # the ids of its validation rows


def variant(request: Recipe, seed: int, number: int, say: Voice) -> Invented:
    """Each has a stream of its own, so that asking for more variants changes none."""
    draw = Draw(request, seed, number)
    theme, rows = themes()[draw.below(len(themes()))], draw.table()
    held_out = draw.validation(rows) if rows and "pruning" in request.features else []
    if rows is None or held_out is None:
        raise InputError("worksheet.not-found")
    places = sorted(range(len(request.sizes)), key=lambda _: draw.stream.random())
    columns = [_column(theme, request, a, [*rows, *held_out], say) for a in (*places, -1)]
    ids = [str(i + 1) for i in range(len(rows) + len(held_out))]
    names = [say("worksheet.id"), *(name for name, _ in columns)]
    frame = typed_frame(names, [ids, *(cells for _, cells in columns)])
    document = read(say("worksheet.title", n=f"{number:02}"), frame, Reading())
    return Invented(document, tuple(ids[len(rows) :]))


def _column(
    theme: dict[str, Any], request: Recipe, a: int, rows: list[Row], say: Voice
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
