"""The lesson on an audit: the verdict on the whole tree, and then each node that differs."""

from dataclasses import replace

from ...settings.setting import DECLARED
from ...steps import blocks as b
from ...steps.blocks import Block, Note, Panel, Slide
from ...steps.lesson import ListedLesson
from ...trees.given.audit import Audit, Options
from ...trees.given.judging import Finding, Judged
from ...trees.splits import Candidate
from ...trees.targets import heaviest
from ...wording import Voice
from ..growing.choice import MOST_RANKED
from ..growing.node import stop_reason
from ..growing.places import Phase, Place, name_of
from ..scene import MOST_LINES, Scene
from ..tree_views import tree_around, unlinked, whole_tree
from .slides import settings_name

VERDICT = "verdict"
MARKS = {Finding.BEST: "✓", Finding.LEAF: "✓"}
MOST_EXPLANATIONS = 3
FITTED_LIMITS = {"min-weight", "min-gain"}  # some value of them explains most early leaves


class Auditing(ListedLesson):
    """A node's step has its path for a name. One that is as ours is off the main row."""

    def __init__(self, audit: Audit) -> None:
        self.audit, self.tree = audit, audit.tree
        self._differing = [j for j in audit.nodes if not j.finding.is_right or _is_tie(j)]
        super().__init__([VERDICT, *(self.tree.name(j.node) for j in self._differing)])

    def find(self, name: str) -> int:
        is_aside = name not in self._positions and self.tree.node_at(name)
        return 0 if is_aside else super().find(name)

    def step(self, name: str, say: Voice) -> Slide:
        self.find(name)
        scene, node = Scene(self.tree, say), self.tree.node_at(name)
        return self._node(scene, self.audit.nodes[node.id]) if node else self._verdict(scene)

    def _marked(self, scene: Scene, at: Judged | None, *, whole: bool) -> Panel:
        """As lines of text, a test is seen only in its branches, so they bear its mark."""

        def signed(id_: int | None, text: str) -> str:
            if id_ is None:
                return text
            judged = self.audit.nodes[id_]
            return f"{'＝' if _is_tie(judged) else MARKS.get(judged.finding, '✗')} {text}"

        def mark(id_: int, drawn: b.DrawnNode) -> b.DrawnNode:
            condition = signed(self.tree.nodes[id_].parent, drawn.condition)
            drawn = replace(drawn, label=signed(id_, drawn.label), condition=condition)
            return drawn if at else replace(drawn, current=False, lit=False)

        view = tree_around(scene, self.tree.nodes[at.node.id if at else 0], mark)
        return Panel(
            scene.say("audit.yours"), (replace(view, whole=whole),), scene.say("audit.marks")
        )

    def _verdict(self, scene: Scene) -> Slide:
        say, audit, wrong = scene.say, self.audit, self.audit.first_wrong
        is_cut_short = bool(self.tree.depth) and not audit.slips
        doubtful = FITTED_LIMITS if is_cut_short else {*FITTED_LIMITS, "max-depth"}
        conventions = [changes for changes in audit.explained_by if not doubtful & set(changes)]
        named = [_named(changes, say) for changes in audit.explained_by[:MOST_EXPLANATIONS]]
        at = wrong or next(iter(self._differing), None)
        notes: list[Block] = []
        if at is None:
            headline = say("audit.agrees")
        elif wrong is None:
            headline = say("audit.only-ties", n=len(self._differing))
        elif conventions:
            headline = say("audit.convention", changes=_named(conventions[0], say))
            named = [text for text in named if text != _named(conventions[0], say)]
        else:
            headline = say("audit.first-wrong", where=_where(scene, at), what=self._told(scene, at))
            at = None
        if at:
            notes.append(Note(say("audit.at", where=_where(scene, at), what=self._told(scene, at))))
        if named:
            notes.append(Note(say("audit.also-under", changes=say("audit.or").join(named))))
        bugs = [
            Note(
                say("audit.bug", name=say(f"audit.{bug}"), hint=say(f"audit.{bug}-hint")), "verdict"
            )
            for bug in audit.slips
        ]
        if audit.unshown:
            names = [say(f"audit.{bug}") for bug in audit.unshown]
            bugs.append(Note(say("audit.unshown", names=say("audit.and").join(names))))
        elif audit.agrees and audit.tries_bugs:
            bugs.append(Note(say("audit.all-shown")))
        elif not (bugs or audit.explained_by or audit.agrees) and audit.tries_bugs:
            bugs.append(Note(say("audit.no-bug"), "aside"))
        ours = replace(unlinked(whole_tree(Scene(audit.ours, say), weights=False)), whole=False)
        title = say("audit.ours", name=settings_name(audit.ours, say))
        under = [Panel("", (*bugs, *notes))] if bugs or notes else []
        return Slide(
            VERDICT,
            say("audit.title"),
            headline,
            (
                self._marked(scene, wrong, whole=True),
                *under,
            ),
            (Panel(title, (ours,)),),
            scene.legend,
            layout="pair",
        )

    def _told(self, scene: Scene, judged: Judged) -> str:
        """The finding at one node, as a sentence."""
        say, node, own, best = scene.say, self.tree.nodes[judged.node.id], judged.own, judged.best
        key, target = f"audit.{judged.finding}", scene.target
        measure = scene.measure(node)
        told: dict[str, object] = {"term": scene.term(measure.key)}
        for name, test in (("own", own), ("best", best)):
            told[name] = test and scene.label(test)
            told[f"{name}_score"] = test and scene.number(measure.of(test))
        if own and best and _is_tie(judged):
            key = "audit.tied"
        elif own and judged.finding is Finding.LOWER:
            key = self._why_lower(judged, own)
        elif own and judged.lacking:
            labels = scene.table.attributes[own.attribute].labels
            told["values"] = [labels[code] for code in judged.lacking]
        elif judged.finding is Finding.SPLITS_ON:
            stop = f"pure-{target.kind}" if judged.ours.stop == "pure" else judged.ours.stop
            told["why"] = say(f"stop.{stop}-short")
        if node.split is None:
            voter = self.tree.voter(node)
            right = heaviest(voter.tally)[0] if target.classes else voter.sample.mean
            told["said"] = target.outcome(node.prediction).text
            told["right"] = target.outcome(right).text
            key += "-empty" * (judged.finding is Finding.WRONG_CLASS and not node.sample)
            key += "-alone" * (judged.finding is Finding.STOPS_EARLY and best is None)
        return say(key, **told)

    def _why_lower(self, judged: Judged, own: Candidate) -> str:
        rules, choice = self.tree.rules, judged.ours.choice
        if own.attribute >= len(self.audit.table.attributes) and len(own.test.attributes) == 1:
            return "audit.lower-id"
        if choice is None or rules.score(own) < rules.score(choice.winner) - 1e-9:
            return "audit.lower"
        is_weak = choice.mean_gain is not None and own.net_gain < choice.mean_gain
        return "audit.lower-gain" if is_weak else "audit.lower-kind"

    def _node(self, scene: Scene, judged: Judged) -> Slide:
        say, node = scene.say, self.tree.nodes[judged.node.id]
        rows, target = scene.rows(node), scene.target
        tests = {"audit.your-test": judged.own, "audit.our-test": judged.best}
        if judged.own and judged.finding in (Finding.BEST, Finding.MISSING_BRANCH):
            del tests["audit.our-test"]
        blocks: list[Block] = []
        for key, test in tests.items() if rows else ():
            if test and test.rho:
                blocks += _working(scene, judged, test, say(key, test=scene.label(test)))
        if not blocks:
            lines = [target.line(say("grow.this-node"), rows)]
            if not rows:
                lines.append(target.line(say("grow.parent"), scene.rows(self.tree.voter(node))))
            blocks = [b.Ledger(("", target.rows_head(rows), ""), target.counted, tuple(lines))]
        if judged.ours.stop and judged.finding is not Finding.STOPS_EARLY:
            ours = replace(node, stop=judged.ours.stop, choice=judged.ours.choice)
            blocks.append(Note(stop_reason(scene, ours), "aside"))
        scores = [self._scores(scene, judged)] if judged.best else []
        what = self._told(scene, judged)
        return Slide(
            self.tree.name(node),
            scene.condition(node),
            what[:1].upper() + what[1:],
            (self._marked(scene, judged, whole=False), *scores),
            (Panel("", tuple(blocks)),),
            scene.legend,
            node=node.id,
        )

    def _scores(self, scene: Scene, judged: Judged) -> Panel:
        node, own, best = self.tree.nodes[judged.node.id], judged.own, judged.best
        measure, rules = scene.measure(node), self.tree.rules
        ranked = sorted(judged.ours.splittable, key=lambda c: (c is not best, -rules.score(c)))
        bars = []
        for test in sorted(ranked[: MOST_RANKED // 4], key=lambda c: c.attribute):
            go = name_of(self.tree, Place(node, Phase.TEST, test.attribute))
            score = measure.of(test)
            state: b.BarState = "best" if test is best else "plain"
            bars.append(b.Bar(scene.label(test), max(score, 0.0), scene.number(score), state, go))
        if own and scene.label(own) not in (bar.label for bar in bars):
            score = measure.of(own)
            bars.append(b.Bar(scene.label(own), max(score, 0.0), scene.number(score)))
        board = b.Scoreboard(tuple(bars), max(bar.value for bar in bars))
        return Panel(scene.say("grow.scores", term=scene.term(measure.key)), (board,))


def _is_tie(judged: Judged) -> bool:
    """Another attribute may part the rows just as ours does."""
    own, best = judged.own, judged.best
    is_other = own and best and own.attribute != best.attribute
    return judged.finding is Finding.TIED or (judged.finding is Finding.BEST and bool(is_other))


def _where(scene: Scene, judged: Judged) -> str:
    node = scene.tree.nodes[judged.node.id]
    return scene.conditions(node) if node.depth else scene.say("audit.the-root")


def _named(changes: Options, say: Voice) -> str:
    each = (DECLARED[flag].told(text, say) for flag, text in changes.items())
    flags = " ".join(f"--{flag} {text}" for flag, text in changes.items())
    return " + ".join(each) + ("" if say.in_app else f" ({flags})")


def _working(scene: Scene, judged: Judged, test: Candidate, title: str) -> list[Block]:
    node, target = scene.tree.nodes[judged.node.id], scene.target
    working, measure = scene.working(scene.rows(node), test), scene.measure(node)
    lines = [
        target.line(scene.branch_label(working.split, v), working.parts[v], target.written(line))
        for v, line in list(working.branches.items())[:MOST_LINES]
    ]
    results = [working.remaining]
    if not measure.lower_is_better:
        results += [working.gain_on_known, working.gain][: 2 if working.unknown else 1]
    if scene.tree.rules.by_ratio and len(working.branches) > 1:
        results.append(working.gain_ratio)
    heads = (title, target.rows_head(working.rows), scene.term(scene.criterion.term))
    formulas = (target.written(line, boxed=line is results[-1]) for line in results)
    return [b.Ledger(heads, target.counted, tuple(lines)), b.Formulas(tuple(formulas))]
