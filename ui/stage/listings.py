"""Tables that may be very long: a page at a time, with a way to any row."""

from __future__ import annotations

from engine.render.layout.budget import Budget
from engine.render.page.html import Writer, div, escape, tag
from engine.steps.blocks import Listing, Thresholds
from engine.wording import Voice

from ..screen.controls import SET, Controls, button, menu

ROWS_A_PAGE = 40
THRESHOLDS = "thresholds"


def page_starts(listing: Listing, budget: Budget, lecture: bool) -> list[int]:
    if lecture:
        return budget.page_starts(listing)
    return list(range(0, max(1, listing.length), ROWS_A_PAGE))


def paged(listing: Listing, budget: Budget, say: Voice, lecture: bool, beat: int) -> str:
    starts = page_starts(listing, budget, lecture)
    page = min(beat, len(starts) - 1)
    start, stop = starts[page], [*starts, listing.length][page + 1]
    html = Writer(say, live=True).grid(listing.grid(start, stop))
    if len(starts) > 1:
        html += pager("beat", page, len(starts), f"{start + 1}–{stop} / {listing.length}", say)
    return div("ss-listing", html)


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
