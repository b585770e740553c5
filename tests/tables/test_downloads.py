"""A table that is downloaded and uploaded again gives the same tree."""

import pytest
from tabular import meaning, opened, remedied

from engine.tables.builtin import builtins
from engine.tables.document import read
from engine.tables.export import to_csv, to_xlsx, with_roles
from engine.tables.reading import Reading


def whole_meaning(document):
    weights = document.table.weights
    return meaning(document), None if weights is None else weights.tolist()


@pytest.mark.parametrize("save", [to_csv, to_xlsx])
def test_every_built_in_table_comes_back_as_it_was(save):
    for builtin in builtins().values():
        document = builtin.read(Reading())
        frame = with_roles(document)
        assert whole_meaning(opened(save(frame))) == whole_meaning(document), builtin.name
        assert (frame.names == document.frame.names) == (builtin.name != "han-employees")


TABLE = """ID,code,sky,n,m,w,y
1,1,sun,3,0,2.5,Y
2,2,Sun,1,4,1,N
3,3,?,0,2,1,N
4,1,rain,2,2,3,Y
5,2,none,5,1,1,N
"""


@pytest.mark.parametrize("save", [to_csv, to_xlsx])
@pytest.mark.parametrize(
    "options",
    [
        {"weight": "w"},
        {"target": "sky"},
        {"target": "code", "drop": "y,n"},
        {"categorical": "code", "keep-apart": "sky"},
        {"class-counts": "n,m", "weight": "w"},
        {"no-id": "1"},
        {"numeric": "ID"},
        {"missing": "none"},
    ],
    ids=str,
)
def test_what_the_learner_decided_comes_back_too(save, options):
    document = read("", TABLE.encode(), Reading().with_options(options))
    assert whole_meaning(opened(save(with_roles(document)))) == whole_meaning(document)


@pytest.mark.parametrize("save", [to_csv, to_xlsx])
@pytest.mark.parametrize(
    ("text", "reading"),
    [("a;y\n1,250;N\n2,500;Y", {}), ("a,y\n01/02/2024,Y\n02/01/2024,N", {"day_first": True})],
)
def test_a_cell_that_reads_both_ways_comes_back_with_one_click(save, text, reading):
    document = opened(text, **reading)
    assert meaning(remedied(opened(save(with_roles(document))))) == meaning(document)
