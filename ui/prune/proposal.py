"""The pruning that the Prune page opens on, until the learner sets their own."""

from __future__ import annotations

from dataclasses import replace

from engine.textbook.examples import book_validation
from engine.trees.pruning import METHODS, UNPRUNED, method_of, methods_for
from engine.trees.validation import ValidationSplit

from ..state.changes import builtin_setup
from ..state.state import Setup
from ..state.work import WorkCache

DRAW = ValidationSplit(validation_share=0.3, seed=1)
FEWEST_ROWS_TO_DRAW_FROM = 4
PROPOSED = ("validation", "prefer", *ValidationSplit.declared)


def proposal(setup: Setup, cache: WorkCache, *, insisting: bool = False) -> Setup:
    """The book's method, on the book's validation rows or else on a draw.

    A method that was chosen and has no rows gets none, unless `insisting`: they may be about to
    be ticked by hand.
    """
    settings, work = setup.settings, cache(setup)
    can_draw = len(work.table) >= FEWEST_ROWS_TO_DRAW_FROM and not setup.is_tree_alone
    if method_of(settings) is UNPRUNED:
        name = "loss" if settings.book == "li" or not can_draw else "post"
        fits = (
            settings.algorithm != "cart"
            and not setup.is_tree_alone
            and name in methods_for(settings)
        )
        setup, insisting = setup.but(prune=name if fits else "ccp"), True
    method = METHODS[setup.settings.prune or method_of(settings).name]
    if not (insisting and method.needs_validation and can_draw) or work.tree.held_out:
        return setup
    book = book_validation(setup.table)
    own = setup.but(book=book and book.book).settings.for_growing.in_force
    if book and not setup.reading.options and own == builtin_setup(setup.table).settings.in_force:
        return setup.but(validation=book.validation, prefer=book.prefer)
    return replace(setup, validation_split=DRAW)


def has_proposed_rows(own: Setup, everywhere: Setup) -> bool:
    """Whether the page holds out only the rows that a proposal brought."""
    book = book_validation(own.table)
    is_books = book is not None and own.settings.validation == book.validation
    is_new = bool(everywhere.differences(own).keys() & {"validation", "validation-share"})
    return is_new and (is_books or own.validation_split == DRAW)
