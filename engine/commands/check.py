"""splitsteps check: is this answer right, and where did it slip?"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from ..ensembles.settings import MOST_ROUNDS
from ..lessons.ensembles import ensemble_lesson
from ..practice.check import check
from ..practice.feedback import verdict
from ..practice.quantities.question import Question
from ..practice.questions import quantities, question_named
from ..practice.rounds import RoundQuestion
from ..practice.scores import OF_A_TEST, score_question
from ..render.paper.text import block_lines
from ..settings.kinds import read_whole
from ..wording import Voice
from .arguments import add_ensemble_arguments, add_tree_arguments, request_from
from .evaluate import add_test_arguments, assessment_from
from .output import add_output, as_json, deliver

OF_ROUNDS_ALONE = ("alpha", "z", "residual")


def add_arguments(parser: ArgumentParser, say: Voice) -> None:
    parser.add_argument(
        "--quantity",
        choices=[*quantities(), *OF_ROUNDS_ALONE, *OF_A_TEST],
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
    add_ensemble_arguments(parser, say)
    add_tree_arguments(parser, say, or_tree=True)


def run(options: Namespace, say: Voice) -> int:
    request = request_from(options, say)
    table, say = request.document.table, request.say
    question: Question
    if options.quantity in OF_A_TEST:
        assessment = assessment_from(request, options)
        question = score_question(assessment, options.quantity, options.attribute, say)
    elif options.method or options.round or options.quantity in OF_ROUNDS_ALONE:
        named_round = "1" if options.node == "r" else options.node.removeprefix("round-")
        number = read_whole("round", options.round or named_round, 1, MOST_ROUNDS)
        rounds = request.of_ensemble.options.get("rounds") or min(number + 1, MOST_ROUNDS)
        request.of_ensemble = request.of_ensemble.but(rounds=int(rounds))
        lesson = ensemble_lesson(request.ensemble())
        id_ = options.row or options.attribute  # where a worksheet's answers.csv has it
        row = None if id_ is None else int(table.rows([id_])[0])
        question = RoundQuestion.of(lesson, number, options.quantity, row, say)
    else:
        named = (options.node, options.attribute, options.cut, options.row)
        question = question_named(request.tree(), say, options.quantity, *named)
    deliver_verdict(question, options)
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
