"""What shall I show the class this week?"""

from functools import partial

from engine.lectures.file import Lecture, read_lecture
from engine.lectures.slides import HEADING, heading_slide
from engine.render import handout
from engine.render.page.html import escape
from engine.steps.lesson import SingleStep
from engine.wording import InputError
from ui.data.intake import uploader
from ui.lecture.arranging import RESTORE, Arranger
from ui.lecture.export import export
from ui.lecture.kept import WHICH, Lectures, files_named
from ui.screen.controls import SET, aside, button, icon, row
from ui.screen.screen import ANY_TABLE, Body, Screen, card
from ui.screen.slots import Download
from ui.shell import router
from ui.stage.stepping import Stepping
from ui.state.pool import report
from ui.state.state import State

FORMATS = {"pptx": "PowerPoint", "docx": "Word", "deck": "", "html": "HTML", "latex": "LaTeX"}


def draw(screen: Screen) -> Body:
    screen.scope = ANY_TABLE
    say, place = screen.say, screen.state.place
    lectures = Lectures(screen.visit, say)
    if place.get("at") == HEADING and (body := heading(screen, lectures)):
        return body
    for name in ("at", "beat"):
        screen.write(name, None)
    if place.get(RESTORE):  # by Undo
        lectures.keep(place.get(WHICH, ""), lectures.version(place[RESTORE]))
    name = screen.choice(WHICH, lectures.titles, lectures.current)
    screen.write("version", lectures.key(name)[:6])  # Undo is offered until the next change
    lectures.choose(name)
    arranger = Arranger(screen, lectures, name)
    add = screen.on("heading", lambda _: arranger.with_heading(len(arranger.lecture.parts)))
    steps = say("lecture.steps", n=len(arranger.programme.cues))
    html = card(
        row(arranger.title(), aside(steps), classes="ss-lecture-title"),
        aside(say("lecture.how" if name in lectures.own else "lecture.how-built-in")),
        arranger.parts(),
        row(button(icon("heading") + escape(say("lecture.add-heading")), add)),
    )
    return Body(html, None, bar(screen, arranger))


def heading(screen: Screen, lectures: Lectures) -> Body | None:
    """That of the lecture which is being played, if it stands at one."""
    playing = screen.state.playing
    if playing is None or playing.name not in lectures.titles:
        return None
    programme = lectures.programme(playing.name)
    for cue in programme.cues[playing.cue - 1 : playing.cue]:
        if not (part := programme.lecture.parts[cue.part]).link:
            step = SingleStep(HEADING, lambda say: heading_slide(part, say.language))
            return Stepping(screen, step, None, part.toml(), is_private=True).body()
    return None


def bar(screen: Screen, arranger: Arranger) -> str:
    say, lectures = screen.say, arranger.lectures

    def begun(lecture: Lecture) -> State:
        return screen.state.at({WHICH: lectures.keep("", lecture)})

    def taken(_: str, data: bytes) -> State:
        lecture = screen.visit.cache.aside(
            "lecture.opening", partial(read_lecture, data), brief=True
        )
        if not lecture.parts:
            raise InputError("lecture.no-parts")
        screen.visit.menu = ""
        return begun(lecture)

    def deleted(_: object) -> State:
        arranger.undoable("lecture.deleted")
        lectures.forget(arranger.name)
        screen.visit.menu = ""
        return screen.state.at({WHICH: None})

    def file_menu() -> str:
        save = Download(say("lecture.save"), "lecture.toml", arranger.lecture.toml, brief=True)
        delete = button(escape(say("lecture.delete")), screen.on("delete-lecture", deleted))
        buttons = row(screen.slots.add(save), delete * (arranger.name in lectures.own))
        return buttons + uploader(screen, taken, say("lecture.open"))

    play = screen.on("play-lecture", partial(arranger.played, 0))
    words = icon("play") + escape(say("lecture.play"))
    return (
        SET.select(WHICH, say("app.page-lecture"), lectures.titles, arranger.name)
        + button(words, play, classes="ss-primary", data_full_screen="on")
        * bool(arranger.programme.cues)
        + screen.menu("export", escape(say("lecture.export")), partial(exports, screen, arranger))
        + screen.menu("file", escape(say("lecture.file")), file_menu)
        + button(escape(say("lecture.new")), screen.on("new-lecture", lambda _: begun(Lecture())))
    )


def exports(screen: Screen, arranger: Arranger) -> str:
    say, shelf = screen.say, screen.visit.cache.shelf
    toml, language = arranger.lecture.toml(), say.language
    files = {key: shelf[key] for key in files_named(arranger.lecture) if key in shelf}

    def download(format_: str) -> str:
        def make() -> str | bytes:
            return export(toml, format_, language, files, report)[0]

        name = f"lecture.{handout.DOCUMENTS[format_]}"
        label = FORMATS[format_] or say("export.deck")
        return screen.slots.add(Download(label, name, make, (toml, format_, language)))

    return row(*map(download, FORMATS)) + aside(say("lecture.notes-go"))


router.page(__name__)
