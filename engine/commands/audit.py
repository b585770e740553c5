"""splitsteps audit: is this tree right, and where did it go wrong?"""

from argparse import ArgumentParser, Namespace

from ..lessons.comparing.audit import Auditing
from ..library.audit import audit_of
from ..render.handout import DOCUMENTS
from ..wording import Voice
from .arguments import add_tree_arguments, request_from
from .output import add_output, as_json, deliver
from .trace import add_step_arguments, deliver_steps


def add_arguments(parser: ArgumentParser, say: Voice) -> None:
    add_output(parser, say, *DOCUMENTS, "json")
    add_step_arguments(parser, say)
    add_tree_arguments(parser, say, or_tree=True)


def run(options: Namespace, say: Voice) -> int:
    request = request_from(options, say)
    audit = audit_of(request)
    if options.format == "json":
        deliver(as_json(audit.json()), options.out)
    else:
        deliver_steps([Auditing(audit)], request.title, options, request.say)
    return 0
