"""Every step fits the window: nothing scrolls, overlaps, is cut off or is too small to read."""

import random
from functools import cache
from types import SimpleNamespace

import pytest
from driving import Tab
from playwright.sync_api import expect

from engine.lessons.ideas import IDEAS
from engine.render import handout
from engine.steps.blocks import TreeView
from engine.textbook.examples import examples
from engine.trees.settings import Settings
from engine.wording import LANGUAGES, Voice

PROJECTOR, LAPTOP, PHONE = (1366, 768), (1366, 650), (390, 780)
SIZES = ((1024, 768), LAPTOP, (1280, 720), (1920, 1080))
LESSONS = {f"{e.page.removeprefix('grow')}?{e.link}": e for e in examples()}
LESSONS |= {
    f"textbook?view=ideas&idea={key}": SimpleNamespace(lesson=idea(), settings=Settings())
    for key, idea in IDEAS.items()
}
MOST_STEPS_IN_A_SAMPLE = 25
LONG = "Would you " + "really, " * 35 + "buy it"


def pytest_generate_tests(metafunc):
    """Unless all are asked for, a seeded sample: a short lesson at each size."""
    if "link" not in metafunc.fixturenames:
        return
    sizes = SIZES if "tmp_path" in metafunc.fixturenames else (*SIZES, PROJECTOR)
    if metafunc.config.getoption("--every-example"):
        cases = [
            (link, lang, size) for size in sizes for lang in LANGUAGES[::-1] for link in LESSONS
        ]
    else:
        stream = random.Random(metafunc.function.__name__)
        short = [link for link, e in LESSONS.items() if len(e.lesson) <= MOST_STEPS_IN_A_SAMPLE]
        links = stream.sample(short, len(sizes))
        cases = list(zip(links, LANGUAGES[::-1] * 3, sizes, strict=False))
    ids = [f"{size[0]}x{size[1]}-{language}-{link}" for link, language, size in cases]
    metafunc.parametrize(("link", "language", "size"), cases, ids=ids)


@pytest.fixture(scope="module")
def window(browser, server):
    """All the walks share it, since loading the app takes as long as many steps."""
    tab = Tab(browser, server)
    with tab.context:
        yield tab


@cache
def steps_of(link, language):
    example = LESSONS[link]
    say = Voice(language, example.settings.book)
    return say, {step.name: step for step in example.lesson.steps(say)}


@cache
def deck_of(link, language):
    say, steps = steps_of(link, language)
    return handout.file("deck", "", steps.values(), say)


def walked(page, link, language, least=13):
    """Each step of the lesson, with what each press showed of it. All of them fit."""
    _, told = steps_of(link, language)
    seen = page.evaluate(f"probes.walk({least})")
    faults = {press["step"]: press["faults"] for press in seen if press["faults"]}
    assert not faults, str(faults)
    assert list(dict.fromkeys(press["step"] for press in seen)) == list(told)
    assert [press["headline"] for press in seen] == [told[press["step"]].headline for press in seen]
    return [(told[press["step"]], press) for press in seen]


def test_a_lesson_fits_in_a_lecture(window, link, language, size):
    window.page.set_viewport_size({"width": size[0], "height": size[1]})
    window.page.emulate_media(color_scheme="dark" if size[0] > PROJECTOR[0] else "light")
    address = f"{link}&lang={language}&lecture=1"
    (window.follow if window.page.url.startswith("http") else window.open)(address).settle(100)
    window.press("Home")  # counts open past their first step
    least = 16 if size[0] >= PROJECTOR[0] and size[1] >= PROJECTOR[1] else 13
    for step, press in walked(window.page, link, language, least):
        # A tree that fails to draw leaves the last one on screen, so its label is looked for.
        if step.left and isinstance(view := step.left[0].blocks[0], TreeView):
            drawn = view.node(view.path[-1])
            label = drawn.branch if drawn.kind == "mix" else drawn.label
            assert label.replace(" ", "") in press["tree"].replace(" ", ""), step.name


def test_a_lesson_fits_as_a_deck(window, tmp_path, link, language, size):
    (deck := tmp_path / "deck.html").write_text(deck_of(link, language), encoding="utf-8")
    window.page.set_viewport_size({"width": size[0], "height": size[1]})
    window.page.goto(deck.as_uri())
    walked(window.page, link, language)


def test_the_outline_goes_first_then_the_chart_shrinks_and_then_the_working_has_pages(new_tab):
    tab = new_tab(PROJECTOR).open("?data=watermelon-3.0&at=r/test/密度&lang=en")
    gain, seen = tab[".ss-band .ss-boxed"], []
    for height in (768, 650, 540, 440):
        tab.page.set_viewport_size({"width": 1366, "height": height})
        assert tab.settle(500).misfits() == []
        chart = tab[".ss-chart"].evaluate(
            "e => e.offsetHeight / parseFloat(document.documentElement.style.fontSize)"
        )
        seen.append((tab[".ss-outline"].is_visible(), chart, gain.is_visible()))
    outlines, charts, gains = zip(*seen, strict=True)
    assert (outlines, gains) == ((True, False, False, False), (True, True, True, False))
    assert charts[2] < 0.9 * charts[1] and charts[1] > 0.9 * charts[0]
    assert tab.press().step == "r/test/密度" and gain.is_visible()
    assert tab.press().step == "r/test/含糖率"
    assert tab.press("ArrowLeft").step == "r/test/密度" and gain.is_visible()
    assert not tab.click(tab[".ss-paged [data-turn='-1']"].last)[".ss-band .ss-boxed"].is_visible()


def test_the_pages_of_a_long_list_leave_no_row_out(new_tab):
    tab = new_tab(LAPTOP).open(
        "?data=iris&target=petal width&algorithm=regression&at=done&lecture=1"
    )
    pager, rules = tab[".ss-right .ss-turn span"], []
    while len(rules) < int(pager.inner_text().split(" / ")[1]):
        assert pager.inner_text().startswith(f"{len(rules) + 1}–")
        rules += tab[".ss-listing tbody tr:visible"].all_inner_texts()
        tab.press()
    assert len(set(rules)) == len(rules) > 40


def test_a_long_label_is_shortened_moves_nothing_and_is_shown_on_demand(new_tab):
    table = f'"{LONG}?",b,y\n"{LONG} 1",p,Y\n"{LONG} 1",q,Y\n"{LONG} 2",p,N\n"{LONG} 2",q,N\n'
    tab = new_tab(LAPTOP).open("data?lang=en").upload("long.csv", table.encode())
    seen = tab.click("Grow").page.evaluate("probes.walk(13)")
    assert [press for press in seen if press["faults"] or press["isPaged"]] == []
    assert len(seen) > 5 and len({press["top"] for press in seen}) == 1
    expect(tab.click("Full labels").text(f"{LONG} 2")).to_be_visible()


def test_a_deck_can_be_read_on_an_upright_phone(browser, run, tmp_path):
    run("trace watermelon-2.0 --node r --format deck --out", deck := tmp_path / "deck.html")
    tab = Tab(browser, "", PHONE)
    with tab.context:
        tab.page.goto(f"{deck.as_uri()}#r/test/色泽")
        assert [
            fault for fault in tab.misfits() if not fault.startswith("HTML overflows by 0")
        ] == []
        assert tab["#next"].bounding_box()["y"] > PHONE[1] - 60


def test_prunes_controls_leave_most_of_a_phone_to_the_lesson(new_tab):
    tab = new_tab(PHONE).open("prune?lang=zh")
    assert tab[".ss-top"].bounding_box()["y"] < PHONE[1] * 0.27
