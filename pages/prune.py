"""Which nodes go, and why?"""

from dataclasses import replace
from functools import partial

from engine.lessons.pruning import pruning_lesson
from engine.render.page.html import div, escape
from engine.textbook.examples import book_validation
from engine.trees.pruning import METHODS, UNPRUNED, methods_for
from engine.wording import Message
from ui.practice.leads import to_check
from ui.prune.alpha import alpha_controls
from ui.prune.proposal import PROPOSED, has_proposed_rows, proposal
from ui.prune.validation import validation_menu
from ui.screen.controls import Controls, aside, button
from ui.screen.notices import notice
from ui.screen.own_settings import HERE, changed_here, kept_here, own_work
from ui.screen.screen import Body, Screen, card, cards
from ui.screen.setting_controls import TreeForm, value_names
from ui.shell import router
from ui.stage.remarks import book_note
from ui.stage.stage import title
from ui.stage.stepping import Stepping
from ui.state.changes import with_changes
from ui.state.state import Changes, State
from ui.state.work import Work

MOST_IN_SIGHT = 4  # the methods of the two books


def draw(screen: Screen) -> Body:
    say, visit = screen.say, screen.visit
    work = own_work(screen, partial(proposal, cache=visit.cache))
    method = METHODS[work.setup.settings.prune] if work.setup.settings.prune else work.method

    def use(changes: Changes) -> State:
        """A method that needs validation rows gets some, but no other is made to hold any out."""
        if "prune" not in changes:
            return changed_here(screen, work.setup, changes)
        own = work.setup
        if has_proposed_rows(own, screen.state.setup):
            everywhere = screen.state.setup.options
            own = own.overridden({flag: everywhere.get(flag) for flag in PROPOSED})
        own = proposal(with_changes(own, changes), visit.cache, insisting=True)
        return kept_here(screen, own).at({"at": None, "beat": None})

    controls = screen.controls("prune", use)
    bar = method_picker(screen, work, controls, method.name)
    bar += "" if work.setup.is_tree_alone else validation_menu(screen, work, controls)
    if method is not work.method:
        why = aside(say("prune.need-validation-note", method=say(f"prune.{method.name}")))
        label = escape(say("prune.choose-rows"))
        choose = button(label, "menu", "validation", classes="ss-primary")
        return Body(title(say("prune.need-validation")) + cards(card(why, choose)), work, bar)
    bar += alpha_controls(screen, work, controls) if "alpha" in method.takes else ""
    form = TreeForm(controls, work.table, work.setup.settings, say)
    bar += form.fields(flag for flag in method.takes if flag != "alpha")
    lesson = work.remembered("pruning", lambda: pruning_lesson(work.pruning))
    stepping = Stepping(screen, lesson, work, "")
    body = stepping.body(
        bar=bar, remark=tie_note(screen, stepping, controls) or book_note(stepping)
    )
    everywhere = replace(screen.state, setup=work.setup).at({HERE: None})
    act = screen.on("adopt", lambda _: everywhere)
    adopt = button(escape(say("prune.adopt")), act, classes="ss-setting")
    at = None if stepping.slide.node is None else work.tree.nodes.get(stepping.slide.node)
    here = kept_here(screen, work.setup).place.get(HERE)
    leads = to_check(
        here=here, node=work.tree.name(at) if at else None, quantity="after" if at else None
    )
    adopt *= work.setup != screen.state.setup
    return replace(body, tree=work.pruning.tree, adopt=adopt, leads=leads)


def method_picker(screen: Screen, work: Work, controls: Controls, chosen: str) -> str:
    """The two books' methods are in sight, and the others in a list."""
    say = screen.say
    names = [name for name in methods_for(work.setup.settings) if METHODS[name] is not UNPRUNED]
    names = [n for n in names if not (work.setup.is_tree_alone and METHODS[n].needs_validation)]
    first, others = names[:MOST_IN_SIGHT], names[MOST_IN_SIGHT:]
    html = controls.segments("prune", say("option.prune"), value_names("prune", say, first), chosen)
    if not others:
        return html
    listed = {} if chosen in others else {"": say("prune.others")}
    listed |= value_names("prune", say, others)
    select = controls.select("prune", say("prune.others"), listed, chosen)
    return html + div("ss-more ss-chosen" if chosen in others else "ss-more", select)


def tie_note(screen: Screen, stepping: Stepping, controls: Controls) -> str:
    """The book's own rows give another tree unless the root's tie is broken in its way."""
    assert stepping.work is not None
    work, book = stepping.work, book_validation(screen.state.setup.table)
    choice, table = work.tree.root.choice, work.table.shown(screen.say)
    held_out = set(work.tree.settings.validation)
    if not (book and book.prefer and choice) or set(book.validation) != held_out:
        return ""
    theirs = [a for a in choice.tied if book.prefer in work.table.attributes[a].names]
    if theirs in ([], [choice.winner.attribute]):
        return ""
    ours, books = (table.attributes[a].name for a in (choice.winner.attribute, *theirs))
    why = Message("prune.root-tie", ours=ours, theirs=books, remedy={"prefer": book.prefer})
    return notice(screen, why, "ss-remark", controls=controls)


router.page(__name__)
