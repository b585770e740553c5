"""Building a paper. The address holds it as its file would."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial

from engine.homework.order import PAPER_FILE
from engine.homework.paper import MOST_TITLE, Paper, PaperQuestion, read_paper, read_points
from engine.homework.record import MOST_PROBLEMS, points_text
from engine.homework.short import SHORT
from engine.homework.variants import KINDS
from engine.practice import worksheet
from engine.render.page.html import div, escape, tag
from engine.settings.setting import DECLARED
from engine.spelling.lists import read_list, write_list
from engine.tables.builtin import Builtin, builtins
from engine.tables.reading import Reading
from engine.tables.table import Table
from engine.wording import InputError

from ..data.intake import uploader
from ..screen.controls import Controls, aside, button, icon, row
from ..screen.screen import Screen
from ..screen.setting_controls import option_name, value_names
from ..screen.slots import Download
from ..state.state import Changes, State

PARAMETER = "sheet-paper"
USUAL_POINTS = {"counts": 4, "classify": 3, "evaluate": 7, "prune": 4}
LONG_POINTS = 10
# The one choice that each kind has on the page: its flag, and its values with the usual one first.
CHOICES: dict[str, tuple[str, Sequence[str]]] = {
    "counts": ("algorithm", SHORT["counts"].allowed["algorithm"]),
    "prune": ("prune", [*dict.fromkeys(["post", *SHORT["prune"].allowed["prune"]])]),
    "grow": ("algorithm", worksheet.ALGORITHMS),
}
FEATURES = {"grow": worksheet.FEATURES, "adaboost": ("numeric",)}


def _usual(kind: str) -> PaperQuestion:
    return PaperQuestion(kind, Fraction(USUAL_POINTS.get(kind, LONG_POINTS)))


FIRST = Paper("", list(map(_usual, USUAL_POINTS)))


class Builder:
    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self.say = screen.say
        self.paper = screen.parameter(
            PARAMETER, "", lambda text: read_paper(text.encode()) if text else FIRST
        )

    def table(self, name: str, reading: Reading) -> tuple[Table, Builtin | None]:
        """The one in use, or a built-in one. A path is never opened."""
        if name == self.screen.state.setup.own_name:
            return self.screen.work.table, None
        if name not in builtins():
            raise InputError("paper.no-path", name=name)
        return builtins()[name].read(reading).table, builtins()[name]

    # Changes

    def _with(self, paper: Paper) -> State:
        return self.screen.state.at({PARAMETER: paper.toml()})

    def _with_questions(self, start: int, stop: int, *new: PaperQuestion) -> State:
        questions = self.paper.questions
        return self._with(
            replace(self.paper, questions=[*questions[:start], *new, *questions[stop:]])
        )

    def _changed(self, i: int, sent: Changes) -> State:
        question = self.paper.questions[i]
        ((name, text),) = sent.items()
        if name == "kind":
            question = _usual(text if text in KINDS else question.kind)
        elif name == "points":
            question = replace(question, points=read_points(text or ""))
        else:
            flags = {k: v for k, v in {**question.flags, name: text}.items() if v}
            question = replace(question, flags=flags)
        return self._with_questions(i, i + 1, question)

    def _swapped(self, i: int, _: object) -> State:
        return self._with_questions(i, i + 2, *self.paper.questions[i : i + 2][::-1])

    def _removed(self, i: int, _: object) -> State:
        self.screen.visit.undoable("paper.removed")
        return self._with_questions(i, i + 1)

    def _added(self, sent: Changes) -> State | None:
        end, kind = len(self.paper.questions), sent.get("kind") or ""
        return self._with_questions(end, end, _usual(kind)) if kind in KINDS else None

    def _opened(self, name: str, data: bytes) -> State:
        paper = self.screen.visit.cache.aside(
            "worksheet.making", partial(read_paper, data), brief=True
        )
        self.screen.visit.undoable("paper.replaced")
        return self._with(paper)

    # Controls

    def controls(self) -> str:
        say, screen, paper = self.say, self.screen, self.paper

        def titled(sent: Changes) -> State:
            return self._with(replace(paper, title=(sent["title"] or "")[:MOST_TITLE]))

        title = screen.controls("paper-title", titled)
        html = title.field(
            "title", say("paper.title"), paper.title, placeholder=say("paper.untitled")
        )
        html += tag(
            "ol", "ss-paper-questions", "".join(map(self._question, range(len(paper.questions))))
        )
        kinds = {"": say("mark.choose")} | self._kinds()
        add = screen.controls("paper-add", self._added).select("kind", say("paper.add"), kinds, "")
        points = points_text(sum((question.points for question in paper.questions), Fraction()))
        total = aside(say("paper.sum", n=len(paper.questions), points=points))
        html += row(add * (len(paper.questions) < MOST_PROBLEMS), total, classes="ss-paper-end")
        save = screen.slots.add(Download(say("paper.save"), PAPER_FILE, paper.toml))
        file = tag("summary", "", escape(say("paper.file"))) + save
        return html + tag("details", "", file + uploader(screen, self._opened, say("paper.open")))

    def _kinds(self) -> dict[str, str]:
        return {kind: self.say(f"paper.kind-{kind}") for kind in (*SHORT, *KINDS)}

    def _question(self, i: int) -> str:
        say, screen, questions = self.say, self.screen, self.paper.questions
        question = questions[i]
        controls = screen.controls(f"paper-{i}", partial(self._changed, i))
        points = points_text(question.points)
        fields = controls.select("kind", say("paper.kind"), self._kinds(), question.kind)
        fields += controls.field("points", say("paper.points"), points, inputmode="decimal")
        moves = [
            button(
                icon("down"),
                screen.on(f"paper-swap-{at}", partial(self._swapped, at)),
                label=say(f"paper.{way}"),
                classes=f"ss-{way}",
                disabled=None if 0 <= at < len(questions) - 1 else "disabled",
            )
            for way, at in (("up", i - 1), ("down", i))
        ]
        if len(questions) > 1:
            remove = screen.on(f"paper-remove-{i}-of-{len(questions)}", partial(self._removed, i))
            moves.append(button(icon("close"), remove, label=say("paper.remove")))
        return tag(
            "li", "", div("ss-paper-line", fields + row(*moves)) + self._flags(controls, question)
        )

    def _flags(self, controls: Controls, question: PaperQuestion) -> str:
        """Its own choices; and whatever else its file says, which stays in sight."""
        say, rest, html = self.say, dict(question.flags), ""
        if question.kind in CHOICES:
            flag, values = CHOICES[question.kind]
            value = rest.pop(flag, values[0])
            names = value_names(flag, say, [*values, value])
            html += controls.select(flag, option_name(flag, say), names, value)
        if question.kind in FEATURES:
            chosen = {*read_list(rest.pop("with", ""))}
            pills = (
                controls.button(
                    escape(say(f"worksheet.{feature}")),
                    {"with": write_list(sorted(chosen ^ {feature}))},
                    aria_pressed=str(feature in chosen).lower(),
                )
                for feature in FEATURES[question.kind]
            )
            html += row(*pills)
        told = [
            DECLARED[f].told(text, say) if f in DECLARED else f"{f} = {text}"
            for f, text in rest.items()
        ]
        return html + (aside(say("worksheet.semicolon").join(told)) if told else "")
