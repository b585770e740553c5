"""A deck and the site, opened as files with no server."""

import pytest
from playwright.sync_api import expect

from engine.textbook.examples import examples


@pytest.fixture
def page(browser):
    context = browser.new_context(viewport={"width": 1366, "height": 768}, offline=True)
    page, faults = context.new_page(), []
    page.on("pageerror", faults.append)
    page.on("request", lambda r: r.url.startswith("file:") or faults.append(r.url))
    yield page
    context.close()
    assert faults == []


def test_a_deck_steps_asks_first_and_keeps_its_place(page, run, tmp_path):
    deck = tmp_path / "西瓜.html"
    run("trace watermelon-3.0 --format deck --out", deck)
    assert deck.stat().st_size < 3e6
    page.goto(deck.as_uri())
    headline = page.locator(".ss-headline")
    for key in ("ArrowRight", "A", "PageDown", "PageDown"):
        page.keyboard.press(key)
    expect(headline).to_have_attribute("data-step", "r/test/色泽")
    assert "0.108" not in page.inner_text("main")
    page.reload()
    page.keyboard.press("ArrowRight")
    expect(headline).to_contain_text("0.108")
    expect(page.locator("#counter")).to_have_text("2 / 37")
    assert headline.inner_text() in run("trace watermelon-3.0 --step 2")[1]


def test_the_site_leads_from_a_printed_value_to_its_step_and_back(page, run, tmp_path, monkeypatch):
    some = [next(e for e in examples() if e.page == name) for name in ("grow", "prune", "ensemble")]
    monkeypatch.setattr("engine.textbook.site.examples", lambda: some)
    assert run("site --out", tmp_path / "site")[0] == 0
    page.goto((tmp_path / "site" / "index.html").as_uri())
    for i in range(len(some)):
        card = page.locator(".ss-example").nth(i)
        link = card.locator("td a").first
        step = link.evaluate("a => decodeURIComponent(a.hash.slice(1))")
        link.click()
        expect(page.locator(".ss-headline")).to_have_attribute("data-step", step)
        page.locator("header a").click()
