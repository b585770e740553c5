"""splitsteps trace: the working, or the tree."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace

from ..explain.growing import Growing
from ..explain.lesson import Lesson
from ..explain.lessons import pruning_lesson
from ..explain.places import PACES
from ..options import read_whole
from ..render import handout
from ..render.json import MOST_CUTS, has_too_many_cuts, trace_json
from ..trees.prune import Pruning, prune
from ..wording import InputError, Message, Voice
from .arguments import add_tree_arguments, grown, node_named, notify, print_json

FORMATS = ("text", "json", "markdown", "latex", "html", "dot", "svg", "j48")


def add_arguments(parser: ArgumentParser, say: Voice) -> None:
    parser.add_argument("--format", choices=FORMATS, default="text", help=say("cli.format"))
    part = parser.add_mutually_exclusive_group()
    part.add_argument("--step", metavar="N|NAME", help=say("cli.step"))
    part.add_argument("--node", metavar="PATH", help=say("cli.node"))
    parser.add_argument("--pace", choices=PACES, default="attribute", help=say("cli.pace"))
    parser.add_argument("--all-cuts", action="store_true", help=say("cli.all-cuts"))
    add_tree_arguments(parser, say)


def run(options: Namespace, say: Voice) -> int:
    found = grown(options, say)
    pruning, say = prune(found.tree), found.say
    if options.format == "json":
        with_cuts = options.all_cuts or not has_too_many_cuts(pruning.tree)
        if not with_cuts:
            notify([Message("export.cuts-left-out", most=f"{MOST_CUTS:,}")], say)
        print_json(trace_json(pruning, with_cuts=with_cuts))
    elif options.format in handout.DOCUMENTS:
        chosen = _chosen_steps(pruning, options)
        if options.format != "text":
            handout.check_length(len(chosen))
        steps = (
            lesson.step(lesson.name(s) if isinstance(s, int) else s, say) for lesson, s in chosen
        )
        sys.stdout.writelines(handout.document(options.format, found.title, steps, say))
    else:
        sys.stdout.write(handout.picture(options.format, pruning.tree, say))
    return 0


def _chosen_steps(pruning: Pruning, options: Namespace) -> list[tuple[Lesson, int | str]]:
    """Each by its position or its name. The steps of pruning follow those of growing."""
    growing = Growing(pruning.full, options.pace)
    if options.node is not None:
        return [
            (growing, name) for name in growing.names_at(node_named(pruning.full, options.node))
        ]
    lessons = [growing] if pruning.method == "none" else [growing, pruning_lesson(pruning)]
    every: list[tuple[Lesson, int | str]] = [
        (each, i) for each in lessons for i in range(len(each))
    ]
    if options.step is None:
        return every
    if options.step.isdecimal():
        return [every[read_whole("step", options.step, 1, len(every)) - 1]]
    for lesson in reversed(lessons):
        if lesson.position(options.step) is not None:
            return [(lesson, options.step)]
    raise InputError("link.no-step", name=options.step)
