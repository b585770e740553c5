"""splitsteps predict: where a row ends up, or a whole table."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..explain.batch import report, with_predictions
from ..explain.predicting import Predicting
from ..options import read_row
from ..render.json import FORMAT_VERSION, prediction_json
from ..render.text import block_lines, to_text
from ..tables.document import file_bytes
from ..tables.export import to_csv
from ..trees.prune import prune
from ..trees.queries import Batch, predict_table, query
from ..wording import Message, Voice
from .arguments import add_tree_arguments, grown, notify, print_json


def add_arguments(parser: ArgumentParser, say: Voice) -> None:
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("--row", metavar="A=v,B=?", help=say("cli.row"))
    what.add_argument("--table", metavar="FILE", type=Path, help=say("cli.table"))
    parser.add_argument(
        "--format", choices=("text", "json"), default="text", help=say("cli.format")
    )
    add_tree_arguments(parser, say)


def run(options: Namespace, say: Voice) -> int:
    found = grown(options, say)
    tree, say = prune(found.tree).tree, found.say
    if options.table is not None:
        _print_batch(predict_table(tree, file_bytes(options.table)), options.format, say)
        return 0
    row = query(tree.table, read_row(options.row, tree.table))
    lesson = Predicting(tree, row)
    tested = dict.fromkeys(node.split.attribute for node in lesson.tests if node.split)
    absent = [tree.table.attributes[a].name for a in tested if not row.texts[a]]
    notify([Message("predict.not-given", names=absent)] * bool(absent) + lesson.notices(), say)
    if options.format == "json":
        print_json(prediction_json(lesson.forecast))
    else:
        sys.stdout.writelines(to_text(lesson.steps(say)))
    return 0


def _print_batch(batch: Batch, format_: str, say: Voice) -> None:
    headline, blocks = report(batch, say)
    print(headline, *block_lines(blocks), sep="\n", file=sys.stderr)
    if format_ == "json":
        rows = [prediction_json(batch.forecast, row) for row in range(len(batch.frame))]
        print_json({"format": FORMAT_VERSION, "rows": rows})
    else:
        sys.stdout.write(to_csv(with_predictions(batch, say)).decode().replace("\r\n", "\n"))
