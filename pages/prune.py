"""Which nodes go, and why?"""

from dataclasses import replace

from engine.lessons.pruning import pruning_lesson
from engine.library.options import ValidationSplit
from engine.render.page.html import div, escape
from engine.textbook.examples import book_validation
from engine.trees.pruning import METHODS, UNPRUNED, methods_for
from engine.wording import Message
from ui.prune.alpha import alpha_controls
from ui.prune.proposal import proposal
from ui.prune.validation import validation_menu
from ui.screen.controls import Controls, aside, button
from ui.screen.notices import notice
from ui.screen.option_words import option_controls, value_names
from ui.screen.screen import Body, Screen, card, cards
from ui.shell import router
from ui.stage.remarks import book_note
from ui.stage.stage import title
from ui.stage.stepping import Stepping
from ui.state.state import Changes, State
from ui.state.work import Work

MOST_IN_SIGHT = 4  # the methods of the two books


def draw(screen: Screen) -> Body:
    say, visit = screen.say, screen.visit
    work = visit.cache(proposal(screen.state.setup, visit.cache))
    method = METHODS[work.setup.settings.prune] if work.setup.settings.prune else work.method

    def use(changes: Changes) -> State:
        """Whatever is changed here makes the proposal the learner's own."""
        state = visit.changed(changes, replace(screen.state, setup=work.setup))
        if "prune" not in changes:
            return state
        # A method that needs validation rows gets some, but no other is made to hold any out.
        setup = state.setup
        if not screen.work.tree.held_out:
            prefer = screen.state.setup.settings.prefer
            setup = replace(setup, validation_split=ValidationSplit()).but(
                validation=(), prefer=prefer
            )
            setup = proposal(setup, visit.cache, insisting=True)
            if held_out := visit.cache(setup).tree.held_out:
                visit.notices.append(Message("prune.now-everywhere", n=len(held_out)))
        return replace(state, setup=setup).at({"at": None, "beat": None})

    controls = screen.controls("prune", use)
    bar = method_picker(screen, work, controls, method.name)
    bar += validation_menu(screen, work, controls)
    if method is not work.method:
        why = aside(say("prune.need-validation-note", method=say(f"prune.{method.name}")))
        label = escape(say("prune.choose-rows"))
        choose = button(label, "menu", "validation", classes="ss-primary")
        return Body(title(say("prune.need-validation")) + cards(card(why, choose)), work, bar)
    bar += alpha_controls(screen, work, controls) if "alpha" in method.takes else ""
    bar += option_controls(controls, [flag for flag in method.takes if flag != "alpha"], work, say)
    lesson = work.remembered("pruning", lambda: pruning_lesson(work.pruning))
    stepping = Stepping(screen, lesson, work, "")
    body = stepping.body(bar=bar, remark=tie_note(screen, stepping) or book_note(stepping))
    adopt = controls.button(escape(say("prune.adopt")), {}, "ss-setting")
    return replace(body, tree=work.pruning.tree, adopt=adopt * (work.setup != screen.state.setup))


def method_picker(screen: Screen, work: Work, controls: Controls, chosen: str) -> str:
    """The two books' methods are in sight, and the others in a list."""
    say = screen.say
    names = [name for name in methods_for(work.setup.settings) if METHODS[name] is not UNPRUNED]
    first, others = names[:MOST_IN_SIGHT], names[MOST_IN_SIGHT:]
    html = controls.segments("prune", say("option.prune"), value_names("prune", say, first), chosen)
    if not others:
        return html
    listed = {} if chosen in others else {"": say("prune.others")}
    listed |= value_names("prune", say, others)
    select = controls.select("prune", say("prune.others"), listed, chosen)
    return html + div("ss-more ss-chosen" if chosen in others else "ss-more", select)


def tie_note(screen: Screen, stepping: Stepping) -> str:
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
    return notice(screen, why, "ss-remark")


router.page(__name__)
