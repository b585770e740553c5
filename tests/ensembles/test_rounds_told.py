"""The steps of an ensemble, its practice, its command and its page."""

import json
import math

import pytest
from helpers import MARKUP, builtin
from pytest import approx
from visiting import Learner

from engine import ensemble
from engine.ensembles import ensemble_for
from engine.ensembles.settings import EnsembleSettings
from engine.lessons.ensembles import ensemble_lesson
from engine.lessons.ensembles.adaboost import RoundWorking
from engine.lessons.ensembles.lesson import RoundsTree
from engine.lessons.ensembles.new_row import Following
from engine.lessons.scene import Scene
from engine.lessons.telling.gradients import leaf_weight
from engine.render import handout
from engine.steps.asking import asked
from engine.steps.blocks import Plot
from engine.trees.new_rows import query_of_row
from engine.wording import Voice

CASES = [
    ("lihang-table-8.1", "adaboost", {}),
    ("iris", "adaboost", {"max_depth": 2, "validation": ("1", "60", "140")}),
    ("watermelon-2.0-alpha", "adaboost", {}),
    ("watermelon-3.0-alpha", "adaboost", {"lines": True}),
    ("loan", "adaboost", {"max_depth": 3}),
    ("loan", "adaboost", {"max_depth": 0}),
    (MARKUP, "adaboost", {}),
    ("lihang-table-8.2", "boosting", {}),
    ("hours-played", "boosting", {"max_depth": 2}),
    ("lihang-table-8.2", "xgboost", {}),
    ("watermelon-2.0-alpha", "xgboost", {"split": "subset"}),
    ("watermelon-3.0-alpha", "xgboost", {}),
    ("han-employees", "bagging", {}),
    ("lihang-table-8.2", "bagging", {}),
    ("watermelon-3.0", "forest", {"algorithm": "j48"}),
]


def lesson_of(data, method, settings, **options):
    tree = builtin(data, **settings)
    made = ensemble_for(
        tree.table, tree.settings, EnsembleSettings(method=method, **{"rounds": 2, **options})
    )
    made.fit()
    return ensemble_lesson(made)


@pytest.mark.parametrize(("data", "method", "settings"), CASES)
def test_every_step_is_told_in_both_languages(data, method, settings):
    lesson = lesson_of(data, method, settings)
    row = query_of_row(lesson.ensemble.table, 0)
    lessons = (
        lesson,
        RoundsTree(lesson, lesson.rounds[-1], "attribute"),
        Following(lesson, row, 0),
    )
    for each, say, format_ in zip(
        lessons * 2, [Voice("zh"), Voice("en")] * 3, ["html"] * 3 + ["text"] * 3, strict=True
    ):
        steps = list(each.steps(say))
        assert [step.name for step in steps] == list(map(each.name, range(len(each))))
        steps += [asked(step) for step in steps if step.question]
        text = "".join(handout.document(format_, "", steps, say))
        assert "nan" not in text.split() and "<b>y</b>" not in text * (format_ == "html")


@pytest.mark.parametrize(("data", "method", "settings"), CASES)
def test_the_sum_that_is_shown_for_a_row_is_the_ensembles(data, method, settings):
    lesson = lesson_of(data, method, settings)
    made, scene = lesson.ensemble, lesson.scene(Voice())
    for row, totals in enumerate(made.totals()[:20]):
        lines = lesson.added_up(scene, lesson.outputs_of(row, len(made.rounds)))
        if method in ("boosting", "xgboost"):
            assert lines[0].value == approx(totals[0])
        elif not made.target.classes:
            assert lines[0].value == approx(made.decide(totals[None]).item())
        elif method == "adaboost" and len(totals) == 2:
            assert abs(lines[0].value) == approx(abs(totals[0] - totals[1]))
        else:
            assert lines[-1].value == approx(totals.max() / (1 if method == "adaboost" else 2))


@pytest.mark.parametrize("data", ["watermelon-2.0-alpha", "iris", "han-employees"])
def test_adaboosts_working_comes_to_its_own_numbers(data):
    made = lesson_of(data, "adaboost", {}, rounds=4).ensemble
    for round_ in made.rounds:
        working = RoundWorking(made, round_, "li")
        shown = [working.error, working.alpha, working.z, working.next_weight(3)]
        own = [round_.error, round_.weight, round_.z, round_.next_weights[3]]
        assert [line.value for line in shown] == approx(own)


