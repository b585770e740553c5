from playwright.sync_api import expect


def test_a_lecture_is_collected_arranged_and_played_by_keys(new_tab):
    tab = new_tab().open("?data=loan&at=r/node&lang=en").press("l")
    expect(tab[".ss-done"]).to_have_text("Added to “My lecture” as part 1.")
    the_list = new_tab(beside=tab).open("lecture?lang=en")
    tab.open("prune?data=loan&prune=loss&alpha=8.5&lang=en").press("l")
    tab.open("?data=loan&at=r.1/node&lang=en").press("Shift+L")
    parts = the_list[".ss-parts > li"]
    expect(parts).to_have_count(3)
    parts.last.get_by_label("Move up").focus()
    the_list.settle().press("Enter").press("Enter")
    expect(parts.first).to_contain_text("6 steps")
    the_list.click("Play").press("PageDown", 7)
    assert "/prune" in the_list.page.url
    the_list.menu("teach").click(the_list["[data-with=predict]"])
    expect(the_list.press("r")[".ss-counter"]).to_have_text("8 / 8")
