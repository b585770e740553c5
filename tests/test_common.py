"""Laws that hold for every mix of settings, as scikit-learn's `check_estimator` has.

A mix is a table, a method and three settings, drawn from all that is declared. So a new setting,
method, criterion or way of pruning comes under these laws unasked. `--mixes N` draws more.
"""

import json
import random
import re
import warnings
from contextlib import suppress
from urllib.parse import urlencode

import pandas as pd
from helpers import random_columns
from pytest import approx
from visiting import Learner

from engine import InputError, ensemble, grow
from engine.ensembles import ENSEMBLES
from engine.ensembles.settings import EnsembleSettings
from engine.lessons.ensembles import ensemble_lesson
from engine.lessons.ensembles.lesson import RoundsTree
from engine.lessons.ensembles.new_row import Following
from engine.lessons.growing.lesson import Growing
from engine.lessons.growing.places import Phase
from engine.lessons.predicting.row import Predicting
from engine.lessons.pruning import pruning_lesson
from engine.lessons.scene import Scene
from engine.library.request import Request
from engine.maths.marks import Over, Stressed
from engine.practice.check import check
from engine.practice.feedback import hints, verdict
from engine.practice.questions import quantities, question_about, question_named
from engine.practice.rounds import round_quantities, round_question
from engine.render import handout
from engine.render.json import ensemble_json, trace_json
from engine.settings.setting import DECLARED
from engine.spelling.lists import read_list
from engine.steps.asking import asked
from engine.steps.blocks import Formulas
from engine.tables.builtin import builtins
from engine.tables.reading import Reading
from engine.trees.new_rows import query
from engine.trees.pruning import UNPRUNED, prune
from engine.trees.settings import Settings
from engine.trees.validation import ValidationSplit
from ui.practice.leads import in_growing

TABLES = [
    *("watermelon-2.0-alpha", "watermelon-3.0", "han-employees", "tan-pruning", "commute"),
    *("hours-played", "bike-rentals", "tennis-missing", "gbdt-multiclass", "lihang-table-8.1"),
]
NOISE = re.compile(r"\de-(1[2-9]|[2-9]\d)|\bnan\b|\binf\b")
STEPS_SHOWN = 6


def pytest_generate_tests(metafunc):
    metafunc.parametrize("seed", range(metafunc.config.getoption("mixes")))


def some_value(setting, table, stream):
    """By the form that the help shows. A setting of a new form must be given one here."""
    kind, column = setting.kind, stream.choice(table.attributes)
    if kind.allowed:
        return stream.choice([*kind.allowed, *["0.4"] * kind.is_number])
    ids = stream.sample(list(table.ids), 4)
    values = {
        "": ["1"],
        "N": ["1", "2", "3"],
        "X": ["0.05", "0.3", "0.9", "2"],
        "C": [column.name],
        "CLASS": list(table.classes),
        "ID,ID": [",".join(ids[:3])],
        "ID,ID;ID,ID": [f"{','.join(ids * 2)};{','.join(ids[1:])}"],
        "A=S<M<L,A=S<M<L": [f"{column.name}={'<'.join([*column.labels, 'more'])}"],
        "r/A,r.1/B/T": [f"r/{column.name}"],
    }
    return stream.choice(values[kind.form])


def mix(stream, table, *, without=()):
    """Half of the mixes are of one tree. An ensemble's own settings are mostly its method's."""
    method = stream.choice([*ENSEMBLES, *[None] * len(ENSEMBLES)])
    flags = [*Settings.declared, *ValidationSplit.declared, "positive", "algorithm"]
    flags += (
        [*EnsembleSettings.declared, *ENSEMBLES[method].takes() * 3] if method else ["prune"] * 6
    )
    flags = [flag for flag in flags if flag not in ("method", *without)]
    options = {flag: some_value(DECLARED[flag], table, stream) for flag in stream.sample(flags, 3)}
    return {"method": method, "rounds": "2"} | options if method else options


def builtin_mix(seed):
    stream = random.Random(seed)
    name = stream.choice(TABLES)
    return name, mix(stream, builtins()[name].read(Reading()).table), stream


def as_keywords(data, options):
    keywords = {
        DECLARED[flag].keyword: read_list(text) if DECLARED[flag].kind.is_list else text
        for flag, text in options.items()
    }
    with warnings.catch_warnings(action="ignore", category=UserWarning), suppress(InputError):
        return (ensemble if "method" in options else grow)(data, **keywords).to_dict()


def lessons_of(name, options, stream):
    request = Request(name, options | {"lang": stream.choice(["zh", "en"])}, lambda _: None)
    if "method" in options:
        rounds = ensemble_lesson(request.ensemble())
        part = stream.choice(rounds.rounds[-1].parts)
        row = query(rounds.ensemble.table, {})
        following = [Following(rounds, row)] if rounds.ensemble.rounds else []
        return request.say, [RoundsTree(rounds, part, "attribute"), rounds, *following]
    pruning = prune(request.tree())
    lessons = [Growing(pruning.full), Predicting(pruning.tree, query(pruning.tree.table, {}))]
    return request.say, lessons + ([] if pruning.method is UNPRUNED else [pruning_lesson(pruning)])


