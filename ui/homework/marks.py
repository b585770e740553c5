"""The marks on the page: the class by question and slip, and one student's feedback."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from engine.ensembles.settings import EnsembleSettings
from engine.homework import reports
from engine.homework.marking import NO_SLIP, Marks, Part, Submission, parts_of
from engine.homework.reports import Tally, cause_name
from engine.render import palette
from engine.render.layout.tree_layout import Area
from engine.render.page.html import div, escape, tag
from engine.steps.blocks import TreeView
from engine.tables.packed import pack
from engine.wording import Voice

from ..screen.controls import aside, link, row
from ..screen.screen import Body, Screen, card, cards
from ..screen.slots import Download
from ..stage.stage import stage_of, title
from ..state.address import OWN, address_of, setup_in
from ..state.pool import report
from ..state.state import State

MOST_COLOURS = len(palette.FILLS) - 1  # the last is for all rarer slips
MOST_PROBLEMS = 4
OF_ROUNDS = EnsembleSettings.declared
PAGES = {
    "evaluate": ("predict", {"view": "evaluate"})
}  # for a command with no page of its own name


def _parts(screen: Screen, script: Submission) -> list[Part]:
    key = ("parts", screen.state.place.get("homework"), script.variant, screen.say)
    return screen.visit.cache.remembered(key, partial(parts_of, script.entry, screen.say))


def _step_link(screen: Screen, part: Part, key: str) -> str:
    """It carries the student's own table, so that it opens in any tab."""
    variant, name, item = part.subject.variant, part.subject.title, part.item
    packed = pack(name, variant.frame)
    kept = "" if packed else screen.visit.cache.shelf.put(variant.frame)
    setup = setup_in({"data": OWN, "kept": kept, "name": name, **variant.options}, [])
    page, place = PAGES.get(item.page, (item.page, {}))
    place = {**place, **item.place} | {k: v for k, v in variant.options.items() if k in OF_ROUNDS}
    state = replace(screen.state, setup=setup, page=page, place=place)
    return link(escape(screen.say(key)), address_of(state, packed), "ss-button")


def _to_student(state: State, script: Submission | None) -> str:
    return address_of(state.at({"student": str(script.line) if script else None}))


# The class


def class_page(screen: Screen, marks: Marks, rules: str) -> str:
    """`rules` are the controls for how it is marked."""
    say = screen.say
    told = [div("ss-notice", escape(say.tell(problem))) for problem in marks.problems]
    if rest := told[MOST_PROBLEMS:]:
        summary = tag("summary", "", escape(say("mark.more-problems", n=len(rest))))
        told[MOST_PROBLEMS:] = [tag("details", "", summary + "".join(rest))]
    top = title(reports.headline(marks, say)) + div("ss-problems", "".join(told))
    if not marks.scripts:
        return top
    files = (
        ("mark.download-marks", "marks.xlsx", partial(reports.to_xlsx, marks, say)),
        ("mark.download-feedback", "feedback.html", partial(reports.to_html, marks, say, report)),
        ("mark.download-csv", "marks.csv", partial(reports.to_csv, marks, say)),
    )
    downloads = (screen.slots.add(Download(say(key), name, make)) for key, name, make in files)
    scores = card(_scores(screen, marks), row(*downloads), title=say("mark.scores"))
    chart = card(_chart(screen, marks), title=say("mark.by-question"))
    return top + rules + cards(chart, scores, shape="wide-first")


def _looks(marks: Marks) -> dict[str, str]:
    """The commonest slips have a colour each. What is no slip is grey, and a blank is hollow."""
    slips = [code for code, _ in marks.causes.most_common() if code not in NO_SLIP]
    styles = {code: min(rank, MOST_COLOURS) for rank, code in enumerate(slips)}
    looks = {
        code: f"--fill:{palette.fill(s)};--on:{palette.text_on(s)}" for code, s in styles.items()
    }
    return looks | {code: "" for code in NO_SLIP if marks.causes[code]}


