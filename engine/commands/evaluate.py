"""splitsteps evaluate: how good the tree or the ensemble is."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..evaluation.assessment import Assessment
from ..evaluation.json import assessment_json
from ..evaluation.settings import EvaluationSettings
from ..lessons.evaluating.lesson import Evaluating
from ..lessons.evaluating.scene import making_of
from ..library.evaluation import assessment_of
from ..library.request import Request
from ..render.handout import DOCUMENTS
from ..settings.kinds import read_whole
from ..steps.lesson import Lesson
from ..tables.document import file_bytes
from ..wording import Voice
from .arguments import add_ensemble_arguments, add_flags, add_tree_arguments, given_in, request_from
from .output import add_output, as_json, deliver
from .progress import show_progress
from .trace import add_step_arguments, deliver_steps


def add_arguments(parser: ArgumentParser, say: Voice) -> None:
    add_output(parser, say, *DOCUMENTS, "json")
    add_step_arguments(parser, say)
    parser.add_argument("--fold", metavar="K", help=say("cli.fold"))
    add_test_arguments(parser, say, "vary")
    add_ensemble_arguments(parser, say)
    add_tree_arguments(parser, say, "pace", or_tree=True)


def add_test_arguments(parser: ArgumentParser, say: Voice, *own: str) -> None:
    group = parser.add_argument_group(say("cli.testing"))
    add_flags(group, ["folds", *own], say)
    group.add_argument("--test", metavar="FILE", type=Path, help=say("cli.test"))
    group.add_argument("--test-sheet", metavar="S", help=say("cli.test-sheet"))


def assessment_from(request: Request, options: Namespace) -> Assessment:
    testing = EvaluationSettings().with_options(given_in(options, request.say))
    test = None if options.test is None else file_bytes(options.test)
    return assessment_of(request, testing, test, options.test_sheet, show_progress)


def run(options: Namespace, say: Voice) -> int:
    request = request_from(options, say)
    assessment = assessment_from(request, options)
    if options.format == "json":
        deliver(as_json(assessment_json(assessment)), options.out)
        return 0
    lesson: Lesson = Evaluating(assessment)
    if options.fold is not None:
        fold = read_whole("fold", options.fold, 1, assessment.design.k) - 1
        lesson = making_of(assessment.model_of(fold), request.showing.pace)
    way = request.say(f"evaluate.way-{assessment.design.way}", k=assessment.design.k)
    deliver_steps([lesson], f"{request.name} · {way}", options, request.say, request.document.table)
    return 0
