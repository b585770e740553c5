"""splitsteps predict: where a row ends up, or a whole table."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from ..lessons.predicting.row import Predicting
from ..lessons.predicting.table import report, with_predictions
from ..lessons.scene import Scene
from ..render.handout import DOCUMENTS
from ..render.json import FORMAT_VERSION, prediction_json
from ..render.paper.text import block_lines
from ..settings.kinds import read_one_of
from ..tables.document import file_bytes
from ..tables.export import to_csv
from ..trees.new_rows import Batch, predict_table, query, read_row
from ..trees.pruning import prune
from ..wording import Voice
from .arguments import add_tree_arguments, request_from
from .output import add_output, as_json, deliver, notify
from .trace import deliver_steps


def add_arguments(parser: ArgumentParser, say: Voice) -> None:
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("--row", metavar="A=v,B=?", help=say("cli.row"))
    what.add_argument("--table", metavar="FILE", type=Path, help=say("cli.table"))
    parser.add_argument("--table-sheet", metavar="S", help=say("cli.table-sheet"))
    add_output(parser, say, *DOCUMENTS, "json")
    add_tree_arguments(parser, say, or_tree=True)


def run(options: Namespace, say: Voice) -> int:
    request = request_from(options, say)
    tree, say = prune(request.tree()).tree, request.say
    if options.table is not None:
        read_one_of("format", options.format, ("text", "json"))
        data, reading = file_bytes(options.table), request.document.reading
        _deliver_batch(predict_table(tree, data, reading, options.table_sheet), options, say)
        return 0
    row = query(tree.table, read_row(options.row, tree.table))
    lesson = Predicting(tree, row)
    scene = Scene(tree, say)
    tested = dict.fromkeys(a for split in lesson.tests.values() for a in split.test.attributes)
    if absent := [scene.name(a) for a in tested if not row.texts[a]]:
        notify(say("predict.not-given", names=absent))
    for text in dict.fromkeys(map(say.tell, lesson.notices(scene))):
        notify(text)
    if options.format == "json":
        deliver(as_json(prediction_json(lesson.forecast)), options.out)
    else:
        deliver_steps([lesson], request.title, options, say, request.document.table)
    return 0


def _deliver_batch(batch: Batch, options: Namespace, say: Voice) -> None:
    headline, blocks = report(batch, say)
    notify("\n".join([headline, *block_lines(blocks)]))
    if options.format == "json":
        rows = [prediction_json(batch.forecast, row) for row in range(len(batch.frame))]
        deliver(as_json({"format": FORMAT_VERSION, "rows": rows}), options.out)
    else:
        table = with_predictions(batch, replace(say, original=True))  # programs read it
        deliver(to_csv(table).decode().replace("\r\n", "\n"), options.out)