def result_of(step):
    """The number that a step boxes, as it is shown."""
    formulas = (
        f for p in step.right for b in p.blocks if isinstance(b, Formulas) for f in b.formulas
    )
    results = (formula.sides[-1][1] for formula in formulas)
    (*_, result) = (mark.inner for mark in results if isinstance(mark, Stressed) and mark.boxed)
    return f"{result.top}/{result.bottom}" if isinstance(result, Over) else result


def test_every_renderer_shows_the_result_with_no_noise_and_check_accepts_its_numbers(seed):
    name, options, stream = builtin_mix(seed)
    try:
        say, (growing, *others) = lessons_of(name, options, stream)
    except InputError as refusal:
        assert "{" not in str(refusal)
        return
    every = [step for lesson in (growing, *others) for step in lesson.steps(say)]
    lines = "".join(handout.document("text", "", every, say)).splitlines()
    assert list(filter(NOISE.search, lines))[:2] == [], options
    steps = stream.sample(every, min(len(every), STEPS_SHOWN))
    steps += [asked(step) for step in steps if step.question]
    for format_ in handout.DOCUMENTS:
        is_slow = format_ in ("docx", "pptx")
        if not is_slow or seed % 10 == 0:
            assert handout.file(format_, name, steps[: 3 if is_slow else None], say)
    for format_ in ("dot", "svg"):
        assert handout.picture(format_, growing.tree, say)

    tree, is_in_round = growing.tree, "method" in options
    for step in every[: len(growing) - 1]:
        place = growing.place(step.name)
        if place.phase in (Phase.NODE, Phase.KNOWN, Phase.TEST, Phase.RATIO):
            parts = in_growing(growing, step.name, Scene(tree, say))
            named = (
                parts["quantity"],
                parts["node"],
                parts["attribute"].strip() or None,
                parts["cut"],
            )
            assert check(question_named(tree, say, *named), result_of(step)).correct, (
                step.name,
                options,
            )

    questions = []
    for quantity in quantities(tree):
        with suppress(InputError):
            attribute, row = (
                stream.choice(tree.rules.tests).attribute,
                int(tree.root.sample.rows[0]),
            )
            questions.append(
                question_about(tree, tree.root, quantity, attribute, None, row, say, is_in_round)
            )
    for quantity in round_quantities(others[0]) if is_in_round else ():
        with suppress(InputError):
            row = tree.table.ids[tree.root.sample.rows[0]]
            questions.append(
                round_question(others[0], say, quantity, len(others[0].rounds), row=row)
            )
    for question in stream.sample(questions, 4):
        with suppress(InputError):
            wrong = next(iter(question.choices), "12.3456")
            assert (
                question.text and hints(question, 3) and verdict(question, check(question, wrong))
            )
            if not question.choices:
                assert (
                    check(question, question.scene.number(question.expected)).correct is not False
                )


def test_a_link_the_flags_and_the_keywords_agree(seed, run):
    name, options, _ = builtin_mix(seed)
    command = "ensemble" if "method" in options else "trace"
    flags = [f"--{k}" if DECLARED[k].kind.form == "" else f"--{k}={v}" for k, v in options.items()]
    status, printed, _ = run(f"{command} {name} --format json", *flags)
    by_flags = None if status else json.loads(printed)
    assert json.loads(json.dumps(as_keywords(name, options))) == by_flags
    learner = Learner(
        f"{'ensemble' * ('method' in options)}?{urlencode({'data': name, **options})}"
    )
    body = learner.exchange.body
    if by_flags is None:
        waits_for_rows = options.get("prune") in ("pre", "post")
        assert learner.text(".ss-notice, .ss-error") or waits_for_rows, options
    elif "method" in options:
        assert ensemble_json(body.lesson.ensemble, with_cuts=True) == by_flags
    else:
        assert trace_json(body.work.pruning, with_cuts=True) == by_flags


def numbers_in(content):
    """All that names no row."""
    by_row = {"rows", "weights", "scores", "probabilities", "predictions", "missing_cells"}
    if isinstance(content, dict):
        kept = (
            k for k in content if k not in by_row and k not in ("out_of_bag", "out_of_bag_weights")
        )
        return [leaf for key in kept for leaf in numbers_in(content[key])]
    if isinstance(content, list):
        return [leaf for item in content for leaf in numbers_in(item)]
    return [content]


def test_a_row_of_weight_n_is_n_rows(seed):
    stream = random.Random(seed)
    is_measured = stream.random() < 0.3
    columns = random_columns(seed, missing=0.1 * (seed % 2), numeric_target=is_measured, rows=12)
    lines = pd.DataFrame(columns)
    weights = [stream.randint(1, 3) for _ in range(len(lines))]
    table = Request(lines, {}, lambda _: None).document.table
    # These pick lines of the table, by their ids or at random.
    of_lines = ("validation", "validation-share", "validation-swap", "samples")
    options = {"algorithm": "regression"} if is_measured else {}
    options |= mix(stream, table, without=of_lines)
    counted = as_keywords(lines.assign(n=weights), options | {"weight": "n", "target": "y"})
    written_out = as_keywords(lines.loc[lines.index.repeat(weights)], options)
    assert numbers_in(counted) == approx(numbers_in(written_out), abs=1e-7), options
