"""Edits within an expression."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from explain.edits import costs, names
from explain.edits.edit import Edit, Splice, replacing
from explain.edits.site import Site, Value
from explain.source.tokens import TYPES

MAX_ARGUMENTS = 6
NEARBY_TOKENS = 12
ARITHMETIC = ("+", "-", "*", "/", "//", "%")
NEVER_WITH_ITSELF = ("+", "-", "<", "<=", ">", ">=", "==", "!=")
LOGIC = ("&&", "||", "and", "or")
STARTS_A_VALUE = ("(", ",", "=", "in", "return")
ENDS_A_VALUE = (")", "]", ",", ";", ":", "<", "<=", ">", ">=", "==", "!=", *LOGIC)


def swap_token(site: Site) -> Iterator[Edit]:
    swaps = costs.PYTHON_SWAPS if site.code.is_python else costs.BRACE_SWAPS
    swap = swaps.get(site.text) or site.language.swaps.get(site.text)
    if swap and not names.is_template_bracket(site.code, site.index):
        cost, others = swap
        for rank, other in enumerate(others):
            yield site.becomes(cost + rank * costs.FOR_A_LATER_CHOICE, other)


def change_assignment(site: Site) -> Iterator[Edit]:
    if site.text != "=" or site.index - 1 in site.code.declared_names:
        return
    if _owner_of_brackets(site) in ("if", "while"):
        yield site.becomes(costs.COMPARE_FOR_ASSIGN, "==")
    else:
        yield site.becomes(costs.ADD_FOR_ASSIGN, "+=")


def swap_arguments(site: Site) -> Iterator[Edit]:
    code = site.code
    if site.text != "(" or code.kind(site.index - 1) != "name" or site.index not in code.partner:
        return
    # A string stays, since a format belongs where it is.
    spans = [code.span(*x) for x in code.arguments(site.index) if code.kind(x[0]) != "string"]
    for (first, one), (second, other) in combinations(enumerate(spans[:MAX_ARGUMENTS]), 2):
        splices = Splice(*one, code.text[slice(*other)]), Splice(*other, code.text[slice(*one)])
        cost = costs.ARGUMENTS_SWAPPED + (second - first) * costs.FOR_A_LATER_CHOICE
        yield Edit(cost, one[0], splices)


def pass_by_reference(site: Site) -> Iterator[Edit]:
    is_parameter = site.code[site.code.opening[site.index]] == "(" and site.after in (",", ")", ":")
    if site.language.has_references and site.is_declared and is_parameter and site.before != "&":
        cost = costs.NUMBER_BY_REFERENCE if site.before in TYPES else costs.OBJECT_BY_REFERENCE
        yield replacing(cost, site.start, site.start, "&")


def give_starting_value(site: Site) -> Iterator[Edit]:
    code = site.code
    if not site.is_declared or code[code.opening[site.index]] != "{":
        return
    last = code.operand_end(site.index)
    values = ["{0}"] if site.after == "[" else ["0", "1"]
    if code[last + 1] in (",", ";"):
        for value in values:
            text = f"{code.source(site.index, last)} = {value}"
            yield replacing(costs.STARTING_VALUE, *code.span(site.index, last), text)


def change_starting_value(site: Site) -> Iterator[Edit]:
    """Edits to a starting value, which come before those that could make up for it."""
    ends_here = site.after in (",", ";") or site.index == site.around.last
    is_in_brackets = site.code[site.code.opening[site.index]] in ("(", "[")
    if site.kind == "number" and site.before == "=" and ends_here and not is_in_brackets:
        for value in ("0", "1"):
            yield site.becomes(costs.OTHER_START, value)


def change_number(site: Site) -> Iterator[Edit]:
    number = site.integer
    if number is None:
        return
    is_in_a_table = names.is_in_a_table(site.code, site.index)
    cost = costs.NEXT_NUMBER_IN_A_TABLE if is_in_a_table else costs.NEXT_NUMBER
    yield site.becomes(cost, str(number + 1))
    lower = cost if number else cost + costs.FOR_A_NEGATIVE_NUMBER
    follows_a_value = site.index > 1 and site.code[site.index - 2] not in (*STARTS_A_VALUE, "[")
    if number == 1 and site.before in ("+", "-") and follows_a_value and site.after in ENDS_A_VALUE:
        yield replacing(lower, site.code.tokens[site.index - 2].end, site.end, "")  # Not `- 0`.
    else:
        yield site.becomes(lower, str(number - 1))
    if number > 1 and not is_in_a_table:
        yield site.becomes(costs.ZERO, "0")
        yield site.becomes(costs.TEN_TIMES, f"{number}0")


def divide_with_fractions(site: Site) -> Iterator[Edit]:
    if site.integer is not None and "/" in (site.before, site.after):
        yield site.becomes(costs.FRACTION, f"{site.integer}.0")


def use_number_for_variable(site: Site) -> Iterator[Edit]:
    is_read = site.after not in ("=", "[", ".", "++", "--", "+=")
    if site.is_used_variable and is_read and names.type_of(site.code, site.text) == names.NUMBER:
        yield site.becomes(costs.NUMBER_FOR_VARIABLE, "0")
        yield site.becomes(costs.NUMBER_FOR_VARIABLE, "1")


def use_other_variable(site: Site) -> Iterator[Edit]:
    code = site.code
    is_a_lone_number = site.kind == "number" and not names.is_in_a_table(code, site.index)
    if not site.is_used_variable and not is_a_lone_number:
        return
    base: float = costs.VARIABLE_FOR_NUMBER if is_a_lone_number else costs.OTHER_VARIABLE
    if site.before == "for":
        base += costs.FOR_RENAMING_A_LOOPS_VARIABLE
    nearby = range(site.around.first - NEARBY_TOKENS, site.around.head + NEARBY_TOKENS)
    nearby_words = {code[index] for index in nearby}
    own_type = names.type_of(code, site.text)
    variables = names.variables_in(code, names.scope_of(code, site.around))
    for rank, name in enumerate(x for x in variables if names.type_of(code, x) == own_type):
        cost = base + rank * costs.FOR_A_LESS_USED_VARIABLE
        if name not in nearby_words:
            cost += costs.FOR_A_DISTANT_VARIABLE
        if name not in (site.text, _other_operand(site)):
            yield site.becomes(cost, name)


def use_other_field(site: Site) -> Iterator[Edit]:
    if names.is_field(site.code, site.index):
        others = (name for name in names.fields_in(site.code) if name != site.text)
        for rank, name in enumerate(others):
            yield site.becomes(costs.OTHER_VARIABLE + rank * costs.FOR_A_LESS_USED_VARIABLE, name)


def add_or_subtract_one(site: Site) -> Iterator[Edit]:
    value = site.value
    if not value or site.kind != "name" or not _may_be_a_number(site, value):
        return
    if _is_a_truth_value(site, value):  # `if (a - 1)` is only an odd way to write `if (!a)`.
        return
    for text in (f"{value.text} + 1", f"{value.text} - 1"):
        if value.next_token in ENDS_A_VALUE:
            yield replacing(costs.OFF_BY_ONE, value.start, value.end, text)
        else:
            yield replacing(costs.OFF_BY_ONE_INSIDE, value.start, value.end, f"({text})")


def wrap_value(site: Site) -> Iterator[Edit]:
    """Edits that convert or copy a value. With declared types, only an object is copied."""
    value = site.value
    if not value or site.kind != "name":
        return
    is_whole_value = site.before in STARTS_A_VALUE and value.next_token in ENDS_A_VALUE
    extra = 0 if is_whole_value else costs.FOR_A_PART_OF_AN_EXPRESSION
    is_an_object = not site.code.is_python and not _may_be_a_number(site, value)
    wraps = site.language.object_wraps if is_an_object else site.language.wraps
    for wrap, cost in wraps.items():
        text = wrap.replace("@", value.text)
        if wrap[0] + wrap[-1] == site.before + value.next_token == "()":
            text = text[1:-1]
        yield replacing(cost + extra, value.start, value.end, text)


def pass_address(site: Site) -> Iterator[Edit]:
    if site.value and site.kind == "name" and _owner_of_brackets(site) in ("scanf", "sscanf"):
        yield replacing(costs.ADDRESS, site.start, site.start, "&")


def compare_with_none(site: Site) -> Iterator[Edit]:
    value = site.value
    is_tested = site.code.is_python and site.before in ("if", "not", "while")
    if value and site.kind == "name" and is_tested and value.next_token == ":":
        yield replacing(costs.NOT_NONE, value.end, value.end, " is not None")


def swap_operands(site: Site) -> Iterator[Edit]:
    if operands := _operands(site):
        left, right = operands
        commutative = ("*",) if site.language.plus_joins_text else ("*", "+")
        if left.next_token not in commutative:
            text = f"{right.text} {left.next_token} {left.text}"
            yield replacing(costs.OPERANDS_SWAPPED, left.start, right.end, text)


def drop_term(site: Site) -> Iterator[Edit]:
    if operands := _operands(site):
        left, right = operands
        yield replacing(costs.SECOND_TERM_DROPPED, left.end, right.end, "")
        yield replacing(costs.FIRST_TERM_DROPPED, left.start, right.end, right.text)


def _other_operand(site: Site) -> str:
    """What this value is added to or compared with. Nobody means to write `a + a` or `a < a`."""
    if site.before in NEVER_WITH_ITSELF and site.after not in ("[", ".", "("):
        return site.code[site.index - 2]
    if site.after in NEVER_WITH_ITSELF and site.code[site.index + 3] not in ("[", ".", "("):
        return site.code[site.index + 2]
    return ""


def _owner_of_brackets(site: Site) -> str:
    return site.code[site.code.opening[site.index] - 1]


def _is_a_truth_value(site: Site, value: Value) -> bool:
    opens = site.code[site.index - 2] if site.before == "(" else site.before
    return opens in ("if", "elif", "while", *LOGIC) and value.next_token in (")", ":", *LOGIC)


def _may_be_a_number(site: Site, value: Value) -> bool:
    if site.before == "new":
        return False
    return value.last > site.index or names.type_of(site.code, value.text) == names.NUMBER


def _operands(site: Site) -> tuple[Value, Value] | None:
    """The value that starts here and the next one, if arithmetic joins them."""
    code, left = site.code, site.value
    if not left or left.next_token not in ARITHMETIC:
        return None
    first = left.last + 2
    if code.kind(first) not in ("name", "number") and code[first] not in ("(", "["):
        return None
    last = code.operand_end(first)
    return left, Value(last, code.source(first, last), *code.span(first, last), code[last + 1])
