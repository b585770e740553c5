from helpers import INPUTS
from playwright.sync_api import expect


def test_it_starts_on_watermelon_in_the_browsers_language(new_tab):
    expect(new_tab().open().headline).to_have_text("17 个样本，信息熵是 0.998")
    expect(new_tab(locale="de-DE").open().headline).to_have_text("17 rows, with entropy 0.998")


def test_ten_fast_presses_are_ten_steps_whatever_has_focus(tab):
    tab.open().press(times=10)
    expect(tab[".ss-counter"]).to_have_text("11 / 44")
    tab.click(tab[".st-key-settings button"].first).click("周志华《机器学习》").press("PageUp", 3)
    expect(tab[".ss-counter"]).to_have_text("8 / 44")


def test_the_controls_and_a_click_on_a_node(tab):
    tab.open().click(tab["[data-act=skip]"])
    assert tab.step == "r.1/node"
    assert tab.click(tab["[data-act=last]"]).step == "done"
    assert tab.click(tab[".stGraphVizChart g.node"].filter(has_text="根蒂")).step == "r.1/node"
    assert tab.press("Home").step == "r/node"


def test_a_click_on_the_chart_moves_the_cut(tab):
    tab.open("?data=watermelon-3.0&at=r/test/密度")
    box = tab[".stPlotlyChart"].bounding_box()
    x, y = box["x"] + box["width"] * 5 / 17, box["y"] + 60
    tab.page.mouse.move(x - 3, y)
    tab.settle(300).page.mouse.click(x, y, delay=80)
    expect(tab.headline).to_have_text("如果密度在 0.42 处分开，信息增益是 0.093")
    tab.settle().click(tab["[aria-label=下一个划分点]"]).click("全部 16 个")
    expect(tab[".ss-thresholds .ss-lit"]).to_contain_text("0.459")


def test_the_link_restores_everything_from_cold_and_back_goes_back(new_tab):
    tab = new_tab().open("?data=loan&algorithm=c4.5&lang=en&digits=5&step=3").press()
    cold = new_tab().open("?" + tab.page.url.partition("?")[2])
    expect(cold.headline).to_have_text("有工作 makes 2 branches: gain 0.32365")
    tab.page.go_back()
    expect(tab.headline).to_contain_text("0.05237")


def test_a_bad_value_in_a_link_gets_a_notice_and_the_default(tab):
    tab.open("?data=loan&algorithm=c5&max-depth=x&step=999")
    expect(tab[".ss-notice"]).to_have_count(3)
    assert (tab.link["data"], tab.link["algorithm"], tab.step) == ("loan", "id3", "r/node")


def test_a_term_opens_its_note_and_the_rows_are_one_click_away(tab):
    tab.open("?at=r.1/test/色泽").click(tab[".ss-term"].filter(has_text="信息增益"))
    expect(tab["#term-gain"]).to_be_visible()
    tab.press("Escape").click("数据表")
    expect(tab[".ss-data .ss-lit"]).to_have_count(9)


def test_pointing_shows_a_rows_values_and_what_a_count_counts(tab):
    tab.open("?step=2")[".ss-chip[data-tip]"].first.hover()
    expect(tab[".ss-tip"]).to_contain_text("根蒂 = 蜷缩")
    tab[".ss-line"].filter(has_text="乌黑").locator("[data-counts]").last.hover()
    expect(tab[".ss-chip[data-tip]:not(.ss-dim)"]).to_have_text(["9", "15"])


def test_an_upload_grows_and_a_bad_one_costs_nothing(new_tab):
    tab = new_tab().open()
    tab.click(tab[".st-key-settings button"].first)
    tab.upload("tennis.csv", (INPUTS / "text-id.csv").read_bytes()).press("PageDown")
    expect(tab.headline).to_have_text("按 Outlook 分成 3 支，信息增益是 0.247")
    tab.click(tab[".st-key-settings button"].first).upload("empty.csv", b"\n")
    expect(tab[".ss-notices"]).to_contain_text("文件是空的")
    assert (tab.step, tab.link["data"]) == ("r/test/Outlook", "own")
    assert new_tab().open().link["data"] == "watermelon-2.0"  # another learner sees none of it
    expect(new_tab().open("?" + tab.page.url.partition("?")[2]).headline).to_contain_text("Outlook")
