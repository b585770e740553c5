"""Worksheets: the instructor's choices, a preview, and the zip."""

from __future__ import annotations

import io
import secrets
import zipfile
from functools import partial

from engine.options import read_whole
from engine.practice import worksheet
from engine.practice.draw import Request
from engine.render.html import div, escape
from engine.tables.lists import read_list, write_list
from engine.wording import InputError, Voice

from ..shell.controls import SET, aside, form, group, row, submit
from ..shell.option_words import option_name, value_names
from ..shell.screen import ANY_TABLE, Body, Screen, card, cards
from ..shell.slots import Download
from ..stage.stage import title

# The least and the most of each number.
LIMITS = {
    "size": (worksheet.FEWEST_ROWS, worksheet.MOST_ROWS),
    "variants": (1, worksheet.MOST_VARIANTS),
    "seed": (0, worksheet.MOST_SEED),
}
VARIANTS = 30


def draw(screen: Screen) -> Body:
    say, screen.scope = screen.say, ANY_TABLE
    defaults = {"size": Request.rows, "variants": VARIANTS, "seed": secrets.randbelow(10**6)}
    numbers = {
        name: screen.parameter(f"sheet-{name}", str(default), partial(_number, say, name))
        for name, default in defaults.items()
    }
    algorithm = screen.choice("sheet-algorithm", worksheet.ALGORITHMS)
    features = frozenset(screen.parameter("sheet-with", "", read_list))
    request, seed, make = (
        Request(algorithm, numbers["size"], features, say.book),
        numbers["seed"],
        "",
    )
    try:
        worksheet.check_request(request)
        first = partial(worksheet.variant, request, seed, 1, say)
        statement = worksheet.statement(
            screen.visit.works.remembered((request, seed, say), first), say
        )
    except InputError as error:
        right = card(div("ss-error", escape(say.tell(error.message)), role="alert"))
    else:
        make, right = (
            _make(screen, request, seed, numbers["variants"]),
            card(statement, title=say("worksheet.preview")),
        )
    boxes = (
        SET.field(f"sheet-{name}", say(f"worksheet.{name}"), str(value), inputmode="numeric")
        for name, value in numbers.items()
    )
    rest = form(
        "make", div("ss-fields", "".join(boxes)) + aside(say("worksheet.same-seed")) + row(make)
    )
    return Body(
        title(say("worksheet.headline")) + cards(card(_kind(say, request), rest), right), None
    )


def _number(say: Voice, name: str, text: str) -> int:
    return read_whole(say(f"worksheet.{name}"), text, *LIMITS[name])


def _kind(say: Voice, request: Request) -> str:
    name, names = option_name("algorithm", say), value_names("algorithm", say, worksheet.ALGORITHMS)
    pills = (
        SET.button(
            escape(say(f"worksheet.{feature}")),
            {"sheet-with": write_list(sorted(request.features ^ {feature}))},
            aria_pressed=str(feature in request.features).lower(),
        )
        for feature in worksheet.FEATURES
    )
    algorithms = SET.segments("sheet-algorithm", name, names, request.algorithm)
    return group(name, algorithms) + group(say("worksheet.features"), row(*pills))


def _make(screen: Screen, request: Request, seed: int, variants: int) -> str:
    say, visit, order = screen.say, screen.visit, (request, seed, variants, screen.say)

    def make(texts: list[str]) -> None:
        for name, text in zip(LIMITS, texts, strict=True):
            _number(say, name, text)  # one that was refused is still in its box
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
            for done in range(1, variants + 1):
                for name, content in worksheet.files(request, seed, say, done).items():
                    archive.writestr(name, content)
                visit.works.progress("worksheet.making", done / variants)
        visit.made = {order: data.getvalue()}

    screen.on("make", make)
    if (packed := visit.made.get(order)) is None:
        return submit(say("worksheet.make", n=variants))
    label = say("worksheet.download", n=variants)
    return screen.slots.add(Download(label, "worksheets.zip", lambda: packed))
