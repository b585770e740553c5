"""What only a browser shows of a tree that is typed."""

from playwright.sync_api import expect


def test_a_tree_is_drawn_as_it_is_typed_and_travels_in_a_shared_link(new_tab):
    tab = new_tab().open("compare?data=play-tennis&view=my-tree&lang=en")
    tab.box("Your tree").press_sequentially("Wind = Weak: Yes\nWind Strong")
    expect(tab[".ss-faulty-line"]).to_have_text("2 ▸ Wind Strong")
    tab.press("Backspace", 6).page.keyboard.type("= Strong: No")
    expect(tab.headline).to_contain_text("you chose Wind")
    expect(tab.box("Your tree")).to_be_focused()
    link = tab.menu("share")["[data-act=copy-link]"].get_attribute("data-with")
    other = new_tab().open(link).travel("reload")
    expect(other.box("Your tree")).to_have_value("Wind = Weak: Yes\nWind = Strong: No")
    assert "#" not in other.page.url
