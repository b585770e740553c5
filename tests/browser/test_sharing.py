"""Share's link and its one download."""

import io

import lxml.etree
from helpers import INPUTS
from PIL import Image
from playwright.sync_api import expect


def saved(tab, what, format_):
    tab.menu("share").choose("What", what).choose("As", format_)
    content = tab.download("Download")
    assert tab.settle()[".ss-menu"].count() == 0
    return content


def words_in(svg):
    return {"".join(text.itertext()) for text in lxml.etree.fromstring(svg).iter("{*}text")}


def test_steps_are_saved_as_chosen_and_the_choice_is_remembered(tab):
    tab.open("?lang=en&step=2")
    assert saved(tab, "The whole lesson", "HTML").count(b"<section") == 45
    assert saved(tab, "This node", "Markdown").count(b"\n## ") == 9
    assert saved(tab, "The whole tree", "PNG").startswith(b"\x89PNG")
    assert saved(tab, "This step", "LaTeX").count(b"\\subsection") == 1
    tab.travel("reload").press().menu("share")
    assert tab[".ss-menu :is(button, select)"].count() == 4
    assert tab.download("Download").count(b"\\subsection") == 1


def test_a_chart_and_a_tree_are_saved_as_they_are_shown(tab):
    tab.open("?data=watermelon-3.0&at=r/test/密度&lang=en")
    for slot in ("plotly-0", "graphviz-0"):
        what = tab.menu("share")[f"option[value={slot}]"].text_content()
        tab.press("Escape")
        box = tab[f"[data-slot={slot}] svg"].locator("visible=true").first.bounding_box()
        shown = set(tab[f"[data-slot={slot}] text"].all_text_contents())
        assert words_in(saved(tab, what, "SVG")) == shown
        picture = Image.open(io.BytesIO(saved(tab, what, "PNG"))).convert("L")
        assert abs(picture.width / 3 - 24 - box["width"]) <= 1
        assert picture.getextrema()[0] < 80 < picture.getpixel((0, 0))


def test_only_a_shared_link_holds_the_table_and_no_request_does(new_tab):
    tab = new_tab(permissions=["clipboard-read"]).open("data?lang=en")
    tab.upload("tennis.csv", (INPUTS / "text-id.csv").read_bytes()).click("Grow").press(times=2)
    tab.menu("share").click("Copy link")
    expect(tab[".ss-menu"]).to_have_count(0)
    link = tab.page.evaluate("navigator.clipboard.readText()")
    assert link.partition("#table=")[0] == tab.page.url != link
    for shared in (link, link.replace("#", "&")):  # the second is as the first release made it
        other = new_tab().open(shared.removeprefix(f"{tab.address}/"))
        expect(other.travel("reload").headline).to_have_text("Outlook makes 3 branches: gain 0.247")
        assert "table=" not in other.page.url
