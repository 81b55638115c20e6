"""Lists every edit that fits a source."""

import re
from collections.abc import Callable, Iterator

from explain.edits import expressions, literals, statements
from explain.edits.edit import Edit, Splice, repeated
from explain.edits.site import Site, TextDiff
from explain.languages import Mutation
from explain.source.statements import Code

# In an f-string, a doubled brace is text, and a field's code ends where its format starts.
FIELD = re.compile(r"\{\{|\{((?:[=!<>]=|[^{}:!=\n])+)(?=[}:!=])")
# Each sort of edit is a small function from a site to edits.
EDITS: tuple[Callable[[Site], Iterator[Edit]], ...] = (
    literals.fix_text,
    literals.fix_every_text,
    literals.change_format,
    literals.change_ending,
    literals.change_string_of_digits,
    literals.change_list_of_digits,
    expressions.swap_token,
    expressions.change_assignment,
    expressions.swap_arguments,
    expressions.pass_by_reference,
    expressions.give_starting_value,
    expressions.change_starting_value,
    expressions.change_number,
    expressions.divide_with_fractions,
    expressions.use_number_for_variable,
    expressions.use_other_variable,
    expressions.use_other_field,
    expressions.add_or_subtract_one,
    expressions.wrap_value,
    expressions.pass_address,
    expressions.compare_with_none,
    expressions.swap_operands,
    expressions.drop_term,
    statements.remove_empty_body,
    statements.remove_statement,
    statements.move_out_of_block,
    statements.move_into_block,
    statements.move_down,
    statements.use_result,
    statements.add_jump,
    statements.add_newline,
    statements.add_reset,
    statements.add_undo,
    statements.halve_condition,
    statements.negate_condition,
)


def all_edits(code: Code, language: Mutation, differences: list[TextDiff]) -> list[Edit]:
    """Every edit, the likeliest first. `differences` are between outputs and their answers."""
    edits = list(_edits_in(code, language, differences))
    if code.is_python:
        edits += _edits_in_f_strings(code, language, differences)
    edits += repeated(list(edits), code.text)
    return sorted(edits, key=lambda edit: edit.cost)


def _edits_in(code: Code, language: Mutation, differences: list[TextDiff]) -> Iterator[Edit]:
    for index in range(len(code.tokens)):
        site = Site(code, index, language, differences)
        # In an import or in a function's header, only a string is worth editing.
        if not site.is_in_a_header or site.literal or site.statement:
            for make in EDITS:
                yield from make(site)


def _edits_in_f_strings(
    code: Code, language: Mutation, differences: list[TextDiff]
) -> Iterator[Edit]:
    """Each f-string is read as a tuple of its fields, which keep their places in the source."""
    text, fields = list(code.text), list[tuple[int, int]]()
    for kind, literal, start, end in code.tokens:
        if kind == "string" and re.match("(?i)r?f", literal):
            text[start:end] = "(".ljust(len(literal) - 1) + ")"
            for field in filter(lambda found: found[1], FIELD.finditer(code.text, start, end)):
                text[field.start(1) : field.end(1) + 1] = f"{field[1]},"
                fields.append(field.span(1))

    if not fields:
        return

    def is_in_a_field(splice: Splice) -> bool:
        return any(start <= splice.start and splice.end <= end for start, end in fields)

    for edit in _edits_in(Code("".join(text), is_python=True), language, differences):
        if all(map(is_in_a_field, edit.splices)):
            yield edit
