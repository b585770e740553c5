"""Changing a setting or the table, and what must change along with it."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from engine.lessons.advice import advice_on, on_target
from engine.lessons.comparing.difference import book_difference
from engine.lessons.showing import Showing
from engine.tables.builtin import builtins
from engine.tables.table import Table
from engine.textbook.examples import book_validation
from engine.trees.algorithms import (
    algorithm_of,
    criterion_of,
    refused,
    rules_for,
    settings_from,
    suited_to,
)
from engine.trees.paths import choice_text, path_text
from engine.trees.pruning import UNPRUNED, idle_in_pruning, methods_for
from engine.trees.sample import Sample
from engine.trees.settings import Settings
from engine.trees.targets import Classes
from engine.trees.tree import Node, Tree
from engine.trees.validation import ValidationSplit
from engine.wording import InputError, Message

from .address import SWITCHES, is_of_a_page
from .state import Changes, Setup, State, changed_options
from .work import Work, WorkCache

MOST_ROWS_WITHOUT_LIMIT = 500
STARTING_DEPTH = 5


def changed(state: State, changes: Changes, cache: WorkCache, notices: list[Message]) -> State:
    before, after = state.setup, with_changes(state.setup, changes)
    if "ordinal" in changes and (words := cache(before).table.translation):  # links keep its own
        after = after.but(
            ordinal=tuple(words.in_order(o, back=True) for o in after.settings.ordinal)
        )
    if after.reading != before.reading:
        after = revised(before, after, cache, notices)
    elif after != before and "choices" not in changes:
        after = _with_choices_kept(before, after, cache, notices)
    if after != before:
        if suited_to(cache(after).table, after.settings) != after.settings:
            after = after.but(algorithm=after.settings.algorithm)  # or its link would undo that
        notices += advice_on(cache(after).tree, after.validation_split)
    if after.settings.book != before.settings.book and not after.tree:
        notices += book_difference(cache(before).tree, cache(after).tree, state.say)
    state = replace(
        state,
        setup=after,
        showing=Showing().with_options(changed_options(state.showing.options, changes)),
    )
    if set(SWITCHES) & set(changes):
        lecture, ask = (bool(changes.get(name, getattr(state, name))) for name in SWITCHES)
        state = replace(state, lecture=lecture, ask=ask).at({"beat": None})
    return state.at({name: text for name, text in changes.items() if is_of_a_page(name)})


def with_changes(setup: Setup, changes: Changes) -> Setup:
    """What the changes leave no room for lapses, unless it is among them."""
    lapsed: list[str] = []
    if "validation" in changes:
        lapsed += ValidationSplit.declared
    is_drawn = setup.validation_split.validation_share
    if "validation-share" in changes or ("seed" in changes and is_drawn):
        lapsed += ["validation", "validation-swap"]
    if {"target", "class-counts", "transpose"} & set(changes):
        lapsed.append("positive")
    if "algorithm" in changes:
        lapsed += ["criterion", "split"]
    if {"algorithm", "criterion", "prune"} & set(changes):
        lapsed += idle_in_pruning(UNPRUNED)
    setup = setup.overridden({**dict.fromkeys(lapsed), **changes})
    settings, lapsed = setup.settings, list(refused(setup.settings))
    has_own_pruning = changes.get("algorithm") and algorithm_of(settings).prune != UNPRUNED.name
    if settings.prune not in methods_for(settings) or has_own_pruning:
        lapsed.append("prune")
    return setup.overridden({flag: None for flag in lapsed if flag not in changes})


def revised(before: Setup, after: Setup, cache: WorkCache, notices: list[Message]) -> Setup:
    """The same table, edited or read another way. Settings stay where they still apply."""
    old, new = cache(before).table, cache.document(after).table
    if new.target.name != old.target.name or new.outcomes is None:
        if new.is_measured:
            after = with_changes(after, {"algorithm": "regression"})
        elif criterion_of(after.settings).target is not Classes:
            after = with_changes(after, {"algorithm": "id3" if after.builtin else None})

    def suits(**settings: Any) -> bool:
        try:
            rules_for(Sample.of(new), Settings(algorithm=after.settings.algorithm, **settings))
        except InputError:
            return False
        return True

    after = after.but(
        validation=_same_rows(after.settings.validation, old, new),
        prefer=after.settings.prefer if suits(prefer=after.settings.prefer) else None,
        ordinal=tuple(order for order in after.settings.ordinal if suits(ordinal=(order,))),
        lines=after.settings.lines and suits(lines=True),
    )
    swapped = _same_rows(after.validation_split.validation_swap, old, new)
    after = replace(after, validation_split=after.validation_split.but(validation_swap=swapped))
    return _with_choices_kept(before, after, cache, notices)


def _same_rows(ids: tuple[str, ...], old: Table, new: Table) -> tuple[str, ...]:
    """Where another column now names the rows, they are found by their positions."""
    if old.id_name != new.id_name and len(old) == len(new):
        return tuple(new.ids[row] for row in old.rows(ids))
    there = set(new.ids)
    return tuple(id_ for id_ in ids if id_ in there)


def _with_choices_kept(
    before: Setup, after: Setup, cache: WorkCache, notices: list[Message]
) -> Setup:
    """A path counts branches, and the other book has others. So a node is found by its tests."""
    if not before.settings.choices:
        return after
    old, kept = cache(before).tree, after.but(choices=())
    for choice in sorted(before.settings.choices, key=lambda choice: len(choice.path)):
        tree, node = cache(kept).tree, old.node_at(path_text(choice.path))
        twin = node and _twin(old, node, tree)
        moved = choice._replace(path=tree.branches_to(twin)) if twin else choice
        tried = replace(kept, settings=kept.settings.with_choice(moved))
        if twin and (there := cache(tried).tree.node_at(tree.name(twin))) and there.is_by_hand:
            kept = tried
        else:
            notices.append(Message("app.choice-lost", value=choice_text(choice)))
    return kept


def _twin(old: Tree, node: Node, new: Tree) -> Node | None:
    def way(tree: Tree, child: Node) -> object:
        split = (tree.parent(child) or child).split
        return split and (
            split.test.json(split.cut),
            split.test.branch_json(split.cut, child.branch),
        )

    twin = new.root
    for step in old.path(node)[1:]:
        alike = [child for child in new.children(twin) if way(new, child) == way(old, step)]
        if not alike:
            return None
        twin = alike[0]
    return twin


def cleared(work: Work, flag: str) -> Changes:
    """The preference that came with the book's validation rows leaves with them."""
    book, settings = book_validation(work.setup.table), work.setup.settings
    is_books = book and (book.validation, book.prefer) == (settings.validation, settings.prefer)
    return dict.fromkeys([flag, "prefer"] if flag == "validation" and is_books else [flag])


def builtin_setup(name: str) -> Setup:
    return Setup(name, settings=settings_from({}, builtins()[name]))


def first_setup(new: Setup, before: Settings, cache: WorkCache, notices: list[Message]) -> Setup:
    """A new table keeps the algorithm and the book. Whatever else is set for it, it is told."""
    table = cache.document(new).table
    kept = {flag: before.in_force.get(flag) for flag in ("algorithm", "book")}
    if table.is_measured or criterion_of(before).target is not Classes:
        del kept["algorithm"]
    new = new.overridden(kept)
    suited = suited_to(table, new.settings)
    notices += on_target(table, new.settings, suited)
    new = replace(new, settings=suited)
    if len(table) > MOST_ROWS_WITHOUT_LIMIT:
        new = new.but(max_depth=STARTING_DEPTH)
        notices.append(Message("app.depth-limited", rows=f"{len(table):,}", depth=STARTING_DEPTH))
    return new
