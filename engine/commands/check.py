"""splitsteps check: is this answer right, and where did it slip?"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from ..lessons.growing.places import node_named
from ..practice.check import check
from ..practice.feedback import verdict
from ..practice.questions import Question, quantities
from ..render.json import FORMAT_VERSION
from ..render.text import block_lines
from ..wording import Voice
from .arguments import add_tree_arguments, grown_from
from .output import add_output, as_json, deliver


def add_arguments(parser: ArgumentParser, say: Voice) -> None:
    parser.add_argument(
        "--quantity", choices=quantities(), default="gain", help=say("cli.quantity")
    )
    parser.add_argument("--answer", required=True, metavar="X", help=say("cli.answer"))
    parser.add_argument("--attribute", metavar="A", help=say("cli.attribute"))
    parser.add_argument("--cut", metavar="T", help=say("cli.cut"))
    parser.add_argument("--row", metavar="ID", help=say("cli.row-id"))
    parser.add_argument("--node", metavar="PATH", default="r", help=say("cli.at-node"))
    add_output(parser, say, "text", "json")
    add_tree_arguments(parser, say)


def run(options: Namespace, say: Voice) -> int:
    found = grown_from(options, say)
    tree, say = found.tree, found.say
    question = Question(
        tree,
        node_named(tree, options.node),
        options.quantity,
        None if options.attribute is None else tree.rules.attribute(options.attribute),
        options.cut,
        None if options.row is None else int(tree.table.rows([options.row])[0]),
        say,
    )
    checked = check(question, options.answer)
    if options.format == "json":
        told = {"correct": checked.correct, "expected": checked.expected, "slips": checked.codes}
        deliver(as_json({"format": FORMAT_VERSION, **told}), options.out)
    else:
        headline, blocks = verdict(question, checked)
        deliver(
            (f"{line}\n" for line in (question.text, headline, *block_lines(blocks))), options.out
        )
    return 0
