"""What a press leaves on the screen."""

from playwright.sync_api import expect

PHONE = {"has_touch": True, "is_mobile": True}


def test_a_choice_closes_its_menu_and_only_the_keyboard_leaves_a_frame(tab):
    tab.open("?lang=en").menu("teach").click(tab[".ss-menu [role=switch]"].first)
    assert tab[".ss-menu"].count() == 0
    assert tab.click(tab[".ss-stepper .ss-primary"]).press()[":focus-visible"].count() == 0
    assert tab.press("Tab").press()[".ss-page :focus-visible"].count() == 1


def test_on_a_phone_a_refusal_and_a_result_come_into_view(new_tab, tmp_path):
    tab = new_tab((390, 600), **PHONE).open("data?lang=en")
    with (tmp_path / "large.csv").open("wb") as file:
        file.truncate(20 * 2**20 + 1)
    tab["input[type=file]"].scroll_into_view_if_needed()
    tab["input[type=file]"].set_input_files(tmp_path / "large.csv")
    expect(tab[".ss-error"].filter(has_text="over 20 MB")).to_be_in_viewport(ratio=1)
    expect(tab.upload("one.csv", b"a\nb")[".ss-error"]).to_be_in_viewport(ratio=1)
    tab.open("practice?lang=en").box("Your answer").fill("0.5")
    tab.box("Your answer").evaluate("box => box.scrollIntoView({block: 'end'})")
    expect(tab.press("Enter")[".ss-result"]).to_be_in_viewport(ratio=1)


def test_a_line_dragged_off_the_rows_returns(tab):
    tab.open("compare?data=watermelon-3.0-alpha&view=plane&lang=en")
    line = tab[".layer-above .shapelayer path[data-index]"].last
    before = line.bounding_box()
    x, y = before["x"] + before["width"] / 2, before["y"] + before["height"] / 2
    tab.page.mouse.move(x, y)
    tab.page.mouse.down()
    tab.page.mouse.move(x + 200, 760, steps=4)
    tab.page.mouse.up()
    expect(tab[".ss-error"]).to_be_visible()
    after = tab.settle(200) and line.bounding_box()
    assert abs(after["x"] - before["x"]) < 20
