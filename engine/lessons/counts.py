"""The lesson on counts alone: the node, each split by each measure, and then all side by side."""

from dataclasses import replace
from functools import lru_cache

from ..maths.formula import Equation, minus
from ..maths.marks import Words
from ..steps import blocks as b
from ..steps.blocks import Block, Chip, Note, Panel, Slide
from ..steps.lesson import ListedLesson
from ..trees.algorithms import criterion_of
from ..trees.counts import Counts, best_of, candidates_of
from ..trees.settings import Settings
from ..wording import Voice
from .scene import MOST_LINES, Scene, side_by_side
from .telling.rows import Rows, shares_among
from .telling.working import Working
from .tree_views import undecided
from .warm_up import MEASURES, chords

NODE, RATIO, ALL = "node", "ratio", "all"


class _Worked:
    """Every split's working by one criterion."""

    def __init__(self, counts: Counts, settings: Settings, criterion: str, say: Voice) -> None:
        self.scene = scene = Scene(counts.tree(settings.but(criterion=criterion)), say)
        self.rows = scene.rows(scene.tree.root)
        self.splits = [scene.working(self.rows, c) for c in candidates_of(counts, scene.tree)]


class CountsLesson(ListedLesson):
    """`2/gini` is the second split's Gini index. The settings' own criterion comes first."""

    def __init__(self, counts: Counts, settings: Settings) -> None:
        self.counts, self.settings = counts, settings
        self.criterion = counts.tree(settings).rules.criterion.name
        self._by = lru_cache(8)(lambda criterion, say: _Worked(counts, settings, criterion, say))
        self._measures = sorted(MEASURES, key=lambda name: name != criterion_of(settings).name)
        parts = [self.criterion, RATIO, *self._measures[1:]]
        splits = [f"{i}/{part}" for i in range(1, len(counts.splits) + 1) for part in parts]
        super().__init__([NODE, *splits, *[ALL] * bool(splits)])

    def step(self, name: str, say: Voice) -> Slide:
        self.find(name)
        if name in (NODE, ALL):
            return self._node(say) if name == NODE else self._all(say)
        number, part = name.split("/")
        i, worked = int(number) - 1, self._by(self.criterion if part == RATIO else part, say)
        scene, working = worked.scene, worked.splits[i]
        headline, question, blocks = (
            _ratio(scene, working) if part == RATIO else _fall(scene, working)
        )
        tree = Panel(self.counts.names[i], (_stump(scene, working),))
        return Slide(
            name,
            self.counts.names[i],
            headline,
            (tree, Panel("", (self._scores(say, name),))),
            (Panel("", (*self._on_parent(say, i), *blocks)),),
            scene.legend,
            question=question,
            left_if_asked=lambda: (tree,),
        )

    def given(self, say: Voice) -> list[Block]:
        """The counts as they were understood, with no working."""
        scene, rows = (worked := self._by(self.criterion, say)).scene, worked.rows
        lines = [(say("counts.the-node"), *scene.target.counts(rows))]
        for working in worked.splits:
            for v, part in enumerate(working.parts):
                lines.append((f"{working.name} · {_branch(say, v)}", *scene.target.counts(part)))
        heads = ("", *(chip.text for chip in scene.target.classes))
        return [b.grid(heads, *lines), *self._on_parent(say, *range(len(worked.splits)))]

    def _on_parent(self, say: Voice, *splits: int) -> list[Note]:
        had_parent = any(self.counts.splits[i].had_parent for i in splits)
        return [Note(say("counts.first-is-parent"), "aside")] if had_parent else []

    def _node(self, say: Voice) -> Slide:
        scene, rows = (worked := self._by(self.criterion, say)).scene, worked.rows
        scenes = [self._by(name, say).scene for name in self._measures]
        lines = [own.criterion.impurity(rows, "D", own.notation) for own in scenes]
        ledger, _ = scene.target.node(rows, scene.criterion, scene.notation)
        assert isinstance(ledger, b.Ledger) and ledger.heads
        bars = (
            replace(line, rows=_bar(scene, part, rows))
            for line, part in zip(ledger.lines, filter(None, rows.by_class), strict=True)
        )
        ledger = replace(ledger, heads=("", "", ledger.heads[2]), lines=tuple(bars))
        working = (scene.target.written(line, symbols=True, boxed=True) for line in lines)
        values = dict(zip(self._measures, (scene.number(x.value) for x in lines), strict=True))
        counts = " : ".join(scene.target.counts(rows))
        node = undecided(scene, b.DrawnNode("mix", ""), rows)
        parent = self._on_parent(say, *range(len(self.counts.splits)))
        return Slide(
            NODE,
            say("counts.the-node"),
            say("counts.node", counts=counts, **values),
            (Panel(say("counts.the-node"), (b.TreeView(lambda _: node),)),),
            (Panel("", (*parent, ledger, b.Formulas(tuple(working)))),),
            scene.legend,
            question=say("counts.node?", counts=counts),
        )

    def _scores(self, say: Voice, at: str = "") -> b.Grid:
        """A line for each score and a column for each split, with a star at the best."""
        rows, number = [], at.partition("/")[0] or "1"
        for part in (self.criterion, RATIO, *self._measures[1:]):
            worked = self._by(self.criterion if part == RATIO else part, say)
            scene, shows_remaining = worked.scene, worked.scene.criterion.shows_remaining
            term = scene.criterion.remaining_term if shows_remaining else scene.criterion.gain_term
            lines = [w.remaining if shows_remaining else w.gain for w in worked.splits]
            scores = [w.candidate.gain or 0.0 for w in worked.splits]
            values = [line.value for line in lines]
            if part == RATIO:
                term, scores = "gain-ratio", [w.candidate.gain_ratio or 0.0 for w in worked.splits]
                values = scores
            best = best_of(scores) if len(scores) > 1 else []
            cells = (scene.number(value) + " ★" * (i in best) for i, value in enumerate(values))
            go = f"{number}/{part}"
            rows.append(b.GridRow((scene.term(term), *cells), lit=go == at, go=go))
        return b.Grid(("", *self.counts.names), tuple(rows), compact=True)

    def _all(self, say: Voice) -> Slide:
        worked, names = self._by(self.criterion, say), self.counts.names
        if len(names) == 1:
            return self._falls(say)
        scene, gains = worked.scene, [w.gain.value for w in worked.splits]
        best, term = best_of(gains), scene.term(scene.criterion.gain_term)
        bars = tuple(
            b.Bar(name, max(gain, 0.0), scene.number(gain), state, f"{i + 1}/{self.criterion}")
            for i, (name, gain) in enumerate(zip(names, gains, strict=True))
            for state in [_state(i, best)]
        )
        told = {"names": [names[i] for i in best], "term": term, "value": bars[best[0]].text}
        lines = tuple(_line(scene, name, w) for name, w in zip(names, worked.splits, strict=True))
        return Slide(
            ALL,
            say("counts.side-by-side"),
            say("counts.tie" if len(best) > 1 else "counts.winner", **told),
            (Panel(term, (b.Ranking((b.Scores(term, bars),)),)),),
            (
                Panel(
                    "",
                    (
                        b.grid((), *lines, compact=False),
                        replace(self._scores(say), compact=False),
                        Note(say("counts.stars"), "aside"),
                    ),
                ),
            ),
            scene.legend,
            layout="even",
            question=say("counts.winner?"),
            left_if_asked=lambda: (Panel("", (b.grid((), *lines),)),),
            right_if_asked=Panel("", (Note(say("grow.guess-first"), "aside"),)),
        )

    def _falls(self, say: Voice) -> Slide:
        """One split: how far each measure falls, and with two classes why."""
        scene = self._by(self.criterion, say).scene
        each = {name: self._by(name, say).splits[0] for name in MEASURES}
        own = each[self.criterion]
        falls = {
            name: Equation(Words(say("counts.fall")), minus(w.before.result(), w.weighed), name)
            for name, w in each.items()
        }
        values = {name: scene.number(abs(fall.value)) for name, fall in falls.items()}
        lines = [_ledger_line(scene, say("counts.before"), own.rows, own)]
        lines += [
            _ledger_line(scene, _branch(say, v), part, own) for v, part in enumerate(own.parts)
        ]
        blocks: list[Block] = [b.Ledger(None, scene.target.classes, tuple(lines))]
        picture: Block = _stump(scene, own)
        if len(scene.target.classes) == 2:
            picture = chords(scene, each)
            is_blind = abs(falls["error"].value) < 1e-9 < falls["entropy"].value
            blocks.append(Note(say("counts.blind" if is_blind else "counts.chord")))
        blocks.append(
            b.Formulas(tuple(f.written(scene.number, boxed=True) for f in falls.values()))
        )
        return Slide(
            ALL,
            say("counts.falls-title"),
            say("counts.falls", **values),
            (Panel("", (picture,)),),
            (Panel("", tuple(blocks)),),
            scene.legend,
            layout="even",
            question=say("counts.falls?"),
        )


