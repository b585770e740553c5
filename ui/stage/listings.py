"""Tables that may be very long: a part at a time, with a way to any row."""

from __future__ import annotations

import json

from engine.render.page.html import Writer, div, escape, tag
from engine.render.page.stage import turner
from engine.steps.blocks import Listing, Thresholds
from engine.wording import Voice

from ..screen.controls import SET, Controls, button, menu

ROWS_A_PAGE = 40
THRESHOLDS = "thresholds"


def parts_of(listing: Listing) -> int:
    return max(1, -(-listing.length // ROWS_A_PAGE))


def part_of(listing: Listing, say: Voice, beat: int, first_beat: int) -> tuple[str, str]:
    """Its rows at this beat, and the pager that leads to the others."""
    part = max(0, min(beat - first_beat, parts_of(listing) - 1))
    start = part * ROWS_A_PAGE
    grid = listing.grid(start, start + ROWS_A_PAGE)
    back, on = (
        {"data_act": SET.act, "data_with": json.dumps({"beat": str(first_beat + other)})}
        if 0 <= other < parts_of(listing)
        else {}
        for other in (part - 1, part + 1)
    )
    rows = range(start, start + len(grid.rows))
    html = div("ss-listing", Writer(say, live=True).grid(grid))
    return html, turner(say, rows, listing.length, back, on)


def pager(name: str, page: int, pages: int, text: str, say: Voice) -> str:
    back, on = (
        SET.button(sign, {name: str(max(0, min(page + by, pages - 1)))}, label=say(key))
        for sign, by, key in (("‹", -1, "app.previous-page"), ("›", 1, "app.next-page"))
    )
    return div("ss-pager", back + escape(text) + on)


def threshold_picker(picker: Thresholds, say: Voice, open_menu: str) -> str:
    listing = picker.listing

    def neighbour(by: int, sign: str, label: str) -> str:
        there = listing.row(max(0, min(picker.current + by, listing.length - 1)))
        return button(sign, "go", there.go, say(label))

    def every() -> str:
        start = max(0, min(picker.current - ROWS_A_PAGE // 2, listing.length - ROWS_A_PAGE))
        jump = Controls("jump").field("value", say("app.go-to-threshold"), "")
        grid = Writer(say, live=True).grid(listing.grid(start, start + ROWS_A_PAGE))
        return jump + grid if listing.length > ROWS_A_PAGE else grid

    return div(
        "ss-pager",
        neighbour(-1, "‹", "app.lower-threshold")
        + tag("b", "", escape(picker.label))
        + neighbour(+1, "›", "app.higher-threshold")
        + menu(THRESHOLDS, escape(listing.title), every, open_menu),
    )
