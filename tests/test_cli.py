import json

import pytest
from helpers import TABLE_4_2

HELD_OUT = f"--validation {','.join(TABLE_4_2)} --prefer 脐部"


def test_json_has_the_promised_fields(run):
    trace = json.loads(run("trace watermelon-3.0 --format json")[1])
    root, density = trace["nodes"][0], trace["nodes"][0]["candidates"][6]
    assert (trace["format"], trace["data"]["classes"]) == (1, ["是", "否"])
    assert trace["data"]["attributes"][6] == {"name": "密度", "type": "numeric"}
    assert (root["children"], root["split"]) == ([1, 4, 7], {"attribute": "纹理", "cut": None})
    assert (root["rows"]["17"], root["prediction"], root["branch"]) == (1.0, "否", None)
    scores = [density[k] for k in ("cut", "rho", "gain", "split_information", "gain_ratio")]
    assert scores == pytest.approx([0.3815, 1, 0.2624, 0.7871, 0.3334], abs=1e-4)
    assert density["cuts"][0] == pytest.approx({"cut": 0.244, "gain": 0.0563}, abs=1e-4)
    assert [node["branch"] for node in trace["nodes"][1:4]] == ["清晰", "<=", ">"]


def test_a_pruned_tree_keeps_the_ids_of_the_full_one(run):
    trace = json.loads(run(f"trace watermelon-2.0 {HELD_OUT} --prune post --format json")[1])
    first = {"node": 9, "before": pytest.approx(3 / 7), "after": 4 / 7, "folded": True}
    assert trace["pruning"]["decisions"][0] == first
    folded = next(node for node in trace["nodes"] if node["id"] == 9)
    assert (folded["split"], folded["children"]) == (None, [])


def test_ccp_lists_its_alphas(run):
    trace = json.loads(run("trace loan --algorithm cart --prune ccp --alpha 0.1 --format json")[1])
    assert trace["pruning"]["alphas"] == pytest.approx([0, 0.24]) and len(trace["nodes"]) == 5


def test_too_many_cuts_are_left_out_unless_asked_for(run, monkeypatch):
    monkeypatch.setattr("engine.render.json.MOST_CUTS", 20)
    for flag, expected in (("", False), ("--all-cuts", True)):
        _, out, err = run(f"trace watermelon-3.0-alpha --format json {flag}")
        assert bool(json.loads(out)["nodes"][0]["candidates"][0]["cuts"]) == expected != bool(err)


def test_predict_a_row(run):
    answer = json.loads(run("predict loan --row 有自己的房子=?,有工作=否 --format json")[1])
    assert (answer["prediction"], answer["shares"]) == ("否", {"否": 0.6, "是": 0.4})


def test_predict_a_table(run, tmp_path):
    (path := tmp_path / "new.csv").write_text(
        "类别,信贷情况,有工作,年龄,有自己的房子\n是,好,是,青年,否\n是,好,否,青年,否", "utf-8"
    )
    _, out, err = run(f"predict loan --table {path}")
    assert [line.split(",")[5] for line in out.splitlines()] == ["prediction", "是", "否"]
    assert "1/2 = 50.0%" in err
    path.write_text("有工作,年龄\n是,青年\n否,青年", "utf-8")
    assert (
        "tests 有自己的房子, which the table to predict lacks"
        in run(f"predict loan --table {path}")[2]
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("trace nowhere.csv", "no file “nowhere.csv”"),
        ("trace loan --target 收入", "no column “收入”"),
        ("trace loan --prefer 收入", "no attribute “收入”"),
        ("trace loan --algorithm c5", "cannot be “c5”"),
        ("trace loan --max-depth -1", "whole number"),
        ("trace loan --min-gain nan", "number of 0 or more"),
        ("trace loan --encoding klingon", "no encoding"),
        ("trace loan --step 999", "whole number from 1"),
        ("trace loan --node r.9", "no node"),
        ("trace loan --prune post", "there are none"),
        ("trace loan --validation 99", "no row with the id 99"),
        ("trace xor --validation 1,2,3,4", "nothing is left to train on"),
        ("trace loan --algorithm regression", "numeric target"),
        ("trace lihang-table-5.2 --prune loss", "cannot take --prune loss"),
        ("predict watermelon-3.0 --row 密度=高", "needs a number"),
        ("predict loan --row 收入=高", "no attribute"),
        ("serve --port 0", "whole number"),
    ],
)
def test_bad_input_exits_with_2_and_names_the_cause(run, line, cause):
    status, out, err = run(line)
    assert (status, out) == (2, "") and cause in err


@pytest.mark.parametrize("flags", ["text --pace node", "json", "dot", "svg", "html --step done"])
def test_a_very_deep_tree_needs_no_recursion(run, tmp_path, flags):
    (path := tmp_path / "deep.csv").write_text(
        "x,y\n" + "".join(f"{x},{x % 2}\n" for x in range(1200))
    )
    step = " --step done" * flags.startswith("text")
    status, out, _ = run(f"trace {path} --format {flags}{step}")
    assert status == 0 and "0.5" in out
