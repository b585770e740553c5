"""splitsteps trace: the working, or the tree."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Sequence
from itertools import groupby

from ..lessons.growing.lesson import Growing
from ..lessons.growing.places import node_named
from ..lessons.pruning import pruning_lesson
from ..render import handout
from ..render.json import MOST_CUTS, has_too_many_cuts, trace_json
from ..steps.blocks import Slide
from ..steps.choosing import listed
from ..steps.lesson import Lesson
from ..tables.table import Table
from ..trees.implied import check_counted
from ..trees.pruning import UNPRUNED, prune
from ..trees.pruning.method import Pruning
from ..wording import Voice
from .arguments import add_tree_arguments, request_from
from .output import add_output, as_json, deliver, notify
from .progress import counted


def add_arguments(parser: ArgumentParser, say: Voice) -> None:
    add_output(parser, say, *handout.DOCUMENTS, "json", "dot", "svg", "j48")
    add_step_arguments(parser, say, nodes=True)
    parser.add_argument("--all-cuts", action="store_true", help=say("cli.all-cuts"))
    add_tree_arguments(parser, say, "pace", "pseudocode", or_tree=True)


def add_step_arguments(parser: ArgumentParser, say: Voice, *, nodes: bool = False) -> None:
    part = parser.add_mutually_exclusive_group()
    part.add_argument("--step", metavar="STEPS", help=say("cli.step"))
    if nodes:
        part.add_argument("--node", metavar="PATH", help=say("cli.node"))


def run(options: Namespace, say: Voice) -> int:
    request = request_from(options, say)
    check_counted(request.document.table)
    pruning = prune(request.tree())
    say, pace = request.say, request.showing.pace
    if options.format in handout.DOCUMENTS:
        # The audience has not seen the table. It is no step, and so has no number for `--step`.
        table_first = options.format in handout.PROJECTED and options.step is None
        growing = Growing(pruning.full, pace, table_first=table_first)
        deliver_steps(
            _lessons(growing, pruning, options.node),
            request.title,
            options,
            say,
            request.document.table,
        )
        return 0
    if (options.step, options.node) != (None, None):
        _chosen(_lessons(Growing(pruning.full, pace), pruning, options.node), options.step)
        notify(say("export.whole-tree", format=options.format))
    if options.format == "json":
        with_cuts = options.all_cuts or not has_too_many_cuts(pruning.tree)
        if not with_cuts:
            notify(say("export.cuts-left-out", most=f"{MOST_CUTS:,}"))
        deliver(as_json(trace_json(pruning, with_cuts=with_cuts)), options.out)
    else:
        deliver(handout.picture(options.format, pruning.tree, say), options.out)
    return 0


def deliver_steps(
    lessons: Sequence[Lesson],
    title: str,
    options: Namespace,
    say: Voice,
    table: Table | None = None,
) -> None:
    """One lesson after another, or only the steps that `--step` names, as `--format` asks."""
    lessons = _chosen(lessons, getattr(options, "step", None))
    if options.format != "text":
        handout.check_length(sum(map(len, lessons)), options.format)
    for notice in handout.notices(options.format, say):
        notify(notice)
    steps: Iterable[Slide] = (step for lesson in lessons for step in lesson.steps(say))
    steps = counted(steps, sum(map(len, lessons)))
    deliver(handout.document(options.format, title, steps, say, [table]), options.out)


def _lessons(growing: Growing, pruning: Pruning, node: str | None) -> list[Lesson]:
    """The steps of pruning follow those of growing."""
    if node is not None:
        return [handout.Excerpt(growing, growing.names_at(node_named(pruning.full, node)))]
    return [growing] if pruning.method is UNPRUNED else [growing, pruning_lesson(pruning)]


def _chosen(lessons: Sequence[Lesson], steps: str | None) -> Sequence[Lesson]:
    if steps is None:
        return lessons
    runs = groupby(listed(lessons, steps), lambda step: step.lesson)
    return [handout.Excerpt(lesson, [step.name for step in run]) for lesson, run in runs]
