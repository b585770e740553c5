"""A lecture's list: its order, its headings, its notes, and which parts ask first."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from functools import partial

from engine.lectures.file import MOST_CHARACTERS, Lecture, Part
from engine.render.page.html import div, escape, tag
from engine.settings.kinds import read_whole
from engine.steps.widths import ems

from ..screen.controls import Controls, button, icon, link, row, text_area
from ..screen.screen import Screen
from ..state.address import address_of, parameters
from ..state.kept import fingerprint
from ..state.state import Changes, State
from .kept import WHICH, Lectures
from .playing import at_cue
from .programme import Outline, tested_on

BOX_EMS = 21  # in a line of a note
RESTORE = "restore"  # in the State that Undo returns to, the key of the version to go back to


class Arranger:
    def __init__(self, screen: Screen, lectures: Lectures, name: str) -> None:
        self.screen = screen
        self.say = screen.say
        self.lectures = lectures
        self.name = name
        self.programme = lectures.programme(name)
        self.lecture = self.programme.lecture

    # Changes

    def keep(self, lecture: Lecture) -> State:
        if self.name not in self.lectures.own:
            title = self.say("lecture.copy", title=lecture.said("title", self.say.language))
            is_renamed = lecture.words != self.lecture.words
            lecture = lecture if is_renamed else replace(lecture, words={"title": title})
        return self.screen.state.at({WHICH: self.lectures.keep(self.name, lecture)})

    def undoable(self, why: str) -> None:
        before = self.screen.state.at({RESTORE: self.lectures.key(self.name)})
        self.screen.visit.undoable(why, before)

    def _with(self, start: int, stop: int, *new: Part) -> State:
        parts = self.lecture.parts
        return self.keep(replace(self.lecture, parts=(*parts[:start], *new, *parts[stop:])))

    def _moved(self, i: int, to: int) -> State | None:
        parts = list(self.lecture.parts)
        if not 0 <= to < len(parts):
            return None
        parts.insert(to, parts.pop(i))
        return self.keep(replace(self.lecture, parts=tuple(parts)))

    def _changed(self, i: int, sent: Changes) -> State | None:
        part = self.lecture.parts[i]
        ((key, text),) = sent.items()
        match key:
            case "place":
                n = read_whole("place", text or "", 1, len(self.lecture.parts))
                return self._moved(i, n - 1)
            case "up" | "down":
                return self._moved(i, i + (1 if key == "down" else -1))
            case "remove":
                self.undoable("lecture.removed")
                return self._with(i, i + 1)
            case "ask":
                return self._with(i, i + 1, replace(part, ask=bool(text)))
            case "above":
                return self.with_heading(i)
        return self._with(i, i + 1, part.saying(key, self.say.language, text or ""))

    def with_heading(self, i: int) -> State:
        return self._with(i, i, Part(words={"heading": self.say("lecture.new-heading")}))

    def played(self, part: int, _: object = None) -> State | None:
        cues = (n for n, cue in enumerate(self.programme.cues) if cue.part >= part)
        if (position := next(cues, None)) is None:
            return None
        self.screen.visit.notices = []
        return at_cue(replace(self.screen.state, lecture=True), self.name, self.programme, position)

    # Controls

    def title(self) -> str:
        language = self.say.language

        def titled(sent: Changes) -> State:
            return self.keep(self.lecture.saying("title", language, sent["title"] or ""))

        return self.screen.controls("lecture-title", titled).field(
            "title",
            self.say("lecture.title"),
            self.lecture.said("title", language),
            placeholder=self.say("lecture.untitled"),
            maxlength=MOST_CHARACTERS["title"],
        )

    def parts(self) -> str:
        """A part's actions are named for what it shows, so that they follow it when it moves."""
        seen: Counter[str] = Counter()
        items = []
        for i, part in enumerate(self.lecture.parts):
            seen[mark := fingerprint(part.link, part.steps)] += 1
            items.append(self._part(i, f"part-{mark}-{seen[mark]}"))
        return tag("ol", "ss-parts", "".join(items))

    def _part(self, i: int, act: str) -> str:
        say, part, outline = self.say, self.lecture.parts[i], self.programme.outlines[i]
        controls = self.screen.controls(act, partial(self._changed, i))
        place = controls.box("place", say("lecture.place"), str(i + 1), inputmode="numeric")
        if part.link:
            what = self._steps(part, outline)
        else:
            what = "".join(self._words(controls, part, key) for key in ("heading", "text"))

        def sign(name: str, key: str) -> str:
            label = say(f"lecture.{key}")
            once = "1" if key == "remove" else None
            return controls.button(
                icon(name), {key: "1"}, label=label, data_focus=f"{act} {key}", data_once=once
            )

        play = self.screen.on(f"play-{act}", partial(self.played, i))
        tools = (
            controls.switch("ask", say("lecture.ask"), part.ask) * bool(outline.asking),
            button(icon("play"), play, label=say("lecture.play-here"), data_full_screen="on"),
            sign("heading", "above"),
            sign("up", "up"),
            sign("down", "down"),
            sign("close", "remove"),
        )
        inner = place + div("ss-what", what) + self._words(controls, part, "note") + row(*tools)
        return tag("li", "" if part.link else "ss-heading", inner)

    def _steps(self, part: Part, outline: Outline) -> str:
        say, html = self.say, ""
        if outline.names:
            there = outline.state.at({"at": outline.names[0]})
            about = f"{outline.source} · {say('lecture.steps', n=len(outline.names))}"
            html = link(escape(outline.headline), address_of(there)) + div("ss-soft", escape(about))
        faults = [say.tell(fault) for fault in outline.faults]
        setup = outline.state.setup
        if not (setup.builtin or setup.is_tree_alone or "table" in parameters(part.link)):
            faults.append(say("lecture.table-stays-here"))
        if tested_on(outline.state):
            faults.append(say("lecture.test-stays-here"))
        return html + "".join(div("ss-notice", escape(fault)) for fault in faults)

    def _words(self, controls: Controls, part: Part, key: str) -> str:
        text, label = part.said(key, self.say.language), self.say(f"lecture.{key}")
        about = {"placeholder": label, "maxlength": MOST_CHARACTERS[key]}
        if key == "heading":
            return controls.box(key, label, text, **about)
        about |= {"data_change": controls.act, "data_name": key, "aria_label": label}
        about["rows"] = sum(1 + int(ems(line) // BOX_EMS) for line in text.split("\n"))
        return text_area(f"{controls.act} {key}", text, f"ss-part-{key}", **about)
