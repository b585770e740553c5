"""Settings of the tree that a page changes for itself, and for no other page."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from urllib.parse import urlencode

from ..state.address import parameters
from ..state.state import Changes, Setup, State
from ..state.work import Work
from .screen import Screen

HERE = "here"


def own_work(screen: Screen, adapted: Callable[[Setup], Setup]) -> Work:
    """The parameter `here` says where the page's setup differs from that of every page."""

    def read(query: str) -> Work:
        return screen.visit.cache(adapted(screen.state.setup.overridden(parameters(query))))

    return screen.parameter(HERE, "", read)


def kept_here(screen: Screen, own: Setup) -> State:
    return screen.state.at({HERE: urlencode(screen.state.setup.differences(own), safe=",")})


def changed_here(screen: Screen, own: Setup, changes: Changes) -> State:
    """What is no setting of the tree changes as it would anywhere. So does the book."""
    if "book" in changes:
        return screen.visit.changed(changes)
    state = screen.visit.changed(changes, replace(screen.state, setup=own))
    return replace(state, setup=screen.state.setup).at(
        {HERE: kept_here(screen, state.setup).place.get(HERE)}
    )
