"""The marks on the page: the class by question and slip, and one student's feedback."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from engine.homework import reports
from engine.homework.marking import NO_SLIP, Marked, Marks, Submission
from engine.homework.order import of_rounds
from engine.homework.reports import Tally, cause_name
from engine.render import palette
from engine.render.page.html import div, escape, tag
from engine.tables.packed import pack
from engine.wording import Voice

from ..data.frames import preview
from ..screen.controls import aside, link, row
from ..screen.screen import Body, Screen, card, cards
from ..screen.slots import Download
from ..stage.stage import stage_of, title
from ..state.address import OWN, address_of, setup_in
from ..state.state import State

MOST_COLOURS = len(palette.FILLS) - 1  # the last is for all rarer slips
MOST_PROBLEMS = 4


def _step_link(screen: Screen, script: Submission, answer: Marked, key: str) -> str:
    """It carries the student's own table, so that it opens in any tab."""
    variant, name, item = script.subject.variant, script.subject.title, answer.item
    packed = pack(name, variant.frame)
    kept = "" if packed else screen.visit.cache.shelf.put(variant.frame)
    setup = setup_in({"data": OWN, "kept": kept, "name": name, **variant.options}, [])
    place = {"at": item.step} | {k: v for k, v in variant.options.items() if k in of_rounds()}
    state = replace(screen.state, setup=setup, page=item.page, place=place)
    return link(escape(screen.say(key)), address_of(state, packed), "ss-button")


def _to_student(state: State, script: Submission | None) -> str:
    return address_of(state.at({"student": str(script.line) if script else None}))


# The class


def class_page(screen: Screen, marks: Marks) -> str:
    say = screen.say
    told = [div("ss-notice", escape(say.tell(problem))) for problem in marks.problems]
    if rest := told[MOST_PROBLEMS:]:
        summary = tag("summary", "", escape(say("mark.more-problems", n=len(rest))))
        told[MOST_PROBLEMS:] = [tag("details", "", summary + "".join(rest))]
    top = title(reports.headline(marks, say)) + div("ss-problems", "".join(told))
    if not marks.scripts:
        return top
    files = (
        (say("data.download", format="xlsx"), "marks.xlsx", reports.to_xlsx),
        (say("data.download", format="csv"), "marks.csv", reports.to_csv),
        (say("mark.download-feedback"), "feedback.html", reports.to_html),
    )
    downloads = (
        screen.slots.add(Download(label, name, partial(write, marks, say)))
        for label, name, write in files
    )
    scores = card(_scores(screen, marks), row(*downloads), title=say("mark.scores"))
    chart = card(_chart(screen, marks), title=say("mark.by-question"))
    return top + cards(chart, scores, shape="wide-first")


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
        teach = _step_link(screen, *tally.example, "mark.teach") if tally.missed else ""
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
        for cells in [(name, str(script.variant), f"{script.score} / {len(script.answers)}")]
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
    missed = [
        card(
            div("ss-feedback", stage.blocks(panel.blocks)),
            row(_step_link(screen, script, answer, "mark.see-step")),
            title=panel.title,
        )
        for answer, panel in reports.explanations(script, say)
    ]
    variant = say("worksheet.variant", n=f"{script.variant:02}")
    left = card(div("ss-slips", stage.blocks([reports.answers_grid(script, say)])))
    left += card(preview(script.subject.variant.frame, say), title=variant)
    right = "".join(missed) or card(div("ss-result ss-true", escape(say("mark.all-right"))))
    html = title(reports.score_line(script, say), row(*ways), variant)
    return Body(html + cards(div("", left), div("", right)), None)
