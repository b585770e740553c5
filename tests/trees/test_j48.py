import random
import shutil

import pytest
import weka
from helpers import builtin, random_columns, require, tree_of

from engine.lessons.growing.lesson import Growing
from engine.lessons.pruning import pruning_lesson
from engine.lessons.pruning.estimated_error import charge
from engine.lessons.scene import Scene
from engine.render.paper.weka import as_weka
from engine.textbook.examples import one_line
from engine.trees.pruning import estimated_error, prune
from engine.trees.rules import Stop
from engine.wording import Voice


def disagreements(paths):
    require(weka.JAR.exists() and shutil.which("javac"), "Debian's weka and a JDK")
    pairs = zip(weka.our_trees(paths), printed := weka.their_trees(paths), strict=True)
    assert all(map(weka.reads_back, paths[:30], printed[::2]))
    return [(paths[i // 2].name, *pair) for i, pair in enumerate(pairs) if not weka.same(*pair)]


def test_wekas_sample_tables_give_wekas_trees():
    assert disagreements([weka.SAMPLES / f"{name}.arff" for name in weka.NOMINAL_CLASS]) == []


def random_arff(seed):
    """With missing values, missing classes, and declared values that no row has."""
    stream = random.Random(seed)
    sizes = [stream.choice([0, 0, 2, 3, 6]) for _ in range(stream.randint(2, 5))]
    lines = ["@relation random"]
    for a, size in enumerate(sizes):
        values = ",".join(f"v{k}" for k in range(size + seed % 2))
        lines.append(f"@attribute a{a} " + (f"{{{values}}}" if size else "numeric"))
    lines += ["@attribute y {X,Y,Z}", "@data"]
    for _ in range(stream.randint(12, 150)):
        draws = [stream.random() for _ in sizes]
        cells = [
            f"v{int(x * n)}" if n else f"{x * 9 + 2:.1f}" for x, n in zip(draws, sizes, strict=True)
        ]
        y = "XYZ"[min(2, int(draws[0] + draws[1] + stream.random() * 1.3))]
        row = ["?" if stream.random() < 0.15 * (seed % 3) else cell for cell in cells]
        lines.append(",".join([*row, "?" if stream.random() < 0.03 else y]))
    return "\n".join(lines)


def test_random_tables_with_missing_values_give_wekas_trees(tmp_path):
    paths = [tmp_path / f"{seed}.arff" for seed in range(200)]
    for seed, path in enumerate(paths):
        path.write_text(random_arff(seed))
    assert disagreements(paths) == []


def test_golf_prints_as_weka_prints_it():
    assert as_weka(prune(builtin("golf", algorithm="j48")).tree).splitlines()[:3] == [
        "outlook = sunny",
        "|   humidity <= 75: Play (2.0)",
        "|   humidity > 75: Don't Play (3.0)",
    ]


def test_the_penalty_gives_the_root_back_to_texture():
    assert one_line(builtin("watermelon-3.0", algorithm="j48")).startswith("纹理(")


def test_j48_does_not_learn_xor():
    assert builtin("xor", algorithm="j48").root.stop is Stop.NO_WINNER


@pytest.mark.parametrize("algorithm", ["j48", "id3", "cart"])
def test_the_working_of_error_pruning_reaches_the_pruners_estimates(algorithm):
    verdicts = set()
    for seed in range(14):
        columns = random_columns(seed, missing=0.1 * (seed % 2), rows=26)
        tree = tree_of(
            columns, algorithm=algorithm, prune="error", book=["zhou", "li"][seed % 3 == 0]
        )
        pruning, scene = prune(tree), Scene(tree, Voice())
        verdicts |= {estimate.verdict for estimate in pruning.decisions}
        for node in (node for node in tree.nodes.values() if node.sample):
            assert charge(scene, node).value == pytest.approx(estimated_error.charge(node))
        assert sum(leaf.sample.weight for leaf in pruning.tree.leaves) == pytest.approx(26)
        lessons = [pruning_lesson(pruning), *[Growing(tree)] * (algorithm == "j48")]
        assert all(step.headline for lesson in lessons for step in lesson.steps(Voice()))
    assert verdicts == {"keep", "prune", "raise"}
