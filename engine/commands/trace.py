"""splitsteps trace: the working, or the tree."""

from argparse import ArgumentParser, Namespace

from ..lessons.growing.lesson import Growing
from ..lessons.growing.places import node_named
from ..lessons.pruning import pruning_lesson
from ..options import read_whole
from ..render import handout
from ..render.json import MOST_CUTS, has_too_many_cuts, trace_json
from ..steps.lesson import Lesson
from ..trees.pruning import UNPRUNED, prune
from ..trees.pruning.method import Pruning
from ..wording import Voice
from .arguments import add_tree_arguments, grown_from
from .output import add_output, as_json, deliver, notify


def add_arguments(parser: ArgumentParser, say: Voice) -> None:
    add_output(parser, say, *handout.DOCUMENTS, "json", "dot", "svg", "j48")
    part = parser.add_mutually_exclusive_group()
    part.add_argument("--step", metavar="N|NAME", help=say("cli.step"))
    part.add_argument("--node", metavar="PATH", help=say("cli.node"))
    parser.add_argument("--all-cuts", action="store_true", help=say("cli.all-cuts"))
    add_tree_arguments(parser, say, "pace")


def run(options: Namespace, say: Voice) -> int:
    found = grown_from(options, say)
    pruning, say = prune(found.tree), found.say
    if options.format in handout.DOCUMENTS:
        chosen = _chosen_steps(found.lesson, pruning, options)
        if options.format != "text":
            handout.check_length(len(chosen))
        steps = (each.step(each.name(s) if isinstance(s, int) else s, say) for each, s in chosen)
        deliver(handout.document(options.format, found.title, steps, say), options.out)
        return 0
    if (options.step, options.node) != (None, None):
        _chosen_steps(found.lesson, pruning, options)
        notify(say("export.whole-tree", format=options.format))
    if options.format == "json":
        with_cuts = options.all_cuts or not has_too_many_cuts(pruning.tree)
        if not with_cuts:
            notify(say("export.cuts-left-out", most=f"{MOST_CUTS:,}"))
        deliver(as_json(trace_json(pruning, with_cuts=with_cuts)), options.out)
    else:
        deliver(handout.picture(options.format, pruning.tree, say), options.out)
    return 0


def _chosen_steps(
    growing: Growing, pruning: Pruning, options: Namespace
) -> list[tuple[Lesson, int | str]]:
    """Each by its position or its name. The steps of pruning follow those of growing."""
    if options.node is not None:
        node = node_named(pruning.full, options.node)
        return [(growing, name) for name in growing.names_at(node)]
    lessons = [growing] if pruning.method is UNPRUNED else [growing, pruning_lesson(pruning)]
    if options.step is not None and not options.step.isdecimal():
        lesson = lessons[0] if lessons[-1].position(options.step) is None else lessons[-1]
        lesson.find(options.step)
        return [(lesson, options.step)]
    every: list[tuple[Lesson, int | str]] = [(x, i) for x in lessons for i in range(len(x))]
    if options.step is None:
        return every
    return [every[read_whole("step", options.step, 1, len(every)) - 1]]
