import pytest
from playwright.sync_api import expect

from engine.render.layout.tree_layout import LINE_EMS
from engine.steps.blocks import TreeView
from engine.steps.widths import wrapped
from engine.textbook.examples import examples
from engine.wording import Voice

SMALL, LARGE = (1366, 768), (1920, 1080)
PRUNING = "prune?data=watermelon-2.0&validation=4,5,8,9,11,12,13&prefer=脐部&prune=post"
ADABOOST = next(f"ensemble?{e.link}" for e in examples() if "3.0-alpha&method=ada" in e.link)


def pytest_generate_tests(metafunc):
    if "lesson" not in metafunc.fixturenames:
        return
    cases = [
        ("?data=watermelon-3.0", "en", SMALL),
        ("?data=watermelon-2.0-alpha", "zh", SMALL),
        ("?data=loan", "zh", LARGE),
        (PRUNING, "en", SMALL),
        (ADABOOST, "zh", SMALL),
    ]
    if metafunc.config.getoption("--every-example"):
        links = dict.fromkeys(f"{e.page.removeprefix('grow')}?{e.link}" for e in examples())
        cases = [(x, lang, size) for x in links for lang in ("zh", "en") for size in (SMALL, LARGE)]
    ids = [f"{link}-{language}-{size[0]}" for link, language, size in cases]
    metafunc.parametrize(("lesson", "language", "size"), cases, ids=ids)


def test_every_step_is_drawn_and_fits_the_projector_at_16_px(new_tab, lesson, language, size):
    tab = new_tab(size, color_scheme="dark" if size == LARGE else "light")
    tab.open(f"{lesson}&lang={language}&lecture=1").settle(500)
    example = next(e for e in examples() if lesson.endswith("?" + e.link))
    steps = example.lesson
    misfits, corners, seen = {}, set(), []
    for name in tab.walk():
        seen.append(name)
        step = steps.step(name, Voice(language, example.settings.book))
        expect(tab.headline).to_have_text(step.headline)
        # A tree that fails to draw leaves the last one on screen, so its label is looked for.
        if isinstance(view := step.left[0].blocks[0], TreeView):
            drawn = view.node(view.path[-1])
            expect(tab[".ss-left .stGraphVizChart"]).to_contain_text(
                wrapped(drawn.branch if drawn.kind == "mix" else drawn.label, LINE_EMS)[0]
                if drawn.branch or drawn.kind != "mix"
                else ""
            )
        if tab.misfits() and (found := tab.settle(400).misfits()):  # a drawing may lag
            misfits[name] = found
        corners.add(round(tab[".ss-stage"].bounding_box()["y"]))
    assert (misfits, len(corners)) == ({}, 1)
    assert list(dict.fromkeys(seen)) == [steps.name(i) for i in range(len(steps))]


def test_the_books_note_follows_a_click_to_its_step(tab):
    expect(tab.open("textbook")[".ss-lit"].first).to_contain_text("0.1090.108125")
    tab.click(tab[".ss-lit a"].first)
    expect(tab[".ss-remark"]).to_contain_text("书上印作 0.109")
    assert tab.step == "r/test/色泽"


def test_one_switch_goes_full_screen_and_hides_the_navigation(tab):
    tab.open().click(tab["[data-full-screen]"])
    assert tab.page.evaluate("!!document.fullscreenElement") and tab.link["lecture"] == "1"
    expect(tab["nav"]).to_have_count(0)
    tab.menu("teach").click(tab["[data-with=predict]"])
    expect(tab.headline).to_contain_text("纹理 = 清晰，走“清晰”这一支")
    expect(tab.click(tab["[data-full-screen]"])["nav"]).to_be_visible()


def test_pace_asking_first_and_auto_play(tab):
    tab.open("?lang=en").menu("teach").click("node")
    tab.click("Ask first; the next press reveals the answer").press("Home").press()
    expect(tab.headline).to_have_text("Which attribute wins?")
    expect(tab[".ss-stage"]).not_to_contain_text("★")
    expect(tab[".ss-stage"]).to_contain_text("0.381")
    expect(tab.press("PageDown").headline).to_contain_text("texture has the highest gain")
    expect(tab.click("▶ 2 s")[".ss-playing"]).to_be_visible()
    expect(tab[".ss-counter"]).to_have_text("2 / 15", timeout=10_000)
    expect(tab.press("a")[".ss-playing"]).to_be_hidden()


def test_what_if_regrows_travels_in_the_link_and_is_undone(new_tab):
    tab = new_tab().open("?data=watermelon-3.0&lang=en&at=r/test/密度/0.42").click("✎ What if…")
    tab.click(tab[".ss-menu button"].filter(has_text="0.42"))
    expect(tab.headline).to_contain_text("By hand: density ≤ 0.42")
    cold = new_tab().open("?" + tab.page.url.partition("?")[2])
    expect(cold[".ss-right .stGraphVizChart"]).to_contain_text("texture")
    expect(cold.click("Undo").headline).to_contain_text("texture has the highest gain")


def test_the_warm_up_follows_the_counts(tab):
    tab.open("warmup?lang=en").press(times=2)
    expect(tab.headline).to_have_text("5 good and 5 bad: entropy 1.000, Gini 0.500, error 0.500")
    expect(tab.click(tab["[data-with='0+']"]).headline).to_contain_text(
        "6 good and 5 bad: entropy 0.994"
    )


def test_a_formula_is_copied_as_latex(new_tab):
    tab = new_tab(permissions=["clipboard-read"]).open("?lang=en&step=2")
    tab[".ss-band .ss-formula"].last.hover()
    tab.click(tab[".ss-band .ss-copy"].last)
    assert tab.page.evaluate("navigator.clipboard.readText()").startswith(r"\mathrm{Gain}")


@pytest.mark.parametrize("size", [(1280, 720), (390, 800)])
def test_nothing_overlaps_or_sticks_out_in_a_narrow_window(new_tab, size):
    tab = new_tab(size).open("?data=lihang-table-8.2&lang=en")
    assert tab["[data-testid=stMain]"].evaluate("e => e.scrollWidth <= e.clientWidth")
    if size[0] > 1000:
        last, toolbar = tab.text("Data").bounding_box(), tab[".ss-tools"].bounding_box()
        assert (
            last["x"] + last["width"] < toolbar["x"] or last["y"] + last["height"] <= toolbar["y"]
        )
    assert tab.click(tab[".ss-stepper .ss-primary"]).step == "r/node"
