"""What if we split on this instead?"""

from __future__ import annotations

from dataclasses import replace

from engine.lessons.pruning.lesson import facts
from engine.lessons.scene import Scene
from engine.options import choice_text, with_options, write_list
from engine.render.html import div, escape, tag
from engine.steps.blocks import Slide
from engine.trees.paths import path_text
from engine.trees.settings import HandChoice

from .bridge import button, pop_up, take
from .session import Session
from .stage import pill


def act(session: Session) -> None:
    """Carries out the choices and undoings since the last run."""
    earlier = session.kept.setdefault("earlier-choices", [])
    for text in take("choose"):
        settings = session.work.settings
        (choice,) = with_options(settings, {"choices": write_list([text])}).choices
        earlier.append(settings.choices)
        session.use(settings.with_choice(choice))
        session.at["grow"], session.beat = f"{path_text(choice.path)}/choice", 1
    for _ in take("unchoose"):
        session.set(choices=earlier.pop() if earlier else session.work.settings.choices[:-1])


def offer(session: Session, step: Slide) -> str:
    """Each attribute's best test of this node, and the other test that is on screen."""
    tree, say = session.work.tree, session.say
    node = None if step.node is None else tree.nodes[step.node]
    if node is None or node.choice is None:
        return tag("button", "ss-button", "✎ " + escape(say("app.what-if")), disabled="disabled")
    scene, winner = Scene(tree, say), node.choice.winner
    tests, place = [*node.able, winner], session.work.growing(session.pace).place(step.name)
    if place.attribute is not None and place.cut is not None:
        cuts = tree.cuts(node, place.attribute)
        tests.append(cuts[cuts.find(cuts.test.cut_name(place.cut))])
    buttons = {}
    for test in sorted(tests, key=lambda test: test.attribute):
        cut = () if test.cut is None else (test.test.cut_name(test.cut),)
        choice = HandChoice(tree.branches_to(node), (test.test.name, *cut))
        score = "" if step.is_asking else scene.number(scene.measure(node).of(test))
        taken = (test.attribute, test.cut) == (winner.attribute, winner.cut) and not step.is_asking
        label = escape(scene.label(test)) + tag("span", "", f" · {score}" if score else "")
        buttons[choice] = button(label, "choose", choice_text(choice), classes="ss-current" * taken)
    inner = (
        tag("b", "", escape(say("app.what-if-title", where=scene.condition(node))))
        + div("ss-choices", "".join(buttons.values()))
        + div("ss-note ss-aside", escape(say("app.what-if-note")))
    )
    return pop_up("what-if", "✎ " + escape(say("app.what-if")), inner)


def beside_greedy(session: Session) -> str:
    work, say = session.work, session.say

    def lines() -> str:
        greedy = work.tree_under(replace(work.settings, choices=()))
        return "\n".join(
            say(
                "app.size-and-score",
                who=say(who),
                n=len(tree.leaves),
                depth=tree.depth,
                score=list(facts(Scene(tree, say)).values())[-1],
            )
            for who, tree in (("app.by-hand", work.tree), ("app.greedy", greedy))
        )

    return pill(
        work.remembered(("by-hand", say), lines), button(escape(say("app.undo")), "unchoose")
    )