def _part(code: str, look: str, inner: str, say: Voice) -> str:
    return tag(
        "i", f"ss-cause-{code}" * (code in NO_SLIP), inner, style=look, title=cause_name(code, say)
    )


def _chart(screen: Screen, marks: Marks) -> str:
    say, tallies, looks = screen.say, reports.tallies(marks), _looks(marks)
    top = max(tally.missed for tally in tallies)

    def line(tally: Tally) -> str:
        causes = [(code, n) for code in looks if (n := tally.causes[code])]
        parts = (_part(code, f"{looks[code]};flex:{n}", str(n), say) for code, n in causes)
        about = {"role": "img", "aria_label": tally.listed(say)}
        bar = div("ss-stack", "".join(parts), style=f"width:{tally.missed / top:.1%}", **about)
        label = div("", f"{tag('b', '', tally.name)} {escape(tally.label)}")
        count = div("ss-soft", f"{tally.missed} / {tally.asked}")
        script, answer = tally.example
        teach = ""
        if tally.missed:
            teach = _step_link(screen, _parts(screen, script)[answer.position], "mark.teach")
        return div("ss-missed", label + div("", bar * bool(causes)) + count + div("", teach))

    if not top:
        return aside(say("mark.none-missed"))
    keys = (
        tag(
            "span",
            "",
            _part(code, look, str(marks.causes[code]), say) + escape(cause_name(code, say)),
        )
        for code, look in looks.items()
    )
    return div("ss-legend ss-causes", "".join(keys)) + div("ss-misses", "".join(map(line, tallies)))


def _scores(screen: Screen, marks: Marks) -> str:
    heads = (
        tag("th", "", escape(screen.say(f"mark.{k}"))) for k in ("student", "variant", "points")
    )
    rows = (
        tag("tr", "", "".join(tag("td", "", cell) for cell in cells))
        for script in marks.scripts
        for name in [link(escape(script.student), _to_student(screen.state, script))]
        for cells in [(name, str(script.variant), reports.score_text(script).replace("/", " / "))]
    )
    table = tag("thead", "", tag("tr", "", "".join(heads))) + tag("tbody", "", "".join(rows))
    return div("ss-preview ss-scores", div("ss-grid ss-compact", tag("table", "", table)))


# One student


def student_page(screen: Screen, marks: Marks, script: Submission) -> Body:
    say, stage, at = screen.say, stage_of(screen), marks.scripts.index(script)
    ways = [
        link(escape("↩ " + say("mark.the-class")), _to_student(screen.state, None), "ss-button")
    ]
    for key, other in (("previous", at - 1), ("next", at + 1)):
        if 0 <= other < len(marks.scripts):
            address = _to_student(screen.state, marks.scripts[other])
            ways.append(link(escape(say(f"mark.{key}")), address, "ss-button"))
    parts = _parts(screen, script)
    missed = [
        card(
            div("ss-feedback", stage.blocks(panel.blocks)),
            row(_step_link(screen, part, "mark.see-step")),
            title=panel.title,
        )
        for part, panel in reports.explanations(script, parts, say)
    ]
    variant = say("worksheet.variant", n=f"{script.variant:02}")
    left = card(div("ss-slips", stage.blocks([reports.answers_grid(script, say)])))
    for subject in dict.fromkeys(part.subject for part in parts):
        given = (
            stage.tree(b, Area(440, 260))
            if isinstance(b, TreeView)
            else div("ss-preview", stage.blocks([b]))
            for b in subject.given()
        )
        left += card(*given, title=say(f"paper.kind-{subject.variant.kind}"))
    right = "".join(missed) or card(div("ss-result ss-true", escape(say("mark.all-right"))))
    html = title(reports.score_line(script, say), row(*ways), variant)
    return Body(html + cards(div("", left), div("", right)), None)
