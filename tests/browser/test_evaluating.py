"""Presses on the pictures, which only a browser can make."""

from playwright.sync_api import expect


def press_on(tab, words):
    """Plotly listens on a layer above its labels."""
    box = tab[".ss-chart text"].get_by_text(words, exact=True).first.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    tab.page.mouse.move(x, y)
    tab.page.wait_for_timeout(150)
    tab.page.mouse.click(x, y)


def test_a_cell_lists_its_rows_and_a_row_opens_its_path(tab):
    press_on(tab.open("predict?view=evaluate&at=matrix"), "FN = 3")
    expect(tab.headline).to_have_attribute("data-step", "matrix/是/否")
    press_on(tab.settle(), "7")
    expect(tab.headline).to_have_attribute("data-step", "fold-7/row/7")
