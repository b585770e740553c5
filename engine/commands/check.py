"""splitsteps check: is this answer right, and where did it slip?"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from ..practice.check import check
from ..practice.feedback import verdict
from ..practice.questions import QUANTITIES, WITHOUT_ATTRIBUTE, Question
from ..render.json import FORMAT_VERSION
from ..render.text import block_lines
from ..wording import Voice
from .arguments import add_tree_arguments, grown, node_named, print_json


def add_arguments(parser: ArgumentParser, say: Voice) -> None:
    parser.add_argument("--quantity", choices=QUANTITIES, default="gain", help=say("cli.quantity"))
    parser.add_argument("--answer", required=True, metavar="X", help=say("cli.answer"))
    parser.add_argument("--attribute", metavar="A", help=say("cli.attribute"))
    parser.add_argument("--cut", metavar="T", help=say("cli.cut"))
    parser.add_argument("--row", metavar="ID", help=say("cli.row-id"))
    parser.add_argument("--node", metavar="PATH", default="r", help=say("cli.at-node"))
    parser.add_argument(
        "--format", choices=("text", "json"), default="text", help=say("cli.format")
    )
    add_tree_arguments(parser, say)


def run(options: Namespace, say: Voice) -> int:
    found = grown(options, say)
    tree, say = found.tree, found.say
    named = options.attribute is not None and options.quantity not in WITHOUT_ATTRIBUTE
    question = Question(
        tree,
        node_named(tree, options.node),
        options.quantity,
        tree.table.attribute(options.attribute) if named else None,
        options.cut,
        None if options.row is None else int(tree.table.rows([options.row])[0]),
    )
    checked = check(question, options.answer)
    if options.format == "json":
        told = {"correct": checked.correct, "expected": checked.expected, "slips": checked.codes}
        print_json({"format": FORMAT_VERSION, **told})
    else:
        headline, blocks = verdict(question, checked, say)
        print(question.text(say), headline, *block_lines(blocks), sep="\n")
    return 0
