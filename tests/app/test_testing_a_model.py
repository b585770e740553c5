"""Testing a model on Predict."""

from visiting import Learner

TEST = "predict?view=evaluate"


def test_a_cell_lists_its_rows_and_a_row_opens_its_path_and_its_tree():
    learner = Learner(f"{TEST}&data=iris&at=matrix").send("go", "matrix/virginica/versicolor")
    learner.send("go", learner[".ss-listing tr[data-go]"][0].get("data-go"))
    assert "is “virginica”, and is predicted “versicolor”" in learner.headline
    fold = learner.link["at"].partition("/")[0]
    assert "120" in learner.click("See it grow").reload().press().headline
    assert learner.click("↩").link["at"] == fold and "fold" not in learner.link


def test_the_menu_varies_a_setting_and_a_point_shows_its_tree():
    learner = Learner(f"{TEST}&data=noisy").menu("plan").choose("Vary a setting", "Maximum depth")
    assert learner.link["at"] == "curve" and len(learner[".ss-listing tbody tr"]) == 8
    learner.type("Values", "1,3").send("go", "curve/1")
    assert learner.link["vary"] == "max-depth=1,3" and "2 leaves" in learner.text(".ss-head")
    assert learner.type("Values", "x")[".ss-error"] and learner.link["vary"] == "max-depth=1,3"


def test_rows_that_chose_the_pruning_test_it_only_when_asked():
    learner = Learner(f"{TEST}&validation=4,5,8,9,11,12,13&prefer=脐部&prune=post")
    assert learner.link["by"] == "leave-one-out"
    assert "5/7" in learner.menu("plan").click("Hold out").send("go", "accuracy").headline


def test_a_test_table_is_uploaded_and_outlasts_a_reload():
    learner = Learner(f"{TEST}&data=xor&by=file").upload("bad.csv", b"x1,y\nT,1\nF,1\n")
    assert "lacks x2" in learner.text("main")
    learner.upload("test.csv", b"x1,x2,y\nT,F,1\nF,F,1\nT,T,0\n").send("go", "accuracy")
    assert "2/3" in learner.reload().headline


def test_check_asks_for_the_score_that_was_on_screen():
    learner = Learner(f"{TEST}&data=xor&by=file")
    learner.upload("test.csv", b"x1,x2,y\nT,F,1\nF,F,1\nT,T,0\n").send("go", "recall")
    learner.go("practice")
    assert "recall" in learner.headline
    assert learner.type("Your answer", "1/2").reload()[".ss-result.ss-true"]
    assert "precision" in learner.type("Your answer", "1.000").text(".ss-feedback")
    assert not learner.choose("Of", "The tree")[".ss-notice, .ss-error, .ss-result"]


def test_check_takes_a_regressions_importance():
    learner = Learner("practice?data=lihang-table-8.2").choose("Of", "The model’s test")
    assert learner.type("Your answer", "1")[".ss-result.ss-true"]


def test_check_keeps_the_class_whose_rate_was_on_screen():
    learner = Learner(f"{TEST}&data=iris&at=recall/virginica")
    assert "44 found" in learner.headline
    assert learner.go("practice").type("Your answer", "44/50")[".ss-result.ss-true"]


def test_given_samples_are_refused_for_folds_by_their_name():
    learner = Learner(f"{TEST}&data=tan-ensemble&method=bagging&samples=1,2,4;3,5,9")
    assert "given samples" in learner.text(".ss-notice")
