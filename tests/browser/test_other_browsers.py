"""Every page opens in Firefox and in WebKit, and the things that a learner does first work."""

import engines
import pytest

from ui.state.state import NAVIGATION


@pytest.mark.parametrize("engine", [engines.firefox, engines.webkit])
def test_every_page_is_drawn_and_steps_and_keeps_a_table(engine, server, tmp_path):
    with engine(tmp_path) as window:
        window.resize(1366, 768)
        window.do("Navigate", url=f"{server}/?lang=en").press(engines.RIGHT * 2)
        assert "0.108" in window.text(".ss-headline")
        ink = window.evaluate("getComputedStyle(document.querySelector('.ss-headline')).color")
        assert ink == "rgb(27, 36, 51)"
        for page in NAVIGATION[1:]:
            window.click(f"nav [data-with={page}]").press(engines.RIGHT)
            assert window.text(f".ss-page-{page} .ss-headline")
        window.click("[data-with=paste]").type(
            "textarea", engines.ENTER.join(["a,y", "p,Y", "q,N", "r,Y"])
        )
        assert "3 rows" in window.click("form [type=submit]").do("Refresh").text(".ss-headline")
        window.evaluate("history.back()")
        window.evaluate("new Promise((done) => setTimeout(done, 300))")
        assert "17 rows" in window.settle().text(".ss-headline")
