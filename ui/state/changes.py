"""Changing a setting or the table, and what must change along with it."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from engine.lessons.advice import advice_on, looks_like_regression
from engine.lessons.comparing.difference import book_difference
from engine.library.options import (
    OPTIONS,
    Group,
    Showing,
    ValidationSplit,
    choice_text,
    default_settings,
    flags_of,
    options_of,
    with_options,
)
from engine.tables.builtin import builtins
from engine.tables.reading import Reading
from engine.tables.table import Table
from engine.textbook.examples import book_validation
from engine.trees.algorithms import criterion_of, not_for_j48, rules_for
from engine.trees.paths import path_text
from engine.trees.pruning import METHODS, methods_for
from engine.trees.sample import Sample
from engine.trees.settings import Settings
from engine.trees.targets import Classes
from engine.trees.tree import Node, Tree
from engine.wording import InputError, Message

from .address import NOT_OF_A_PAGE, SWITCHES
from .state import Changes, Setup, State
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
        notices += advice_on(cache(after).tree, after.validation_split)
    if after.settings.book != before.settings.book:
        notices += book_difference(cache(before).tree, cache(after).tree, state.say)
    state = replace(state, setup=after, showing=group_with(state.showing, changes, Showing()))
    if set(SWITCHES) & set(changes):
        lecture, ask = (bool(changes.get(name, getattr(state, name))) for name in SWITCHES)
        state = replace(state, lecture=lecture, ask=ask).at({"beat": None})
    return state.at({name: text for name, text in changes.items() if name not in NOT_OF_A_PAGE})


def group_with(group: Group, changes: Changes, defaults: Group) -> Group:
    """A field that was emptied gives the default, unless it holds a list, which may be empty."""
    options = options_of(group, defaults)
    for flag in set(changes) & set(flags_of(type(group))):
        options.pop(flag, None)
        if (text := changes[flag]) is not None and (text.strip() or OPTIONS[flag].is_list):
            options[flag] = text
    return with_options(defaults, options)


def with_changes(setup: Setup, changes: Changes) -> Setup:
    """Validation rows are either listed or drawn, and α and its like belong to one method."""
    defaults, lapsed = default_settings(setup.builtin), []
    if "validation" in changes:
        lapsed += flags_of(ValidationSplit)
    if "validation-share" in changes or (
        "seed" in changes and setup.validation_split.validation_share
    ):
        lapsed += ["validation", "validation-swap"]
    if "algorithm" in changes:
        lapsed += ["criterion", "split"]
    if {"algorithm", "criterion", "prune"} & set(changes):
        lapsed += [flag for method in METHODS.values() for flag in method.takes]
    changes = {**dict.fromkeys(lapsed), **changes}
    settings = group_with(setup.settings, changes, defaults)
    if changes.get("algorithm") == "j48":
        settings = group_with(settings, dict.fromkeys(not_for_j48(settings)), defaults)
    if "min-cv" not in changes and criterion_of(settings).target is Classes:
        settings = replace(settings, min_cv=None)
    is_lost = settings.prune not in methods_for(settings) or changes.get("algorithm") == "j48"
    if is_lost and "prune" not in changes:
        settings = replace(settings, prune=None)
    return replace(
        setup,
        reading=group_with(setup.reading, changes, Reading()),
        settings=settings,
        validation_split=group_with(setup.validation_split, changes, ValidationSplit()),
    )


def revised(before: Setup, after: Setup, cache: WorkCache, notices: list[Message]) -> Setup:
    """The same table, edited or read another way. Settings stay where they still apply."""
    old, new = cache(before).table, cache.document(after).table
    if new.target.name != old.target.name or new.outcomes is None:
        if looks_like_regression(new):
            after = with_changes(after, {"algorithm": "regression"})
        elif criterion_of(after.settings).target is not Classes:
            after = with_changes(after, {"algorithm": "id3"})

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
    after = replace(
        after, validation_split=replace(after.validation_split, validation_swap=swapped)
    )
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
    return Setup(name, settings=default_settings(builtins()[name]))


def first_setup(new: Setup, before: Settings, cache: WorkCache, notices: list[Message]) -> Setup:
    """A new table keeps the algorithm and the book. Whatever else is set for it, it is told."""
    table = cache.document(new).table
    algorithm = before.algorithm if criterion_of(before).target is Classes else "id3"
    new = new.but(algorithm=algorithm, book=before.book)
    if looks_like_regression(table):
        new = new.but(algorithm="regression")
        notices.append(Message("app.now-regression", name=table.target.name, n=len(table.classes)))
    if len(table) > MOST_ROWS_WITHOUT_LIMIT:
        new = new.but(max_depth=STARTING_DEPTH)
        notices.append(Message("app.depth-limited", rows=f"{len(table):,}", depth=STARTING_DEPTH))
    return new
