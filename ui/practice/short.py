"""Work it yourself, for five minutes. The address holds the set's seed and every entry."""

from __future__ import annotations

import secrets
from functools import partial

from engine.homework.short_set import ShortSet
from engine.practice.worksheet import MOST_SEED
from engine.render.layout.tree_layout import Area
from engine.render.page.html import div, escape
from engine.settings.kinds import read_whole
from engine.steps.blocks import TreeView
from engine.wording import InputError

from ..screen.controls import SET, aside, button, row
from ..screen.screen import ANY_TABLE, Body, Screen, card, cards
from ..stage.stage import stage_of, title
from ..state.state import State
from .answering import BETWEEN, MOST_ENTRIES, Answering, progress_pill, slips_card


def _new_seed() -> str:
    return str(secrets.randbelow(10**6))


def draw(screen: Screen) -> Body:
    say = screen.say
    screen.scope = ANY_TABLE
    seed = screen.parameter("set", _new_seed(), partial(read_whole, "seed", most=MOST_SEED))
    short, log = _so_far(screen, seed)

    def another(_: str) -> State:
        screen.visit.undoable("short.replaced")
        return screen.state.at({"set": _new_seed(), "entries": None})

    new_set = partial(button, escape(say("short.another")), screen.on("another", another))
    exercise = short.exercise
    if (question := exercise.question) is None:
        score = say("short.finished", right=exercise.unaided, n=len(exercise.questions))
        slips = slips_card(screen, exercise, lambda slip: slip.text)
        whole = SET.button(escape(say("short.whole-tree")), {"view": "exercise"})
        onward = card(aside(say("short.onward")), row(new_set(classes="ss-primary"), whole))
        return Body(title(score) + cards(slips, onward, shape="even"), None)
    answering = Answering(screen, "entries", log, short.after)
    names = {str(i): text for i, text in enumerate(question.choices.values())}
    asking = answering.html(exercise, names, box=f"answer-{seed}-{exercise.position}")
    subject, stage = short.subject, stage_of(screen)
    first, *others = (
        stage.tree(block, Area(560, 300)) if isinstance(block, TreeView) else stage.blocks([block])
        for block in subject.given_for(question)
    )
    about = div("ss-note", escape(say("worksheet.space").join(subject.reminder())))
    again = aside(say("short.again")) * (subject in short.repeats)
    head = title(
        question.text,
        row(progress_pill(screen, exercise), new_set()),
        say(f"paper.kind-{subject.name}"),
    )
    panels = cards(card(again, asking), card(about, first), *map(card, others), shape="exercise")
    return Body(head + panels, None)


def _so_far(screen: Screen, seed: int) -> tuple[ShortSet, list[str]]:
    log = [entry for entry in screen.parameter("entries").split(BETWEEN) if entry][:MOST_ENTRIES]
    memo, say = screen.visit.cache.replays, screen.say
    short = memo((seed, say), partial(ShortSet.of, seed, say))
    for n, entry in enumerate(log):
        try:
            short = memo((seed, say, *log[: n + 1]), partial(short.after, entry))
        except InputError as error:
            screen.faults["entries"] = error.message
            log = log[:n]
            break
    screen.write("entries", BETWEEN.join(log))
    return short, log
