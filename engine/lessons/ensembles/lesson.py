"""The steps that every ensemble shares. Those of a round are named such as `round-2/error`."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, partial
from itertools import groupby, product

import numpy as np

from ...ensembles import Ensemble
from ...ensembles.ensemble import Round
from ...maths.formula import Equation, as_typed
from ...maths.numbers import MOST_DIGITS
from ...steps.blocks import Block, GridRow, Listing, Note, Panel, Plot, Slide
from ...steps.lesson import ListedLesson
from ...tables.table import Floats
from ...trees.grow import grow
from ...trees.sample import Sample
from ...trees.settings import Settings
from ...wording import InputError, Voice
from ..growing.lesson import Growing, finished_step
from ..growing.places import DONE, Pace, Phase, Place, name_of
from ..growing.rows import table_step
from ..scene import Scene
from ..tree_views import whole_tree
from . import pictures
from .across import Lines, across

START = "start"
OF_A_TREE = ("choice", "split", "tree", "prune", "leaves")


@dataclass(frozen=True)
class Told:
    """A step of a round. Under ask first, `answers` are blanked, and `before` is the picture."""

    headline: str
    question: str
    picture: Callable[[], Panel]
    lines: Lines = field(default_factory=dict)
    answers: Lines = field(default_factory=dict)
    blocks: Sequence[Block] = ()
    before: Callable[[], Panel] | None = None
    asked: Panel | None = None  # where blanks would not hide the answer
    lists_all: bool = False  # page by page, if the rows are too many to stand side by side


class RoundsTree(Growing):
    """Grow's own steps, on a tree of one round."""

    def __init__(self, lesson: "EnsembleLesson", round_: Round, pace: Pace) -> None:
        self._lesson = lesson
        self._round = round_.parts[0]
        super().__init__(self._round.as_grown, pace)

    def step(self, name: str, say: Voice) -> Slide:
        slide = super().step(name, self._lesson.finer(say))
        return replace(slide, where=f"{self._lesson.where(self._round, say)} · {slide.where}")