def _state(i: int, best: list[int]) -> b.BarState:
    return "best" if i == best[0] else "tied" if i in best else "plain"


def _line(scene: Scene, name: str, working: Working) -> tuple[str, str]:
    return name, "  ".join(f"[{', '.join(scene.target.counts(part))}]" for part in working.parts)


def _branch(say: Voice, v: int) -> str:
    return say("counts.branch", n=v + 1)


def _bar(scene: Scene, rows: Rows, among: Rows) -> b.Mix:
    """The rows have no ids to list."""
    return scene.target.mix(rows, float(rows.weight / among.weight))


def _ledger_line(
    scene: Scene, label: str, rows: Rows, of: Working, *lines: Equation
) -> b.LedgerLine:
    formulas = tuple(map(scene.target.written, lines))
    return b.LedgerLine(label, _bar(scene, rows, of.rows), scene.target.counts(rows), formulas)


def _stump(scene: Scene, working: Working) -> b.TreeView:
    def draw(id_: int) -> b.DrawnNode:
        if id_:
            drawn = b.DrawnNode("mix", "", _branch(scene.say, id_ - 1))
            return undecided(scene, drawn, working.parts[id_ - 1])
        root = undecided(scene, b.DrawnNode("mix", ""), working.rows)
        return replace(root, children=tuple(range(1, len(working.parts) + 1)))

    return b.TreeView(draw)


