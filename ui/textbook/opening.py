"""From Textbook to an example on another page, and from any page to an idea."""

from dataclasses import replace

from engine.lessons.ideas import idea_about
from engine.render.page.html import escape

from ..screen.controls import link, row
from ..state.address import address_of, state_at
from ..state.state import State


def elsewhere(state: State, address: str) -> State:
    """It opens as its book has it, but is shown as the learner has set."""
    own = state_at(address, state.showing.lang, [])
    return replace(state, setup=own.setup, page=own.page, place=own.place)


def idea_address(state: State, key: str) -> str:
    return address_of(replace(state, page="textbook", place={"view": "ideas", "idea": key}))


def idea_link(state: State, term: str) -> str:
    """For an entry of the glossary, if an idea explains it."""
    if (idea := idea_about(term)) is None:
        return ""
    words = state.say("idea.see", title=state.say(f"idea.{idea.key}"))
    return row(link(escape(words), idea_address(state, idea.key), "ss-button"))