@pytest.mark.parametrize("data", ["watermelon-2.0-alpha", "watermelon-3.0", "lihang-table-8.2"])
def test_xgboosts_working_comes_to_its_own_numbers(data):
    lesson = lesson_of(data, "xgboost", {}, lambda_=0.5, gamma=0.01)
    tree = lesson.rounds[-1].tree
    scene = Scene(tree, Voice())
    for node in tree.nodes.values():
        assert leaf_weight(scene.rows(node)).value == approx(node.prediction)
        for candidate in node.splittable:
            assert scene.working(scene.rows(node), candidate).gain.value == approx(candidate.gain)
    assert lesson.summed_loss(lesson.scene(Voice()), 2).value == approx(
        lesson.ensemble.summed_loss(lesson.totals(2))
    )


def test_each_row_lies_in_a_region_of_the_class_that_the_vote_gives_it():
    lesson = lesson_of("watermelon-3.0-alpha", "adaboost", {}, rounds=5)
    made, scene = lesson.ensemble, lesson.scene(Voice())
    (plot,) = lesson.step("round-5/vote", Voice()).left[0].blocks
    assert isinstance(plot, Plot)
    boxes = [(*r.corners[0], *r.corners[2], r.style) for r in plot.regions if len(r.corners) == 4]
    for x, y, decided in zip(*made.values, made.decide(made.totals()), strict=True):
        (style,) = (s for x0, y0, x1, y1, s in boxes if x0 < x <= x1 and y0 < y <= y1)
        assert style == scene.target.outcome(decided).style


@pytest.mark.parametrize(
    ("quantity", "round_", "row", "answer", "slips"),
    [
        ("error", 2, None, "3/14", []),
        ("error", 3, None, "0.1820", []),  # the book's, from rounded weights
        ("alpha", 3, None, "0.7514", []),
        ("z", 1, None, f"{2 * math.sqrt(0.3 * 0.7):.4f}", []),
        ("weight", 1, 7, "1/6", []),
        ("alpha", 1, None, f"{math.log(7 / 3):.4f}", ["no-half"]),
        ("alpha", 1, None, f"{math.log2(7 / 3) / 2:.4f}", ["log2-for-ln"]),
        ("alpha", 1, None, "-0.4236", ["ratio-upside-down"]),
        ("weight", 1, 7, f"{0.1 * math.sqrt(7 / 3):.4f}", ["not-normalised"]),
        ("error", 3, None, "0.400", ["error-unweighted"]),
        ("alpha", 3, None, f"{math.log(6 / 4) / 2:.4f}", ["error-unweighted"]),
        ("z", 1, None, f"{0.7 + 0.3 * math.sqrt(7 / 3):.4f}", ["only-wrong-rows"]),
    ],
)
def test_an_answer_on_adaboost_is_marked_and_its_slip_named(quantity, round_, row, answer, slips):
    found = ensemble("lihang-table-8.1").check(answer, quantity, round=round_, row=row)
    assert (found["correct"], found["slips"]) == (not slips, slips)


@pytest.mark.parametrize(
    ("answer", "slips"),
    [("-0.68", []), ("0.677", ["residual-sign"]), ("6.237", ["prediction-instead"])],
)
def test_a_residual_is_checked_on_the_command_line(run, answer, slips):
    line = "check lihang-table-8.2 --quantity residual --round 2 --row 1 --format json --answer"
    found = json.loads(run(line, answer)[1])
    assert (found["correct"], found["slips"]) == (not slips, slips)


def test_the_command_gives_steps_a_rounds_tree_and_a_row(run):
    line = "ensemble lihang-table-8.1 --method adaboost --rounds 3"
    assert "0.7520" in run(line, "--step", "round-3/alpha")[1]
    assert "8.5" in run(line, "--round", 2, "--format", "dot")[1]
    assert "0.2143" in run(line, "--round", 2, "--step", "r/test/x")[1]
    predictions = json.loads(run(line, "--row", "x=4", "--format", "json")[1])
    assert (predictions["prediction"], predictions["trees"]) == ("-1", ["-1", "1", "-1"])
    for wrong, told in (
        ("--round 4", "no round 4"),
        ("--format svg", "--round"),
        ("--step x", "start"),
    ):
        status, _, notices = run(f"{line} {wrong}")
        assert status == 2 and told in notices


