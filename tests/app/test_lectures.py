"""Collecting steps, arranging them, playing them and exporting them."""

import io
import tomllib

import lxml.html
import pptx
import pytest
from helpers import INPUTS, MARKUP
from visiting import Learner

from engine.lectures.file import MOST_PARTS, Lecture, Part, builtin_lectures, read_lecture
from engine.wording import InputError
from ui.lecture.export import Alone, export
from ui.lecture.programme import Programme

SAMPLE = """format = 1
title = "Decision trees"

[[part]]
link = "data=watermelon-2.0"
steps = ["r/node", "r/test/色泽..r/choice"]
note = "Ask for the winner first."

[[part]]
heading = "Your turn"
text = "Which attribute wins below 清晰?"

[[part]]
link = "https://example.org/trees/prune?data=loan&prune=loss&alpha=8.5&at=r.1&lang=zh&v=1"
ask = true
""".encode()
ATTRIBUTES = ["色泽", "根蒂", "敲声", "纹理", "脐部", "触感"]
STEPS = ["r/node", *(f"r/test/{a}" for a in ATTRIBUTES), "r/choice", "heading", "r.1"]


def programme_of(toml, language="en"):
    return Programme(read_lecture(toml), Alone({}), language, lambda _: None)


def exported(toml, format_):
    return export(toml, format_, "en", {}, lambda _: None)


def with_file(toml=SAMPLE):
    return Learner("lecture").menu("file").upload("week.toml", toml)


def saved(learner):
    return tomllib.loads(learner.menu("file").download("Save as a TOML file").decode())


def part(learner, n, label):
    return learner[f".ss-parts > li:nth-child({n}) [aria-label^='{label}']"][0]


@pytest.mark.parametrize(("name", "language"), [("zhou-4", "en"), ("li-5", "zh")])
def test_a_built_in_lecture_plays_from_start_to_end(name, language):
    learner = Learner(f"lecture?which={name}", language)
    assert not learner[".ss-notice"]
    learner.send("play-lecture")
    length = int(learner.text(".ss-counter").split(" / ")[1])
    pages, presses = [], 0
    while not learner[".ss-stepper[data-ended]"]:
        assert not learner[".ss-notice, .ss-error, .ss-resume"], learner.address
        assert language == "zh" or max(learner.headline) < "\u4e00"
        pages.append(learner.press().visit.state.page)
        presses += 1
    asked = sum(part.ask for part in builtin_lectures()[name].parts)
    assert 25 <= length <= presses + 1 <= 60 and presses + 1 == length + asked and asked >= 5
    assert {"textbook", "grow", "prune", "lecture"} == set(pages)


def test_a_built_in_lecture_has_all_its_words_in_both_languages():
    for lecture in builtin_lectures().values():
        for each in (lecture, *lecture.parts):
            assert {f"{key.removesuffix('-en')}-en" for key in each.words} <= set(each.words)
        assert read_lecture(lecture.toml()) == lecture


def test_the_clicker_crosses_pages_both_ways_and_a_reload_keeps_the_place():
    learner = with_file().click("Play")
    seen = [learner.link["at"]] + [learner.press().link["at"] for _ in range(9)]
    assert seen == STEPS and learner.link["lecture"] == "1" and learner.link["lang"] == "en"
    question = learner.reload().headline
    assert question.endswith("?") and "25.265" in learner.press().headline
    assert learner.press().text(".ss-counter") == "10 / 10"
    assert learner.press(-1).headline == question
    assert learner.press(-1).headline == "Your turn"
    assert learner.press(-1).link["at"] == "r/choice"
    assert "Ask for the winner" not in learner.text(".ss-page")
    assert learner.menu("cues").text(".ss-speaker-note") == "Ask for the winner first."


def test_one_press_comes_back_from_a_what_if_and_from_another_page():
    learner = with_file().click("Play").press(7)
    place = learner.address
    learner.set(choices="r/色泽").press(2)
    assert learner.link["at"].startswith("r.1") and learner[".ss-resume"]
    assert learner.send("resume").address == place and not learner[".ss-resume"]
    learner.send("open", "ensemble?data=lihang-table-8.1&lecture=1").press().reload()
    assert learner.click("Back to the lecture").address == place
    assert "playing" not in learner.menu("cues").click("End the lecture").link


