"""Back, Forward, reloads, a server that goes away, and what the browser keeps."""

import random

from driving import Tab, free_port, serving
from helpers import INPUTS, csv_of
from playwright.sync_api import expect

COLUMNS = {f"x{j}": [i * i * 7919 * (j + 3) % 10007 for i in range(300)] for j in range(8)}
LARGE = csv_of(COLUMNS | {"y": "YN" * 150})
CONTROLS = """:is(nav a, .ss-bar button, .ss-example header a, .ss-gallery button,
    .ss-stepper button, .ss-choices button, .ss-answer [data-act], .ss-remark button
):not([data-act=menu])"""


def screen(tab):
    shown = tab[".ss-headline, .ss-counter, .ss-setting, .ss-remark, [aria-pressed=true]"]
    return tab.page.url, shown.all_inner_texts()


def test_steps_replace_the_entry_and_back_and_forward_return_to_what_was_left(tab):
    grow = screen(tab.open().press(times=4))
    textbook = screen(tab.click("课本").click("李航"))
    example = screen(tab.click("打开").press(times=2))
    visited = [screen(tab.travel(way)) for way in ("back", "back", "forward", "reload", "forward")]
    assert visited == [textbook, grow, textbook, textbook, example]


def pytest_generate_tests(metafunc):
    if "seed" in metafunc.fixturenames:
        metafunc.parametrize("seed", range(metafunc.config.getoption("--browser-walks")))


def test_after_each_move_of_a_walk_the_address_is_the_screen(new_tab, seed):
    stream, tab = random.Random(seed), new_tab().open("data")
    if seed % 2:
        tab.upload("large.csv", LARGE)
    seen = {}  # by position in the history
    for move in range(24):
        entry, entries = tab.page.evaluate(
            "[navigation.currentEntry.index, navigation.entries().length]"
        )
        seen[entry] = screen(tab)
        ways = {"back": entry - 1, "forward": entry + 1, "reload": entry}
        way = stream.choice([*ways, *["click"] * 6, "press"])
        if way == "click":
            tab.click(stream.choice(tab[CONTROLS].locator("visible=true").all()))
        elif way == "press":
            tab.press(times=3)
        elif ways[way] in seen and ways[way] < entries:
            # An exercise alone goes on from its furthest point.
            assert screen(tab.travel(way)) == seen[ways[way]] or tab.link["view"] == "exercise"
        if move % 8 == 7:
            fresh = new_tab(beside=tab).open(tab.page.url.removeprefix(f"{tab.address}/"))
            assert screen(fresh) == screen(tab)
            fresh.page.close()


def test_a_table_and_its_step_outlast_the_server_and_a_key_pressed_meanwhile_is_dropped(
    browser, tmp_path
):
    port = free_port()
    with serving(tmp_path / "log", port=port) as (address, _):
        tab = Tab(browser, address).open("data").upload("large.csv", LARGE)
        before = screen(tab.click("生长").press(times=3))
    expect(tab[".ss-offline"]).to_be_visible()
    tab.page.keyboard.press("ArrowRight")
    with serving(tmp_path / "log", port=port):
        expect(tab[".ss-offline"]).to_be_hidden(timeout=60_000)
        assert screen(tab.settle()) == before
        assert tab.press()[".ss-counter"].inner_text().startswith("4 /")
    tab.context.close()


def test_recent_tables_are_this_browsers_alone_and_can_be_forgotten(new_tab):
    tab = new_tab().open("data?lang=en").upload("large.csv", LARGE)
    link = tab.page.url.removeprefix(f"{tab.address}/")
    tab.upload("tennis.csv", (INPUTS / "text-id.csv").read_bytes()).travel("reload")
    expect(tab.click("large.csv").headline).to_contain_text("large.csv: 300 rows")
    expect(new_tab().open(link).headline).to_contain_text("needs the table “large.csv”")
    with tab.page.expect_navigation(url=f"{tab.address}/"):
        tab.menu("work").text("Forget my work").click()
    expect(tab.open(link).headline).to_contain_text("needs the table “large.csv”")


def test_a_browser_that_keeps_nothing_says_so_beforehand_and_still_works(tab):
    tab.page.add_init_script(
        "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError') }"
    )
    expect(tab.open("data?lang=en")[".ss-notice"]).to_contain_text("does not let the page keep")
    expect(tab.upload("large.csv", LARGE).click("Grow").press().headline).to_contain_text(
        "300 rows"
    )