def test_a_rounds_tree_opens_in_grows_steps_and_leads_back():
    learner = Learner("ensemble?data=lihang-table-8.1&at=round-2/split")
    learner.send("go", "r/test/x/2.5")
    assert (learner.link["round"], learner.link["at"]) == ("2", "r/test/x/2.5")
    assert learner.reload().text(".ss-where").startswith("Round 2")
    learner.send("last").press()
    assert "round" not in learner.link and learner.link["at"] == "round-2/error"


def test_a_method_that_does_not_fit_offers_one_that_does():
    learner = Learner("ensemble?data=iris&method=xgboost")
    assert "3 classes" in learner.text("main")
    assert learner.use(learner["main button"][0]).link["method"] == "boosting"


def test_too_many_rounds_are_refused_and_fewer_keep_the_learner_near():
    learner = Learner("ensemble?data=lihang-table-8.1&rounds=5&at=round-4/alpha")
    assert "500" in learner.type("Rounds", "9999").text(".ss-error")
    assert (learner.link["rounds"], learner.link["at"]) == ("5", "round-4/alpha")
    assert learner.go("grow").go("ensemble").link["at"] == "round-4/alpha"
    assert learner.type("Rounds", "2").link["at"] == "done"


def test_practice_checks_a_round_and_forgets_the_answer_with_the_question():
    learner = Learner("practice?data=lihang-table-8.1&view=rounds&quantity=alpha")
    assert "½" in learner.type("Your answer", "0.8473").text(".ss-feedback")
    assert not learner.choose("Round", "Round 2")[".ss-feedback"]
    assert learner.click("See all the working").link["at"] == "round-2/weights"


def test_asking_for_xgboosts_best_value_lists_no_missing_row_under_a_value():
    address = "ensemble?data=watermelon-2.0-alpha&method=xgboost&round=1&at=r/test/色泽&ask=1"
    labels = Learner(address).text(".ss-right .ss-label").split(" | ")
    assert sorted(labels) == ["dark", "green", "light"]


def plots_of(slide):
    panels = (*slide.left, *slide.right)
    return [block for panel in panels for block in panel.blocks if isinstance(block, Plot)]


@pytest.mark.parametrize("phase", ["split", "tree"])
def test_xgboosts_rows_are_drawn_on_the_side_of_their_leaves(phase):
    link = "ensemble?data=statquest-xgboost-dosage&method=xgboost&convention=library"
    body = Learner(f"{link}&lambda=0&gamma=130&at=round-1/{phase}").exchange.body
    rows, fit = plots_of(body.slide)[0].series
    assert list(rows.y) == [-10.5, 6.5, 7.5, -7.5] and fit.y[0] == -10.5


def test_given_samples_set_the_rounds_and_the_axis_names_the_classes():
    learner = Learner("ensemble?data=tan-ensemble&method=bagging&samples=1,2,4;3,5,9").press()
    assert learner.box("Rounds").get("placeholder") == "2"
    (plot,) = plots_of(learner.exchange.body.slide)
    assert [dict(plot.y_ticks)[series.y[0]] for series in plot.series] == ["1", "-1"]
    assert [name for _, name in sorted(plot.y_ticks)] == ["-1", "1"]


def test_a_round_of_three_classes_counts_three_trees():
    learner = Learner("ensemble?data=gbdt-multiclass&method=boosting&rounds=2&at=round-1/sum")
    assert "3 trees" in learner.headline and "6 trees" in learner.send("go", "done").headline


def test_a_median_leaf_lists_its_residuals():
    learner = Learner("ensemble?data=parr-rent&method=boosting&loss=absolute&at=round-1/leaves")
    assert "−120, −80" in learner.text(".ss-listing") and "0, 170, 720" in learner.text("table")


@pytest.mark.parametrize(
    ("link", "on_screen"),
    [
        ("gbdt-binary&method=boosting&learning-rate=0.1&at=round-2/probabilities", "0.450"),
        ("gbdt-binary&method=boosting&at=round-1/leaves", "-2.000"),
        ("gbdt-multiclass&method=boosting&at=round-1/split/2", "2.250"),
        (
            "statquest-xgboost-dosage&method=xgboost&convention=library&lambda=0&at=round-1/split",
            "120.333",
        ),
    ],
)
def test_check_asks_for_the_number_that_was_on_screen(link, on_screen):
    learner = Learner(f"ensemble?data={link}")
    assert on_screen.replace("-", "−") in learner.text("main")
    assert learner.go("practice").type("Your answer", on_screen)[".ss-result.ss-true"]
