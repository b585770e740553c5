"""A page's own settings, and what one page hands to another."""

import json
import re

import pytest
from visiting import Learner

from engine import grow

ADABOOST = "data=watermelon-3.0-alpha&method=adaboost&rounds=3&at=round-3/error"


def test_a_forests_seed_and_depth_leave_prune_as_it_was():
    learner = Learner("prune?data=iris&at=start")
    before = learner.text(".ss-body, .ss-bar")
    learner.send("open", "ensemble?data=iris&method=forest&rounds=2").menu("settings")
    learner.type("Maximum depth", "1").menu("plan").type("Seed", "7")
    assert "max-depth" in learner.link["here"] and "max-depth" not in learner.link
    assert learner.go("prune").text(".ss-body, .ss-bar") == before
    assert not learner.go("grow").chips


def test_pruning_on_a_tie_stays_on_prune_until_it_is_used_on_every_page():
    learner = Learner("prune")
    learner.use(learner[".ss-bar [role=switch]"][0])
    assert "fold-ties" in learner.link["here"] and not learner.go("grow").chips
    assert learner.go("prune").click("Use on every page").go("grow").link["fold-ties"] == "1"


@pytest.mark.parametrize(
    ("link", "flags"),
    [("", ""), ("&algorithm=id3", "--algorithm id3"), ("&algorithm=id3&v=1", "")],
)
def test_adaboost_gives_one_result_by_link_and_by_flags(run, link, flags):
    """A link of format 1 named the table's own algorithm whether or not it had been chosen."""
    line = f"ensemble watermelon-3.0-alpha --method adaboost --rounds 3 --format json {flags}"
    error = json.loads(run(line)[1])["rounds"][2]["error"]
    assert f"{error:.4f}" in Learner(f"ensemble?{ADABOOST}{link}").headline


def test_check_asks_about_the_step_that_the_learner_came_from():
    learner = Learner(f"ensemble?{ADABOOST}").go("practice").set(view="check")
    assert (learner.link["round"], learner.link["quantity"]) == ("3", "error")
    learner.send("open", "?data=watermelon-3.0-alpha&at=r.2/test/密度").go("practice")
    assert (learner.link["node"], learner.link["quantity"]) == ("r.2", "gain")
    assert "method" not in learner.link and not learner[".ss-notice, .ss-error"]


def test_rows_lights_the_node_of_the_rounds_own_tree():
    address = "ensemble?data=lihang-table-8.2&method=boosting&round=2&at=r.1/leaf"
    rows = Learner(address).menu("rows")[".ss-rows-menu .ss-lit"]
    assert [row[0].text_content() for row in rows] == ["1", "2", "3"]  # Grow's r.1 has six


def test_each_printed_alpha_picks_the_subtree_beside_it(run):
    line = "trace watermelon-3.0 --algorithm cart --prune ccp --step choose"
    printed = re.findall(r"^\s*T\S+\s+([\d.]+)\s+(\d+)\s", run(line)[1], re.M)
    assert len(printed) > 2
    for alpha, leaves in printed:
        nodes = grow("watermelon-3.0", algorithm="cart", prune="ccp", alpha=alpha).to_dict()
        assert nodes["pruning"]["subtrees"][nodes["pruning"]["chosen"]]["leaves"] == int(leaves)


@pytest.mark.parametrize(
    ("address", "secret"),
    [
        ("?data=loan&at=r/choice", "0.420"),
        ("prune?data=loan&prune=chi2&at=r.1", "9.000"),
        ("prune?data=loan&prune=bound&at=r.1", "0.445"),
        ("warmup?at=3-7", "0.881"),
    ],
)
def test_an_answer_is_hidden_until_the_next_press(address, secret):
    learner = Learner(f"{address}&ask=1")
    assert secret not in learner.text(".ss-body")
    assert secret in learner.press().text(".ss-body")