class EnsembleLesson(ListedLesson):
    """A subclass has a method for each of its `phases` but `choice`, `split` and `tree`.

    Where a round has a tree for each class, those `OF_A_TREE` come for each: `round-1/split/2`.
    """

    has_skips = True
    more_digits = 0

    def __init__(self, ensemble: Ensemble) -> None:
        self.ensemble = ensemble
        self.along = pictures.axes(ensemble)
        self.totals = lru_cache(3)(ensemble.totals)
        self.scene = lru_cache(2)(self._scene)
        self.rounds = self.rounds_told()
        self._places = dict(place for round_ in self.rounds for place in self._places_in(round_))
        super().__init__([START, *self._places, DONE])

    def _places_in(self, round_: Round) -> Iterator[tuple[str, tuple[Round, str]]]:
        for of_a_tree, phases in groupby(self.phases, OF_A_TREE.__contains__):
            for part, phase in product(round_.parts if of_a_tree else [round_], phases):
                which = "" if part.of_class is None else f"/{part.of_class + 1}"
                if phase in self.phases_of(part):
                    yield f"round-{round_.number}/{phase}{which}", (part, phase)

    @property
    @abstractmethod
    def phases(self) -> tuple[str, ...]: ...

    def variant(self) -> str:
        """The wording's name for its idea and its source."""
        return self.ensemble.name

    def rounds_told(self) -> Sequence[Round]:
        return self.ensemble.rounds

    def phases_of(self, round_: Round) -> Sequence[str]:
        """A stump is whole once its root is split, and one attribute needs no comparing."""
        tree = round_.as_grown
        needed = {"choice": len(tree.root.splittable) > 1, "tree": tree.depth > 1}
        return [phase for phase in self.phases if needed.get(phase, True)]

    def finer(self, say: Voice) -> Voice:
        return replace(say, digits=min(say.digits + self.more_digits, MOST_DIGITS))

    def _scene(self, say: Voice) -> Scene:
        """The table with its own target, as a tree of one leaf."""
        algorithm = "id3" if self.ensemble.target.classes else "regression"
        leaf = grow(self.ensemble.training, Settings(algorithm=algorithm, max_depth=0))
        return Scene(leaf, self.finer(say))

    # Finding one's way

    def round_at(self, name: str) -> Round | None:
        return self._places[name][0] if name in self._places else None

    def round_numbered(self, number: int, of_class: str | None = None) -> Round:
        """Or its part that is this class's."""
        if not 1 <= number <= len(self.rounds):
            raise InputError("ensemble.no-round", m=number, n=len(self.rounds))
        round_, target = self.rounds[number - 1], self.ensemble.table.target
        if of_class is None:
            return round_
        if len(round_.trees) == 1:
            raise InputError("ensemble.one-tree-a-round")
        if (code := target.code(of_class)) is None:
            told = {"value": of_class, "allowed": list(target.labels)}
            raise InputError("setting.not-one-of", name="class", **told)
        return round_.parts[code]

    def name_in(self, number: int, position: int = 0) -> str:
        return [name for name, _ in self._places_in(self.rounds[number - 1])][position]

    def around_tree(self, part: Round) -> tuple[str, str]:
        """The first step on this tree of a round, and the one that follows its growing."""
        places = self._places_in(self.rounds[part.number - 1])
        own = [name for name, (of, phase) in places if of is part and phase in OF_A_TREE[:3]]
        return own[0], self.moved(own[-1], 1)

    def of_class(self, scene: Scene, k: int | None, text: str) -> str:
        name = "" if k is None else scene.target.classes[k].text
        return scene.say("ensemble.of-class", text=text, name=name) if name else text

    def trees_in(self, rounds: int) -> int:
        return rounds * len(self.rounds[0].trees)

    def where(self, round_: Round, say: Voice) -> str:
        return self.of_class(
            self.scene(say), round_.of_class, say("ensemble.round", m=round_.number)
        )

    def nearest(self, name: str) -> str:
        """For a step that other settings had: the start of its round, or the end of all."""
        starts = (own for own in self.names if own.split("/")[0] == name.split("/")[0])
        return next(starts, DONE if name.startswith("round-") else START)

    def skipped(self, name: str) -> str:
        following = round_.number + 1 if (round_ := self.round_at(name)) else 1
        return DONE if name == DONE or following > len(self.rounds) else self.name_in(following)

    # Steps

    def step(self, name: str, say: Voice) -> Slide:
        self.find(name)
        scene, method = self.scene(say), self.ensemble.name
        within = ("choice", "tree") if "split" in self.phases else ()
        stages = [phase for phase in self.phases if phase not in within]
        outline = tuple(say(f"ensemble.{method}-{stage}", **self.symbols(say)) for stage in stages)
        if name in (START, DONE):
            slide = self._start(scene) if name == START else self._done(scene)
            return replace(slide, name=name, outline=outline, stage=-1)
        round_, phase = self._places[name]
        if phase in ("choice", "split"):
            slide = self._at_root(round_, phase, say)
        elif phase == "tree":
            slide = self.tree(Scene(round_.as_grown, scene.say), round_)
        else:
            slide = self._slide(
                scene, round_, getattr(self, phase.replace("-", "_"))(scene, round_)
            )
        where, stage = self.where(round_, say), phase if phase in stages else "split"
        told = replace(slide, name=name, where=where, outline=outline, stage=stages.index(stage))
        return replace(told, node=None, changes_tree=True)

    def _start(self, scene: Scene) -> Slide:
        say, ensemble, settings = scene.say, self.ensemble, self.ensemble.settings
        first = Scene(self.rounds[0].tree, say)
        term = first.term(first.measure(first.tree.root).key)
        key = f"ensemble.trees-{'unlimited' if settings.max_depth is None else 'limited'}"
        notes = (
            Note(say(f"ensemble.{self.variant()}-idea", **self.constants(scene))),
            Note(say(key, depth=settings.max_depth, term=term), "aside"),
        )
        title = Panel(
            say(f"ensemble.{ensemble.name}"), notes, say(f"ensemble.{self.variant()}-source")
        )
        headline = say(f"ensemble.{ensemble.name}-aim", target=scene.table.target.name)
        return replace(table_step(scene), headline=headline, right=(title,))

    @staticmethod
    def name_at_root(round_: Round, phase: str) -> str:
        """Of Grow's step that compares the attributes, or the one on all cuts of the best."""
        tree = round_.as_grown
        choice = tree.root.choice
        place = Place(tree.root, Phase.CHOICE if choice else Phase.LEAF)
        if choice and phase == "split":
            place = Place(tree.root, Phase.TEST, choice.winner.attribute)
        return name_of(tree, place)

    def _at_root(self, round_: Round, phase: str, say: Voice) -> Slide:
        slide = RoundsTree(self, round_, "attribute").step(self.name_at_root(round_, phase), say)
        is_known = phase == "split" and "choice" in self.phases_of(round_)
        return replace(slide, question="") if is_known else slide

    def tree(self, own: Scene, round_: Round) -> Slide:
        slide, n = finished_step(own), len(own.tree.leaves)
        return replace(slide, headline=own.say("ensemble.tree-grown", m=round_.number, n=n))

    def _slide(self, scene: Scene, round_: Round, told: Told) -> Slide:
        rows, lines = self.rows_shown(round_), {**told.lines, **told.answers}

        def working(hidden: Lines) -> Panel:
            table = across(scene, rows, lines, hidden, whole=told.lists_all) if lines else []
            return Panel("", (*table, *told.blocks))

        return Slide(
            "",
            "",
            told.headline,
            (told.picture(),),
            (working({}),),
            scene.legend,
            question=told.question,
            left_if_asked=lambda: ((told.before or told.picture)(),),
            right_if_asked=working(told.answers) if told.answers else told.asked,
        )

    def _done(self, scene: Scene) -> Slide:
        say, ensemble, rounds = scene.say, self.ensemble, self.ensemble.rounds
        if not rounds:
            nothing = (Panel("", (Note(say.tell(ensemble.ended)),) if ensemble.ended else ()),)
            picture = (self.tree_panel(scene, self.rounds[0]),)
            return Slide(
                "", say("grow.finished"), say("ensemble.no-trees"), picture, nothing, scene.legend
            )

        def row(i: int) -> GridRow:
            cells = self.summary(scene, rounds[i]).values()
            return GridRow((str(i + 1), *cells), go=self.name_in(i + 1))

        heads = (say("ensemble.round-head"), *self.summary(scene, rounds[0]))
        ended = [Note(say.tell(ensemble.ended), "verdict")] if ensemble.ended else []
        judged = list(rounds[-1].errors)[-1]
        name, score = self.score_name(scene, judged), scene.target.score(*rounds[-1].errors[judged])
        return Slide(
            "",
            say("grow.finished"),
            say("ensemble.done", n=self.trees_in(len(rounds)), name=name, score=score),
            (self.curve(scene, len(rounds)),),
            (Panel("", (*ended, Listing("", heads, len(rounds), row))),),
            scene.legend,
            layout="even",
        )

    # What a method tells in its own way

    def constants(self, scene: Scene) -> dict[str, object]:
        """For the sentence on its idea."""
        return {}

    def summary(self, scene: Scene, round_: Round) -> dict[str, str]:
        """A round as a line of the last step's table."""
        roots = ((Scene(tree, scene.say), tree.root.split) for tree in round_.trees)
        tests = [own.label(split) if split else "—" for own, split in roots]
        return {scene.say("grow.root"): scene.say("ensemble.listed", names=tests)}

    @abstractmethod
    def added_up(self, scene: Scene, outputs: Floats, tree: int | None = None) -> list[Equation]:
        """The vote or the sum for one row, from its outputs in the first rounds."""

    def symbols(self, say: Voice) -> dict[str, str]:
        """The book's own, for sentences."""
        return {}

    def rule(self, scene: Scene) -> str:
        """How that comes to a prediction."""
        return scene.say(f"ensemble.rule-{scene.target.kind}")

    def estimate(self, scene: Scene, upto: int) -> list[Note]:
        """How well the first trees do on rows that they never saw, if the method can tell."""
        return []

    def weight_of(self, scene: Scene, round_: Round) -> str:
        return as_typed(round_.weight).text(scene.number)

    def height(self, scene: Scene) -> tuple[str, Callable[[Floats], Floats] | None, Floats]:
        """Over one attribute: the other axis's title, the totals on it, and each row's place."""
        name, truth = scene.table.target.name, self.ensemble.target.truth
        if not scene.target.classes:
            return name, self.ensemble.decide, truth
        return name, None, self._class_heights(scene)[truth.astype(np.intp)]

    def _class_heights(self, scene: Scene) -> Floats:
        """Of two classes, the positive one is above."""
        codes = np.arange(len(scene.target.classes))
        return (codes == self.ensemble.table.positive if len(codes) == 2 else codes).astype(float)

    def rows_shown(self, round_: Round) -> Sequence[int]:
        """In the order in which they are worth showing, if not all fit."""
        return self._training_rows

    @cached_property
    def _training_rows(self) -> list[int]:
        return list(self.ensemble.training.rows.tolist())

    # Parts of steps

    def score_name(self, scene: Scene, rows: str) -> str:
        return scene.say(
            f"ensemble.score-{scene.target.kind}", rows=scene.say(f"ensemble.on-{rows}")
        )

    def verdicts(self, scene: Scene, predictions: Floats) -> Callable[[int], str]:
        """What is said of each row, with a cross where a class is wrong."""
        target, truth = scene.target, self.ensemble.target.truth

        def cell(row: int) -> str:
            is_wrong = target.classes and predictions[row] != truth[row]
            return target.outcome(predictions[row]).text + (" ✗" if is_wrong else "")

        return cell

    def outputs_of(self, row: int, upto: int) -> Floats:
        """`[m]` is what round m + 1 says of this row of the table."""
        outputs = [round_.outputs[row] for round_ in self.ensemble.rounds[:upto]]
        return np.reshape(outputs, (-1, self.rounds[0].outputs.shape[1]))

    def worked_for(self, scene: Scene, row: int, upto: int) -> list[Block]:
        note = Note(
            scene.say("ensemble.rule-for-row", rule=self.rule(scene), id=scene.table.ids[row]),
            "aside",
        )
        return [note, scene.target.concluding(*self.added_up(scene, self.outputs_of(row, upto)))]

    def plane(self, scene: Scene, upto: int | None, sample: Sample | None = None) -> Plot | None:
        if not self.along:
            return None
        (title, height, heights), rows = self.height(scene), sample or self.ensemble.training
        plot = pictures.over_rows(scene, self.ensemble, self.along, rows, upto, height, heights)
        if len(self.along) == 2:
            return plot
        names = (chip.text for chip in scene.target.classes)
        ticks = (
            () if height else tuple(zip(self._class_heights(scene).tolist(), names, strict=True))
        )
        return replace(plot, y_title=title, y_ticks=ticks)

    def together(self, scene: Scene, upto: int, mark: Sequence[float] = ()) -> Callable[[], Panel]:
        """What the trees so far say together; where that cannot be drawn, how well they do."""

        def panel() -> Panel:
            if plot := self.plane(scene, upto):
                plot = pictures.marked(plot, [mark[a] for a in self.along]) if mark else plot
                return Panel(
                    scene.say("ensemble.together" if upto else "app.rows", n=self.trees_in(upto)),
                    (plot,),
                )
            return self.curve(scene, upto) if upto else self.tree_panel(scene, self.rounds[0])

        return panel

    def curve(self, scene: Scene, upto: int) -> Panel:
        plot = pictures.curve(scene, self.ensemble, upto, partial(self.name_in, position=-1))
        return Panel(scene.say("ensemble.by-trees"), (plot,))

    def tree_panel(self, scene: Scene, round_: Round) -> Panel:
        view = whole_tree(Scene(round_.tree, scene.say), weights=False)
        title = self.of_class(scene, round_.of_class, scene.say("ensemble.tree", m=round_.number))
        return Panel(title, (view,), scene.say("grow.click-a-node"))
