"""Weka's J48, run on ARFF files in one Java process."""

import re
import subprocess
import tempfile
from pathlib import Path

from engine.render.paper.weka import as_weka
from engine.tables.document import read
from engine.tables.reading import Reading
from engine.trees.given import read_tree
from engine.trees.given.following import followed
from engine.trees.grow import grow
from engine.trees.pruning import METHODS, prune
from engine.trees.settings import Settings

JAR = Path("/usr/share/java/weka.jar")
SAMPLES = Path("/usr/share/doc/weka/examples")
DRIVER = """
public class Driver {
  public static void main(String[] paths) throws Exception {
    for (String path : paths) for (boolean unpruned : new boolean[] {false, true}) {
      var data = new weka.core.Instances(new java.io.FileReader(path));
      data.setClassIndex(data.numAttributes() - 1);
      var tree = new weka.classifiers.trees.J48();
      tree.setUnpruned(unpruned);
      tree.buildClassifier(data);
      System.out.println(tree);
    }
  }
}
"""
NOMINAL_CLASS = [
    *("breast-cancer", "contact-lenses", "credit-g", "diabetes", "glass", "ionosphere", "iris.2D"),
    *("iris", "labor", "segment-challenge", "segment-test", "soybean", "supermarket"),
    *("unbalanced", "vote", "weather.nominal", "weather.numeric"),
]
WEIGHTS = re.compile(r" \(([\d.]+)(?:/([\d.]+))?\)$", re.M)


def their_trees(paths):
    """For each file, the pruned tree and then the unpruned one."""
    with tempfile.TemporaryDirectory() as folder:
        (source := Path(folder, "Driver.java")).write_text(DRIVER)
        command = ["java", "-cp", JAR, source, *paths]
        printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return [t.strip("\n") for t in re.findall(r"tree\n-+\n(.*?)\nNumber of Leaves", printed, re.S)]


def our_trees(paths):
    for path in paths:
        tree = grow(read("", path.read_bytes(), Reading()).table, Settings(algorithm="j48"))
        yield from (
            as_weka(prune(tree, METHODS[method]).tree).strip("\n") for method in ("error", "none")
        )


def reads_back(path, printed):
    """Whether each leaf of Weka's print gets the rows that the print says it has."""
    table = read("", path.read_bytes(), Reading()).table
    return same(as_weka(followed(read_tree(printed), table, Settings())).strip("\n"), printed)


def same(ours, theirs):
    """The order of summing can flip the last digit of a weight."""
    weights = ([float(x or 0) for pair in WEIGHTS.findall(t) for x in pair] for t in (ours, theirs))
    return WEIGHTS.sub("", ours) == WEIGHTS.sub("", theirs) and all(
        abs(a - b) < 0.011 for a, b in zip(*weights, strict=True)
    )
