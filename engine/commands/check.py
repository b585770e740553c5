"""splitsteps check: is this answer right, and where did it slip?"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from ..ensembles.settings import MOST_ROUNDS
from ..lessons.ensembles import ensemble_lesson
from ..library.request import Request
from ..practice.check import check
from ..practice.feedback import verdict
from ..practice.quantities.question import Question
from ..practice.questions import quantities, question_named
from ..practice.rounds import OF_ROUNDS, round_question
from ..practice.scores import OF_A_TEST, score_question
from ..render.paper.text import block_lines
from ..settings.kinds import read_whole
from ..wording import Voice
from .arguments import add_ensemble_arguments, add_tree_arguments, request_from
from .evaluate import add_test_arguments, assessment_from
from .output import add_output, as_json, deliver


def add_arguments(parser: ArgumentParser, say: Voice) -> None:
    parser.add_argument(
        "--quantity",
        choices=list(dict.fromkeys([*quantities(), *OF_ROUNDS, *OF_A_TEST])),
        default="gain",
        help=say("cli.quantity"),
    )
    parser.add_argument("--answer", required=True, metavar="X", help=say("cli.answer"))
    parser.add_argument("--attribute", metavar="A", help=say("cli.attribute"))
    parser.add_argument("--cut", metavar="T", help=say("cli.cut"))
    parser.add_argument("--row", metavar="ID", help=say("cli.row-id"))
    parser.add_argument("--node", metavar="PATH", default="r", help=say("cli.at-node"))
    add_output(parser, say, "text", "json")
    parser.add_argument("--round", metavar="M", help=say("cli.at-round"))
    add_test_arguments(parser, say)
    parser.add_argument("--class", dest="of_class", metavar="CLASS", help=say("cli.class"))
    add_ensemble_arguments(parser, say)
    add_tree_arguments(parser, say, or_tree=True)


def run(options: Namespace, say: Voice) -> int:
    request = request_from(options, say)
    deliver_verdict(_question(request, options), options)
    return 0


def deliver_verdict(question: Question, options: Namespace) -> None:
    checked = check(question, options.answer)
    if options.format == "json":
        deliver(as_json(checked.json()), options.out)
    else:
        headline, blocks = verdict(question, checked)
        flags = [f"--{flag} {text}" for flag, text in checked.right_under.items()]
        lines = [question.text, " ".join([headline, *(f"({flag})" for flag in flags)])]
        deliver((f"{line}\n" for line in (*lines, *block_lines(blocks))), options.out)


def _question(request: Request, options: Namespace) -> Question:
    say, quantity, node = request.say, options.quantity, options.node
    if quantity in OF_A_TEST:
        return score_question(assessment_from(request, options), quantity, options.attribute, say)
    is_of_rounds = quantity in OF_ROUNDS and quantity not in quantities()
    if not (request.of_ensemble.options or options.round or is_of_rounds):
        named = (node, options.attribute, options.cut, options.row)
        return question_named(request.tree(), say, quantity, *named)
    parts = {name: getattr(options, name) for name in ("row", "of_class", "attribute", "cut")}
    number = options.round or "1"
    if node.startswith("round-"):  # as a worksheet's answers.csv names a round, and a row
        number, node = node.removeprefix("round-"), "r"
    if quantity in OF_ROUNDS and not options.row and OF_ROUNDS[quantity].needs:
        parts["row"] = parts.pop("attribute")
    m = read_whole("round", number, 1, MOST_ROUNDS)
    if "rounds" not in request.of_ensemble.options:
        request.of_ensemble = request.of_ensemble.reaching(m + 1)
    return round_question(ensemble_lesson(request.ensemble()), say, quantity, m, node=node, **parts)
