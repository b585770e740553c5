"""PowerPoint and Word files, read back by their libraries and by LibreOffice."""

import shutil
import subprocess
import zipfile

import docx
import pptx
import pytest
from helpers import MARKUP, MARKUP_LABELS, require
from lxml import etree

MATHS = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
LESSONS = (
    "trace watermelon-2.0-alpha --node r",
    "trace lihang-table-5.2 --prune ccp --max-depth 2",
    "ensemble watermelon-3.0-alpha --method adaboost --rounds 1",
)


def parts_of(path, folder):
    with zipfile.ZipFile(path) as archive:
        names = [n for n in archive.namelist() if n.startswith(folder) and n.endswith(".xml")]
        return [etree.fromstring(archive.read(name)) for name in names]


@pytest.mark.parametrize("lesson", LESSONS)
def test_each_step_has_a_wide_slide_and_nothing_lies_outside_it(run, tmp_path, lesson):
    run(f"{lesson} --format pptx --out", file := tmp_path / "a.pptx")
    deck, text = pptx.Presentation(file), run(lesson)[1]
    assert deck.slide_width / deck.slide_height == pytest.approx(16 / 9, abs=1e-3)
    titles = [slide.shapes.title.text for slide in deck.slides]
    assert len(titles) > 5 and all(title in text for title in titles[1:])
    for slide in parts_of(file, "ppt/slides/"):
        for corner, size in zip(
            slide.iterfind(".//{*}off"), slide.iterfind(".//{*}ext[@cx]"), strict=True
        ):
            assert 0 <= int(corner.get("x")) <= deck.slide_width - int(size.get("cx"))
            assert 0 <= int(corner.get("y")) <= deck.slide_height - int(size.get("cy"))


@pytest.mark.parametrize(("format_", "folder"), [("pptx", "ppt/slides/"), ("docx", "word/doc")])
def test_equations_and_tables_are_native(run, tmp_path, format_, folder):
    file = tmp_path / f"a.{format_}"
    run(f"trace watermelon-2.0 --step r/test/色泽 --format {format_} --out", file)
    (part,) = parts_of(file, folder)
    fractions = {tuple("".join(half.itertext()) for half in f) for f in part.iter(f"{MATHS}f")}
    assert {("3", "6"), ("6", "17"), ("5", "17")} <= fractions
    assert "dark" in "".join(part.find(".//{*}tbl").itertext())


@pytest.mark.parametrize(("format_", "folder"), [("pptx", "ppt/slides/"), ("docx", "word/doc")])
def test_labels_stay_text(run, tmp_path, format_, folder):
    run("trace", MARKUP, "--format", format_, "--out", file := tmp_path / f"a.{format_}")
    text = "".join(text for part in parts_of(file, folder) for text in part.itertext())
    assert [label for label in MARKUP_LABELS if label not in text.replace("\xa0", " ")] == []


@pytest.mark.parametrize("format_", ["pptx", "docx"])
def test_a_binary_format_needs_a_file_and_a_lesson_of_bounded_length(run, tmp_path, format_):
    assert "--out" in run(f"trace loan --format {format_}")[2]
    status, _, told = run(
        f"ensemble iris --method bagging --rounds 300 --format {format_} --out", tmp_path / "a"
    )
    assert status == 2 and "500" in told and not any(tmp_path.iterdir())


def test_libreoffice_lays_out_a_key_with_its_summary_on_one_page(run, tmp_path):
    require(shutil.which("soffice") and shutil.which("pdftotext"), "LibreOffice and pdftotext")
    flags = "--algorithm c4.5 --with numeric,pruning --no-working --format docx"
    run(f"worksheet --seed 7 --variants 2 {flags} --out", tmp_path)
    section = docx.Document(tmp_path / "all-keys.docx").sections[0]
    assert (round(section.page_width.mm), round(section.page_height.mm)) == (210, 297)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    for command in (
        ["soffice", profile, "--headless", "--convert-to", "pdf", "all-keys.docx"],
        ["pdftotext", "all-keys.pdf"],
    ):
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    pages = (tmp_path / "all-keys.txt").read_text(encoding="utf-8").split("\f")[:-1]
    assert [page.split("\n")[0] for page in pages] == ["Variant 01", "Variant 02"]