def test_steps_are_collected_from_any_page_and_arranged():
    learner = Learner("?data=loan&at=r.1/node").send("add-node").send("add-node")
    assert learner.text(".ss-done") == "Added to “My lecture” as part 1."
    learner.send("open", "ensemble?data=lihang-table-8.2&method=boosting").press().send("add-step")
    rounds = learner.headline
    learner.send("open", "practice?view=counts").menu("teach").click("Add to lecture")
    learner.reload().go("lecture").click("Add a heading")
    learner.use(part(learner, 4, "Heading"), "Today")
    learner.use(part(learner, 4, "Its place"), "1")
    learner.use(part(learner, 3, "Move up"))
    learner.use(part(learner, 2, "Note"), 'Say "why"\nslowly')
    learner.use(learner[".ss-parts > li:nth-child(3) [role=switch]"][0])
    heading, boosting, node, counts = saved(learner.reload())["part"]
    assert heading == {"heading": "Today"} and boosting["note"] == 'Say "why"\nslowly'
    assert node["steps"] == ["r.1/node..r.1/split"] and node["ask"] and "lang" not in node["link"]
    assert counts["link"].startswith("practice?") and not learner[".ss-notice"]
    assert learner.click("Play").press().headline == rounds


def test_nothing_is_lost_by_removing_deleting_or_opening_another():
    learner = with_file()
    whole = saved(learner)
    assert len(saved(learner.use(part(learner, 1, "Remove")))["part"]) == 2
    assert saved(learner.reload().click("Undo")) == whole
    learner.menu("file").click("Delete this lecture")
    assert learner.link["which"] == "zhou-4" and saved(learner.click("Undo")) == whole
    learner.menu("file").upload("other.toml", b'[[part]]\nheading = "Another"')
    assert saved(learner.choose("Lectures", "Decision trees")) == whole


def test_a_change_to_a_built_in_lecture_makes_a_copy():
    learner = Learner("lecture?which=li-5")
    learner.use(part(learner, 1, "Remove"))
    assert len(saved(learner)["part"]) == len(builtin_lectures()["li-5"].parts) - 1
    assert saved(learner)["title"].endswith("(my copy)")
    assert saved(learner.set(which="li-5"))["title"] == "李航《统计学习方法》第 5 章"


def test_an_own_table_travels_inside_the_file_and_its_text_stays_text(tmp_path, run):
    learner = Learner("data").upload("mine.csv", MARKUP.read_bytes()).go("grow").press(2)
    headline = learner.headline
    learner.send("add-step").go("lecture").click("Add a heading")
    learner.use(part(learner, 2, "Heading"), "<img src=x> $a$ \\input{/etc/passwd}")
    toml = learner.menu("file").download("Save as a TOML file")
    elsewhere = with_file(toml)
    assert not elsewhere[".ss-notice"] and elsewhere.click("Play").headline == headline
    assert elsewhere.press().headline.startswith("<img src=x>") and not elsewhere["img"]
    page = lxml.html.fromstring(learner.menu("export").download("HTML").decode())
    assert headline in page.text_content() and not page.cssselect("img, script")
    assert "\\input{" not in exported(toml, "latex")[0]


def test_a_table_too_large_for_the_file_is_named_and_still_exported_here():
    rows = "\n".join(f"{n * 7919 % 10007 / 97},{n * n % 9973 / 7},{n % 2}" for n in range(6000))
    learner = Learner("data?max-depth=1").upload("big.csv", f"a,b,y\n{rows}".encode())
    learner.go("grow").set(max_depth="1").press().send("add-step").go("lecture")
    assert "only this browser" in learner.text(".ss-notice")
    assert "6,000 " in learner.menu("export").download("HTML").decode().replace("6000", "6,000")
    with pytest.raises(InputError, match="csv” is neither in the link"):
        exported(learner.menu("file").download("Save as a TOML file"), "html")


def test_powerpoint_has_a_question_before_its_answer_and_the_notes(tmp_path, run):
    (file := tmp_path / "week.toml").write_bytes(SAMPLE)
    assert run(f"lecture {file} --format pptx --out {tmp_path / 'a.pptx'}")[0] == 0
    slides = list(pptx.Presentation(io.BytesIO((tmp_path / "a.pptx").read_bytes())).slides)
    titles = [slide.shapes.title.text for slide in slides]
    assert len(slides) == 11 and titles[8] == "Your turn"
    assert titles[9].endswith("?") and "25.265" in titles[10]
    notes = [s.notes_slide.notes_text_frame.text for s in slides if s.has_notes_slide]
    assert notes == ["Ask for the winner first."] and slides[0].has_notes_slide


