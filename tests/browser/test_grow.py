from playwright.sync_api import expect


def test_it_starts_on_the_table_in_the_browsers_language(new_tab):
    tab = new_tab().open()
    expect(tab.headline).to_have_text("能从 6 个属性看出“好瓜”吗？")
    assert tab[".ss-data tbody tr"].count() == 17 and tab.misfits() == []
    expect(new_tab(locale="de-DE").open()[".ss-data thead"]).to_contain_text("umbilicus")


def test_ten_fast_presses_are_ten_steps_and_a_menu_stays_open(tab):
    tab.open().press(times=10)
    expect(tab[".ss-counter"]).to_have_text("10 / 44")
    tab.menu("settings").click("C4.5").click("ID3").press("PageUp", 3)
    expect(tab[".ss-counter"]).to_have_text("7 / 44")
    assert tab[".ss-menu"].count() == 1 and tab.press("Escape")[".ss-menu"].count() == 0


def test_the_controls_and_a_click_on_a_node(tab):
    tab.open().press().click(tab["[data-act=skip]"])
    assert tab.step == "r.1/node"
    assert tab.click(tab["[data-act=last]"]).step == "done"
    assert tab.click(tab[".stGraphVizChart g.node"].filter(has_text="根蒂")).step == "r.1/node"
    assert tab.press("Home").step == "table"


def test_a_click_on_the_chart_moves_the_cut(tab):
    tab.open("?data=watermelon-3.0&at=r/test/密度")
    box = tab[".ss-slot-plotly"].bounding_box()
    x, y = box["x"] + box["width"] * 5 / 17, box["y"] + 60
    tab.page.mouse.move(x - 3, y)
    tab.settle(300).page.mouse.click(x, y, delay=80)
    expect(tab.headline).to_have_text("如果密度在 0.42 处分开，信息增益是 0.093")
    tab.settle().click(tab["[aria-label=下一个划分点]"]).click("全部 16 个")
    expect(tab[".ss-menu .ss-lit"]).to_contain_text("0.459")


def test_a_term_opens_its_note_and_the_rows_are_one_click_away(tab):
    tab.open("?at=r.1/test/色泽").click(tab[".ss-term"].filter(has_text="信息增益"))
    expect(tab[".ss-dialog"]).to_contain_text("信息增益")
    expect(tab.press("Escape").menu("rows")[".ss-data .ss-lit"]).to_have_count(9)


def test_pointing_shows_a_rows_values_and_the_rows_that_a_fraction_counts(tab):
    tab.open("?step=2")[".ss-chip[data-tip]"].first.hover()
    expect(tab[".ss-tip"]).to_contain_text("根蒂 = 蜷缩")
    tab.click("样本")[".ss-line"].filter(has_text="乌黑").locator(".m-over").last.hover()
    expect(tab["tr.ss-counted .ss-chip"]).to_have_text(["9", "15"])
    expect(tab["tr.ss-among .ss-chip"]).to_have_text(["2", "3", "7", "8"])


def test_a_swipe_steps_and_the_class_stays_in_view_on_a_phone(new_tab):
    tab = new_tab((390, 800), has_touch=True, is_mobile=True).open("?data=watermelon-3.0&lang=en")
    expect(tab[".ss-data th"].last).to_be_in_viewport(ratio=1)
    touch = tab.context.new_cdp_session(tab.page)
    y = tab.headline.bounding_box()["y"] + 10
    for kind, points in (("Start", [300]), ("Move", [120]), ("End", [])):
        at = [{"x": x, "y": y} for x in points]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": at})
    expect(tab.headline).to_have_text("17 rows, with entropy 0.998")


def test_a_long_swipe_steps_back_and_an_upright_one_still_scrolls(new_tab):
    tab = new_tab((390, 844), is_mobile=True, has_touch=True)
    screen = tab.open("textbook").click("生长").press(times=3).context.new_cdp_session(tab.page)

    def swipe(points):
        for i, (x, y) in enumerate(points):
            touch = {"type": "touchMove" if i else "touchStart", "touchPoints": [{"x": x, "y": y}]}
            screen.send("Input.dispatchTouchEvent", touch)
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        return tab.settle(600)

    assert swipe((x, 130) for x in range(60, 340, 15)).step == "r/test/色泽"
    assert swipe((200, y) for y in range(600, 300, -15)).step == "r/test/色泽"
    assert tab["[data-testid=stMain]"].evaluate("e => e.scrollTop") > 100