def _fall(scene: Scene, working: Working) -> tuple[str, str, list[Block]]:
    say, how = scene.say, scene.criterion
    lines = [_ledger_line(scene, say("counts.before"), working.rows, working, working.before)]
    for v, part in enumerate(working.parts):
        impurity = [working.branches[v]] if part else []
        lines.append(_ledger_line(scene, _branch(say, v), part, working, *impurity))
    ledger = b.Ledger(("", "", scene.term(how.term)), scene.target.classes, tuple(lines), how.term)
    blocks: list[Block] = [ledger]
    if len(working.parts) > MOST_LINES:
        heads = ["", *(chip.text for chip in scene.target.classes), scene.term(how.term)]
        columns = [
            (str(v + 1), *scene.target.counts(working.parts[v]), scene.number(impurity.value))
            for v, impurity in working.branches.items()
        ]
        blocks = [replace(ledger, lines=ledger.lines[:2]), *side_by_side(heads, columns)]
    blocks.append(scene.target.concluding(working.remaining, working.gain))
    told = {
        "name": working.name,
        "term": scene.term(how.remaining_term if how.shows_remaining else how.gain_term),
        "value": scene.number(working.remaining.value),
        "fall": scene.number(abs(working.gain.value)),
    }
    key = "counts.remains" if how.shows_remaining else "counts.gain"
    return say(key, **told), say("counts.gain?", **told), blocks


def _ratio(scene: Scene, working: Working) -> tuple[str, str, list[Block]]:
    say, notation, lines = scene.say, working.notation, []
    for v, (part, share) in enumerate(zip(working.parts, shares_among(working.parts), strict=True)):
        named = Equation(notation.branch_share(notation.label(v)), share)
        bar = _bar(scene, part, working.rows)
        formula = scene.target.written(named, ending="none")
        lines.append(b.LedgerLine(_branch(say, v), bar, (scene.count(part.weight),), (formula,)))
    count = Chip(say("grow.count"), None)
    blocks: list[Block] = [b.Ledger(("", "", say("grow.share-of-branch")), (count,), tuple(lines))]
    if len(lines) > MOST_LINES:
        blocks = [*side_by_side(["", count.text], [(x.label, *x.counts) for x in lines])]
    told = {"name": working.name, "iv": scene.number(working.split_information.value)}
    if len(working.branches) < 2:
        blocks.append(scene.target.concluding(working.split_information))
        return say("counts.no-ratio", **told), say("grow.ratio?", **told), blocks
    blocks.append(Note(say("grow.hint-ratio"), "aside"))
    blocks.append(scene.target.concluding(working.split_information, working.gain_ratio))
    headline = say("grow.ratio", value=scene.number(working.gain_ratio.value), **told)
    return headline, say("grow.ratio?", **told), blocks
