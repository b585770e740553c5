"""The quantities of an ensemble that can be checked, and a question about one by its names."""

from ..lessons.ensembles.lesson import EnsembleLesson
from ..lessons.growing.places import node_named
from ..wording import InputError, Voice
from .quantities import of_round
from .quantities.question import Question
from .questions import quantities, question_about

OF_ROUNDS: dict[str, type[of_round.OfRound]] = {
    kind.role: kind
    for kind in (
        *(of_round.WeightedError, of_round.Alpha, of_round.Normaliser, of_round.NextWeight),
        *(of_round.Residual, of_round.Score, of_round.Probability),
        *(of_round.Gradient, of_round.Hessian, of_round.VoteSum),
    )
}


def round_quantities(lesson: EnsembleLesson) -> dict[str, type[of_round.OfRound]]:
    return {name: kind for name, kind in OF_ROUNDS.items() if kind.suits(lesson)}


def round_question(
    lesson: EnsembleLesson,
    say: Voice,
    quantity: str,
    number: int = 1,
    *,
    row: str | None = None,
    of_class: str | None = None,
    node: str = "r",
    attribute: str | None = None,
    cut: str | None = None,
) -> Question:
    """One of the round's own, or else of its tree.

    There an attribute that is left out is the node's winner, and a leaf may be named by a row.
    """
    part, table = lesson.round_numbered(number, of_class), lesson.ensemble.table
    position = None if row is None else int(table.rows([row])[0])
    if kind := round_quantities(lesson).get(quantity):
        leaf = lesson.scene(say).tree
        which = part.of_class
        if of_class is None and position is not None and len(part.trees) > 1:
            which = int(table.target.codes[position])
        told = {"lesson": lesson, "number": number, "of_class": which, "is_in_round": True}
        return kind(leaf, leaf.root, quantity, row=position, say=lesson.finer(say), **told)  # type: ignore[arg-type]
    tree = part.parts[0].as_grown
    if quantity not in (suiting := quantities(tree)):
        allowed = [*round_quantities(lesson), *suiting]
        raise InputError("setting.not-one-of", name="quantity", value=quantity, allowed=allowed)
    at = node_named(tree, node)
    if quantity == "leaf-value" and position is not None:
        at = next((leaf for leaf in part.tree.leaves if position in leaf.sample.rows), at)
    tested = None if attribute is None else tree.rules.attribute(attribute)
    if tested is None and at.choice and "attribute" in suiting[quantity][0].needs:
        tested = at.choice.winner.attribute
    return question_about(tree, at, quantity, tested, cut, position, lesson.finer(say), True)
