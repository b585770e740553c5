"""Tables that may be very long: a page at a time, with a way to any row."""

from __future__ import annotations

import streamlit as st

from engine.render.budget import Budget
from engine.render.html import Writer, div, escape, panel_head, tag
from engine.steps.blocks import Listing, Panel, Thresholds

from .bridge import button
from .session import Session
from .widgets import bound, show

ROWS_A_PAGE = 40


def page_starts(session: Session, listing: Listing, budget: Budget) -> list[int]:
    if session.lecture:
        return budget.page_starts(listing)
    return list(range(0, max(1, listing.length), ROWS_A_PAGE))


def paged(session: Session, listing: Listing, budget: Budget, writer: Writer) -> None:
    starts = page_starts(session, listing, budget)
    page = min(session.beat, len(starts) - 1)
    start, stop = starts[page], [*starts, listing.length][page + 1]
    html = writer.grid(listing.grid(start, stop))
    if len(starts) > 1:
        say = session.say
        html += div(
            "ss-pager",
            button("‹", "beat", max(0, page - 1), say("app.previous-page"))
            + escape(f"{start + 1}–{stop} / {listing.length}")
            + button("›", "beat", min(page + 1, len(starts) - 1), say("app.next-page")),
        )
    show(html, "ss-listing")


def threshold_head(session: Session, panel: Panel, picker: Thresholds) -> None:
    say, listing = session.say, picker.listing

    def neighbour(by: int, sign: str, label: str) -> str:
        there = listing.row(max(0, min(picker.current + by, listing.length - 1)))
        return button(sign, "go", there.go, say(label))

    with st.container(key="threshold-head", horizontal=True, vertical_alignment="center"):
        show(panel_head(panel))
        show(
            neighbour(-1, "‹", "app.lower-threshold")
            + tag("b", "", escape(picker.label))
            + neighbour(+1, "›", "app.higher-threshold"),
            "ss-pager",
        )
        table = st.popover(listing.title, key="thresholds", on_change="rerun", type="tertiary")
    if table.open:
        with table:
            if listing.length > ROWS_A_PAGE:

                def jump(value: float | None) -> None:
                    if value is not None:
                        session.at["grow"] = picker.name_of(value)

                st.number_input(
                    say("app.go-to-threshold"), value=None, format="%g", **bound("cut", None, jump)
                )
            start = max(0, min(picker.current - ROWS_A_PAGE // 2, listing.length - ROWS_A_PAGE))
            show(
                Writer(say, live=True).grid(listing.grid(start, start + ROWS_A_PAGE)),
                "ss-thresholds",
            )