@pytest.mark.parametrize("format_", ["deck", "html", "latex", "markdown", "text"])
def test_a_handout_has_the_steps_and_no_note(format_):
    text, faults = exported(SAMPLE, format_)
    assert not faults and "Your turn" in text and "0.381" in text and "25.265" in text
    assert "winner first" not in text
    if format_ == "html":
        assert len(lxml.html.fromstring(text).cssselect(".ss-legend")) == 2


@pytest.mark.parametrize(
    ("link", "steps", "named", "left"),
    [
        ("data=loan", ["r/node", "r.7/node", "done"], "r.7", 2),
        ("data=loan", ["r/choice..r/node"], "starts after it ends", 0),
        ("data=loan&at=r/test/colour", [], "colour", 0),
        ("data=loan&max-depth=deep&at=done", [], "deep", 1),
        (f"data={INPUTS / 'markup-in-labels.csv'}", [], "markup-in-labels.csv", 0),
        (str(INPUTS / "markup-in-labels.csv"), [], "no page of steps", 0),
        ("file:///etc/passwd", [], "no page of steps", 0),
        ("lecture?which=zhou-4", [], "no page of steps", 0),
        ("?data=own&kept=0123456789abcdef&name=gone", [], "“gone”", 0),
        ("data=iris&pace=threshold&algorithm=c4.5", ["1.."] * 20, "at most 500 steps", 0),
    ],
)
def test_what_does_not_open_is_named_and_the_rest_still_plays(link, steps, named, left):
    toml = Lecture((Part(link, tuple(steps)), Part("data=loan&at=done"))).toml()
    (fault,) = exported(toml, "text")[1]
    assert fault.startswith("Part 1: ") and named in fault
    assert len(programme_of(toml).cues) == left + 1


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("title = ", "not a TOML file"),
        ("format = 2", "upgrade"),
        ('[[parts]]\nlink = "data=loan"', "parts"),
        ('[[part]]\nlink = "data=loan"\nstep = "done"', "Part 1: Unknown keys: step"),
        ('[[part]]\nsteps = ["done"]', "need a link"),
        ('[[part]]\nheading = ["a"]', "must be text"),
        (f'[[part]]\nheading = "{"a" * 201}"', "at most 200"),
        ('[[part]]\nheading = "a"\n' * (MOST_PARTS + 1), "at most 200 parts"),
        ("#" * 5_000_001, "5,000 KB"),
        ("", "no parts"),
    ],
    ids=range(10),
)
def test_a_file_that_is_no_lecture_is_refused_with_its_cause(text, named):
    learner = with_file(text.encode())
    assert named in learner.text(".ss-error") and "lectures" not in learner.places


def test_a_file_reads_the_same_as_people_type_and_save_it():
    clean = read_lecture(SAMPLE)
    text = SAMPLE.decode()
    listed = '["r/node", "r/test/色泽..r/choice"]'
    typed = text.replace(listed, '"r/node，r/test/色泽..r/choice"').replace("heading", "Heading")
    typed = typed.replace("true", '"True"').replace("\n", "\r\n")
    for data in (typed.encode("utf-8-sig"), text.encode("utf-16"), text.encode("gbk")):
        assert read_lecture(data) == clean


@pytest.mark.parametrize(
    ("steps", "numbers"),
    [
        ("1,2,5..8", [1, 2, 5, 6, 7, 8]),
        ("r/test/年龄..r/choice, 1", [2, 3, 4, 5, 6, 1]),
        ("16..", [16, 17]),
    ],
)
def test_step_takes_lists_and_ranges(run, steps, numbers):
    each = [run(f"trace loan --step {n}")[1] for n in numbers]
    assert run("trace loan --step", steps)[1] == "".join(each)


def test_a_test_table_that_stays_behind_is_named_in_both_browsers():
    learner = Learner("predict?view=evaluate&data=xor&by=file")
    learner.upload("test.csv", b"x1,x2,y\nT,F,1\nF,F,1\n").send("add-step").go("lecture")
    assert "only this browser" in learner.text(".ss-notice")
    other = with_file(learner.menu("file").download("Save as a TOML file"))
    assert "test table is neither" in other.text(".ss-notice")
