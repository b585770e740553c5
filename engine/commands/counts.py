"""splitsteps counts: the working from class counts alone."""

from argparse import ArgumentParser, Namespace

from ..lessons.counts import CountsLesson
from ..lessons.showing import Showing
from ..practice.counts import question_on
from ..render.handout import DOCUMENTS
from ..settings.kinds import read_one_of
from ..trees.counts import SETTINGS, counts_json, read_counts
from ..trees.settings import Settings
from ..wording import InputError, Voice
from .arguments import add_flags, given_in
from .check import deliver_verdict
from .output import add_output, as_json, deliver
from .trace import add_step_arguments, deliver_steps


def add_arguments(parser: ArgumentParser, say: Voice) -> None:
    parser.add_argument("splits", metavar="COUNTS", nargs="+", help=say("cli.of-counts"))
    add_output(parser, say, *DOCUMENTS, "json")
    add_step_arguments(parser, say)
    add_flags(parser, ["digits", *SETTINGS], say)
    parser.add_argument("--quantity", metavar="Q", help=say("cli.quantity"))
    parser.add_argument("--answer", metavar="X", help=say("cli.counts-answer"))


def run(options: Namespace, say: Voice) -> int:
    given = given_in(options, say)
    counts, settings = read_counts(options.splits), Settings().with_options(given)
    say = Showing().with_options(given).voice(settings.book)
    if options.answer is not None:
        read_one_of("format", options.format, ("text", "json"))
        deliver_verdict(question_on(counts, settings, say, options.quantity), options)
    elif options.quantity:
        raise InputError("cli.counts-needs-answer")
    elif options.format == "json":
        deliver(as_json(counts_json(counts, settings)), options.out)
    else:
        deliver_steps([CountsLesson(counts, settings)], say("counts.title"), options, say)
    return 0
