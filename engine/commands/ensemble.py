"""splitsteps ensemble: the working of each round, or of one round's tree."""

from argparse import ArgumentParser, Namespace

from ..lessons.ensembles import ensemble_lesson
from ..lessons.ensembles.lesson import RoundsTree
from ..lessons.ensembles.new_row import Following
from ..render import handout
from ..render.json import MOST_CUTS, ensemble_json, ensemble_predictions_json, has_too_many_cuts
from ..settings.kinds import read_whole
from ..steps.lesson import Lesson
from ..trees.new_rows import query, read_row
from ..wording import InputError, Voice
from .arguments import add_ensemble_arguments, add_tree_arguments, request_from
from .output import add_output, as_json, deliver, notify
from .progress import show_progress
from .trace import add_step_arguments, deliver_steps


def add_arguments(parser: ArgumentParser, say: Voice) -> None:
    add_output(parser, say, *handout.DOCUMENTS, "json", "dot", "svg")
    add_step_arguments(parser, say)
    part = parser.add_mutually_exclusive_group()
    part.add_argument("--round", metavar="M", help=say("cli.round"))
    part.add_argument("--row", metavar="A=v,B=?", help=say("cli.follow-row"))
    parser.add_argument("--class", dest="of_class", metavar="CLASS", help=say("cli.class"))
    parser.add_argument("--all-cuts", action="store_true", help=say("cli.all-cuts"))
    add_ensemble_arguments(parser, say)
    add_tree_arguments(parser, say, "pace", "pseudocode")


def run(options: Namespace, say: Voice) -> int:
    if options.format in ("dot", "svg") and options.round is None:
        raise InputError("ensemble.which-tree", format=options.format)
    request = request_from(options, say)
    ensemble, say = request.ensemble(show_progress), request.say
    rounds = ensemble_lesson(ensemble)
    lesson: Lesson = rounds
    if options.round is not None:
        round_ = rounds.round_numbered(read_whole("round", options.round, 1), options.of_class)
        lesson = RoundsTree(rounds, round_, request.showing.pace)
    if options.row is not None:
        lesson = Following(rounds, query(ensemble.table, read_row(options.row, ensemble.table)))
    if options.format in handout.DOCUMENTS:
        deliver_steps(
            [lesson],
            f"{request.name} · {say(f'ensemble.{ensemble.name}')}",
            options,
            say,
            request.document.table,
        )
    elif options.format != "json":
        deliver(handout.picture(options.format, round_.tree, say), options.out)
    elif isinstance(lesson, Following):
        deliver(
            as_json(ensemble_predictions_json(ensemble, lesson.query.values[:, None])[0]),
            options.out,
        )
    else:
        with_cuts = options.all_cuts or not has_too_many_cuts(*ensemble.trees)
        if not with_cuts:
            notify(say("export.cuts-left-out", most=f"{MOST_CUTS:,}"))
        deliver(as_json(ensemble_json(ensemble, with_cuts=with_cuts, gather=iter)), options.out)
    return 0
