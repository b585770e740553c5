"""ARFF against Weka's own reader."""

import math
import random
import shutil
import subprocess

import pytest
from helpers import MORE, require
from tabular import opened
from weka import JAR, SAMPLES

from engine.tables.document import read_frame
from engine.tables.reading import Reading
from engine.tables.scales import ISO_DAY, Dates
from engine.wording import InputError

DRIVER = """
public class Driver {
  public static void main(String[] paths) throws Exception {
    for (String path : paths) {
      var data = new weka.core.Instances(new java.io.FileReader(path));
      var text = new StringBuilder();
      for (int j = 0; j < data.numAttributes(); j++) text.append(data.attribute(j).name() + "|");
      for (int i = 0; i < data.numInstances(); i++) {
        var row = data.instance(i);
        text.append("\\n");
        for (int j = 0; j < data.numAttributes(); j++) {
          var column = data.attribute(j);
          double number = column.isDate() ? row.value(j) / 86400000 : row.value(j);
          text.append(row.isMissing(j) ? "" : column.isNumeric() ? number : row.stringValue(j));
          text.append("|");
        }
        text.append(row.weight());
      }
      System.out.println(text + "\\n");
    }
  }
}
"""
KINDS = {
    "numeric": ["1", "-2.50", "1e3", "'4'", ".5", "7d"],
    "INTEGER [0,8]": ["1.8", "2"],
    "real [0.5, 9]": ["0.5", "+9"],
    "{a,'b c' , \"d,%\"\t'it\\'s' 是 NA,}": ["a", "'a'", "'b c'", '"d,%"', '"it\'s"', "是", "NA"],
    "{ 1, 2, '?' }": ["1", "2", "'?'"],
    "date": ["2024-02-29T13:05:09", "'1969-12-31T00:00:00'"],
    "DATE 'dd/MM/yyyy HH:mm'": ["'01/02/2024 08:30'", "'25/12/1999 00:00'"],
    "date yyyyMMdd": ["20240105"],
}


def random_arff(stream):
    kinds = stream.choices(list(KINDS), k=stream.randint(2, 5))

    def gap():
        return stream.choice([" ", "\t", "  \t"])

    def end():
        return stream.choice(["\n", "\n", ",\n", " % it's {so}\n", "\r\n", "\n\n% note\n"])

    text = f"% @data\n@RELATION{gap()}'a b'{end()}"
    for j, kind in enumerate(kinds):
        name = stream.choice([f"a{j}", f"'名 {j}'"])
        text += f"@Attribute{gap()}{name}{gap()}{kind}{end()}"
    text += f"@data{end()}"
    for _ in range(stream.randint(1, 6)):
        words = [stream.choice([*KINDS[kind], "?"]) for kind in kinds]
        row = stream.choice([",", ", ", " ", "\t"]).join(words)
        if stream.random() < 0.25:
            row = (
                "{"
                + ", ".join(f"{j} {w}" for j, w in enumerate(words) if stream.random() < 0.6)
                + "}"
            )
        text += row + stream.choice(["", "", ",{2.5}", " {3}"]) + end()
    return text


def test_what_weka_opens_is_read_with_the_same_values_and_weights(tmp_path):
    require(JAR.exists() and shutil.which("java"), "Weka")
    stream, paths = random.Random(0), [*MORE.glob("*.arff"), SAMPLES / "labor.arff"]
    for i in range(150):
        paths.append(tmp_path / f"{i}.arff")
        paths[-1].write_bytes(random_arff(stream).encode())
    (source := tmp_path / "Driver.java").write_text(DRIVER)
    java = ["java", "-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Duser.timezone=UTC"]
    printed = subprocess.check_output([*java, "-cp", JAR, source, *paths], encoding="utf-8")
    for path, theirs in zip(paths, printed.strip().split("\n\n"), strict=True):
        names, *rows = (line.split("|") for line in theirs.split("\n"))
        frame = read_frame(path.read_bytes(), Reading())
        weights = frame.columns[-1] if frame.roles else ["1"] * len(frame)
        assert frame.names[: len(names) - 1] == tuple(names[:-1])
        assert list(map(float, weights)) == [float(row[-1]) for row in rows]
        for j, name in enumerate(names[:-1]):
            for ours, row in zip(frame.columns[j], rows, strict=True):
                if ours and frame.declared[name] == "numeric":
                    days = Dates(ISO_DAY).read([ours], ".").item()
                    assert (float(ours) if math.isnan(days) else days) == pytest.approx(
                        float(row[j]), 1e-12
                    )
                else:
                    assert ours == row[j], path.read_text()


HEAD = "@relation r\n@attribute sky {sun,rain}\n@attribute t numeric\n@attribute go {N,Y}\n@data\n"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (HEAD + "sun,1,Y\nSnow,2,N", r"Line 7 has “Snow” for “sky”.*\(sun, rain\)"),
        (HEAD + "sun,1O,Y", "Line 6 has “1O” for “t”, which is not a number"),
        (HEAD + "sun,Y", "Line 6 has 2 values for 3 attributes"),
        (HEAD + "{0 sun, 7 Y}", "“7” is out of place on line 6"),
        (HEAD.replace("numeric", "date") + "sun,May,Y", "“May” for “t”, which does not fit"),
        (HEAD.replace("t numeric", "air temp numeric"), "Line 3 declares “air” as “temp numeric”"),
        (HEAD.replace("@data\n", ""), "no @data line"),
    ],
    ids=range(7),
)
def test_a_refusal_names_the_faulty_value(text, said):
    with pytest.raises(InputError, match=said):
        opened(text)
