import pytest

from engine.lessons.growing.lesson import Growing
from engine.lessons.pruning import pruning_lesson
from engine.textbook.examples import compared, examples, notes_at
from engine.wording import Voice


@pytest.mark.parametrize("example", examples(), ids=lambda e: e.title["en"])
def test_each_printed_value_is_the_computed_one_or_has_a_note_at_its_step(example):
    for value in example.values:
        page = value.page or example.page
        lesson = {
            "grow": lambda: Growing(example.pruning.full),
            "prune": lambda: pruning_lesson(example.pruning),
            "ensemble": lambda: example.rounds,
        }.get(page, lambda: example.lesson)()
        assert lesson.position(value.at) is not None
        found = compared(example, value, Voice("en"))
        assert found.agrees or not value.printed or value.printed in value.note["en"], found
        if value.note:
            step = lesson.step(value.at, Voice()).name
            table = example.options["data"]
            assert value.note in notes_at(
                table, example.reading, example.settings, page, step, example.of_ensemble
            )
