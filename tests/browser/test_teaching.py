import pytest
from playwright.sync_api import expect


def test_the_books_note_follows_a_click_to_its_step(tab):
    expect(tab.open("textbook?view=zhou")[".ss-lit"].first).to_contain_text("0.1090.108125")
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
    tab.menu("teach").click("Ask first; the next press reveals the answer").press("Home").press()
    expect(tab.headline).to_have_text("Which attribute wins?")
    expect(tab[".ss-stage"]).not_to_contain_text("★")
    expect(tab[".ss-stage"]).to_contain_text("7 : 2")
    expect(tab.press("PageDown").headline).to_contain_text("texture has the highest gain")
    expect(tab.menu("teach").click("▶ 2 s")[".ss-playing"]).to_be_visible()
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
