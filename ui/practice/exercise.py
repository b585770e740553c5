"""Work it yourself. The address holds every entry, and the exercise is replayed from them."""

from __future__ import annotations

import secrets
from dataclasses import replace
from functools import partial

from engine.lessons.scene import Scene
from engine.lessons.tree_views import tree_around, tree_so_far, unlinked, whole_tree
from engine.practice import worksheet
from engine.practice.draw import Recipe
from engine.practice.exercise import Exercise, questions_of
from engine.practice.quantities.of_pruning import PruningSide
from engine.practice.quantities.question import Question
from engine.render.layout.tree_layout import Area
from engine.render.page.html import div, escape, tag
from engine.settings.kinds import read_whole
from engine.trees.settings import Settings
from engine.wording import InputError

from ..data.intake import own_setup
from ..screen.controls import button, form, text_box
from ..screen.screen import Body, Screen, card, cards
from ..stage.rows import node_rows
from ..stage.stage import stage_of, title
from ..state.address import identity_of
from ..state.kept import fingerprint
from ..state.state import State
from .answering import BETWEEN, MOST_ENTRIES, Answering, progress_pill, slips_card

FRESH_ROWS = 10


def draw(screen: Screen) -> Body:
    say, work = screen.say, screen.work
    try:
        exercise, log = _so_far(screen)
    except InputError as error:
        html = title(say("practice.exercise")) + div("ss-error", escape(say.tell(error.message)))
        return Body(html, work, _fresh_table(screen))

    def again(_: str) -> State:
        if log:
            screen.visit.undoable("keeping.undo-again")
        screen.visit.keep(f"practice {_tree_key(screen)}", {})
        return screen.state.at({"log": None})

    bar = button(escape(say("practice.again")), screen.on("again", again)) + _fresh_table(screen)
    if (question := exercise.question) is None:
        tree = work.pruning.tree if work.method.is_local else work.tree
        return Body(_summary(screen, exercise, Scene(tree, say)), work, bar, tree=tree)
    answering = Answering(screen, "log", log, exercise.after)
    return Body(_ask(screen, exercise, question, answering), work, bar)


def _tree_key(screen: Screen) -> str:
    setup = screen.state.setup
    settings = setup.settings if screen.work.method.is_local else setup.settings.for_growing
    return fingerprint(identity_of(replace(setup, settings=settings)))


def _so_far(screen: Screen) -> tuple[Exercise, list[str]]:
    """Each tree has its own progress. After Back, the address is behind what the browser kept."""
    work, place, key = screen.work, screen.state.place, _tree_key(screen)
    own = place.get("log", "") if place.get("of", key) == key else ""
    kept = screen.visit.left_at("practice", key).get("log", "")
    is_ahead = not own or f"{kept}{BETWEEN}".startswith(own + BETWEEN)
    log = [entry for entry in (kept if is_ahead else own).split(BETWEEN) if entry][:MOST_ENTRIES]
    memo, say = screen.visit.cache.replays, screen.say
    exercise = memo((work, say), lambda: Exercise(questions_of(work.tree, say)))
    for n, entry in enumerate(log):
        try:
            exercise = memo((work, say, *log[: n + 1]), partial(exercise.after, entry))
        except InputError as error:
            screen.faults["log"], log = error.message, log[:n]
            break
    with screen.about(key):
        screen.write("log", BETWEEN.join(log))
        screen.write("of", key if log else None)
    return exercise, log


def _fresh_table(screen: Screen) -> str:
    """The box shows the seed of the table in use, if it came from one."""
    say, visit, settings = screen.say, screen.visit, screen.state.setup.settings

    def fresh(seed: int) -> State:
        algorithm = settings.algorithm if settings.algorithm in worksheet.ALGORITHMS else "id3"
        # No worksheet has a variant 0, so this never gives away a key.
        found = worksheet.variant(Recipe(algorithm, FRESH_ROWS, book=settings.book), seed, 0, say)
        setup = own_setup(visit, say("practice.fresh-name", seed=seed), found.document.frame)
        setup = replace(setup, settings=Settings(algorithm=algorithm, book=settings.book))
        state = replace(screen.state, setup=setup, place={"view": "exercise", "fresh": str(seed)})
        return visit.in_place_of(state) if "fresh" in screen.state.place else state

    seed = screen.parameter("fresh")
    draw = screen.on("fresh", lambda _: fresh(secrets.randbelow(9000) + 1000))
    read_seed = partial(read_whole, say("prune.seed"), most=worksheet.MOST_SEED)
    typed = screen.on("seed", lambda texts: fresh(read_seed(texts[0])))
    box = text_box("fresh", seed, inputmode="numeric", aria_label=say("prune.seed"))
    label = tag("label", "", escape(say("practice.by-seed")) + " " + box)
    return button(escape(say("practice.fresh")), draw) + form(typed, label, "ss-seed")


def _ask(screen: Screen, exercise: Exercise, question: Question, answering: Answering) -> str:
    say, stage, node = screen.say, stage_of(screen), question.node
    scene = Scene(question.tree, say)
    used_up = {t.name for t in question.tree.rules.tests if not node.candidate(t.attribute)}
    choices = question.choices.items()
    names = {k: v for k, v in choices if question.role != "attribute" or k not in used_up}
    html = answering.html(exercise, names, box=f"answer-{_tree_key(screen)}-{exercise.position}")
    view = tree_so_far(scene, node, decided=False)
    if isinstance(question, PruningSide):
        view = tree_around(question.pruning.standing(node, say), node)
    tree = stage.tree(unlinked(view), Area(560, 300))
    shown, is_secret = question.tree.voter(node), question.quantity == "weight"
    rows = node_rows(screen, scene, shown, question.attribute, weights=not is_secret)
    return title(question.text, progress_pill(screen, exercise), scene.condition(node)) + cards(
        card(html),
        card(rows, title=say("practice.rows-here" if shown is node else "grow.parent")),
        card(tree, title=say("grow.tree-so-far")),
        shape="exercise",
    )


def _summary(screen: Screen, exercise: Exercise, scene: Scene) -> str:
    say, stage = screen.say, stage_of(screen)
    score = say("practice.finished", right=exercise.unaided, n=len(exercise.questions))
    return title(score) + cards(
        slips_card(screen, exercise, lambda q: f"{scene.condition(q.node)} · {q.text}"),
        card(stage.tree(unlinked(whole_tree(scene)), Area(600, 480))),
        shape="even",
    )
