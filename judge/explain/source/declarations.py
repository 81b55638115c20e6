"""Finds the functions, declarations and variables among the tokens of C, C++ and Java."""

from functools import cached_property
from typing import NamedTuple

from explain.source.tokens import TYPES, Tokens

QUALIFIERS = ("const", "static", "struct", "volatile", "typename", "mutable", "inline")
JAVA_QUALIFIERS = ("public", "private", "protected", "final")
BEFORE_A_BODY = ("const", "noexcept", "override", "mutable", "throws")
BEFORE_A_BLOCK = (")", "else", "do", "try", ";", "{", "}", ":")
BEFORE_A_STATEMENT = ("", ";", "{", "}", ":")
AFTER_A_DECLARED_NAME = ("=", ";", ",", "(", "{", "[", ":", ")")
NO_TYPES = ("delete", "goto", "throw")
POINTERS = ("*", "**", "&", "&&", "const")


class Declared(NamedTuple):
    token: int
    has_a_value: bool


class Declarations(Tokens):
    def __init__(self, text: str, *, is_python: bool) -> None:
        super().__init__(text, is_python=is_python)
        self.parameters: dict[int, int] = {}  # It leads from a function's `{` to its `(`.
        self.blocks: set[int] = set()  # These are the braces that hold statements.
        for index in range(len(self.tokens)):
            if self[index] == "{" and index in self.partner and not is_python:
                self._read_brace(index)

    @cached_property
    def declarations(self) -> dict[int, list[Declared]]:
        """For each token at which a statement may start, the names that it declares."""
        indexes = range(0 if self.is_python else len(self.tokens))
        starts = (x for x in indexes if self[x - 1] in BEFORE_A_STATEMENT or self[x - 2] == "for")
        return {index: self.declared(index) for index in starts}

    @cached_property
    def declared_names(self) -> set[int]:
        """The tokens that are names being declared, parameters among them."""
        groups = [*self.declarations.values(), *map(self.parameters_of, self.parameters)]
        return {name.token for names in groups for name in names}

    def parameters_of(self, brace: int) -> list[Declared]:
        arguments = self.arguments(self.parameters[brace])
        return [name for first, _ in arguments for name in self.declared(first, (",",))]

    def type_before(self, name: int) -> list[str]:
        """The words of the type in `static long f`. There are none if they cannot be told."""
        first = name
        while self[first - 1] not in BEFORE_A_STATEMENT:
            first -= 1
        end = self._past_type(first)
        if not 0 < end <= name or self[first] == "template":
            return []
        words = [self[index] for index in range(first, end) if self[index] not in QUALIFIERS]
        return [*words, "*"] if "*" in self.source(end, name) else words

    def is_in_a_block(self, index: int) -> bool:
        brace = self.opening[index]
        while brace >= 0 and self[brace] != "{":
            brace = self.opening[brace]
        return brace in self.blocks

    def end_of(self, index: int, ends: tuple[str, ...] = (";",)) -> int:
        """The first of these tokens from here on, or else the bracket that closes around here."""
        while self[index] not in (*ends, ")", "]", "}", ""):
            index = self.after(index)
        return index

    def variable_end(self, index: int) -> int:
        """The last token of a variable such as `a.b[c]`, without a method that is called on it."""
        while True:
            if self[index + 1] == "[" and index + 1 in self.partner:
                index = self.partner[index + 1]
            elif self[index + 1] in (".", "->") and self[index + 3] != "(":  # It is a field.
                index += 2
            else:
                return index

    def declared(self, index: int, ends: tuple[str, ...] = (";",)) -> list[Declared]:
        """The names that the declaration which starts here declares, if it is one."""
        index = self._past_type(index)
        if not index:
            return []
        names, end = [], self.end_of(index, ends)
        while index < end:
            while self[index] in POINTERS or self[index + 1] == "]":  # Java writes `int[] a`.
                index = self.after(index)
            if self[index] == "[" and self[index - 1] in ("auto", "&", "&&"):  # `auto [a, b]`
                inside = range(index, self.after(index))
                return [Declared(each, True) for each in inside if self.kind(each) == "name"]
            if self.kind(index) == "name" and self[index + 1] in AFTER_A_DECLARED_NAME:
                following = self[self.variable_end(index) + 1]
                names.append(Declared(index, following in ("=", "(", "{", ":")))
            elif not names:
                break
            index = self.end_of(index, (",", *ends)) + 1
        return names

    def _past_type(self, index: int) -> int:
        """The token after the type that starts here, or 0 if none does."""
        while self[index] in QUALIFIERS + JAVA_QUALIFIERS:
            index += 1
        if self[index] in TYPES:
            while self[index] in TYPES:
                index += 1
            return index
        while self[index + 1] == "::":  # It steps over `std` and `::`.
            index += 2
        if (self.kind(index) != "name" and self[index] != "var") or self[index] in NO_TYPES:
            return 0
        index = self._past_template(index + 1)
        has_an_inner_type = self[index] == "::"  # As in `vector<int>::iterator`.
        return index + 2 if has_an_inner_type else index

    def _past_template(self, index: int) -> int:
        if self[index] != "<":
            return index
        depth = 0
        while self[index] not in (";", "{", ""):
            depth += {"<": 1, ">": -1, ">>": -2}.get(self[index], 0)
            index = self.after(index)
            if depth <= 0:
                return index
        return 0

    def _read_brace(self, brace: int) -> None:
        opening = self._parameters_before(brace)
        is_a_lambda = opening > 0 and self[opening - 1] == "]"
        if self.is_in_a_block(brace) and not is_a_lambda:
            if self[brace - 1] in BEFORE_A_BLOCK and self.opening[brace] in self.blocks:
                self.blocks.add(brace)
        elif opening > 0 and not self._is_constexpr(opening):
            self.parameters[brace] = opening
            self.blocks.add(brace)

    def _parameters_before(self, brace: int) -> int:
        """The `(` of the function whose body starts here, or -1."""
        index = brace - 1
        while self[index] not in (")", ";", "{", "}", ""):
            index -= 1
        has_header = self[index + 1] in ("{", *BEFORE_A_BODY, "->")
        if self[index] != ")" or not has_header:
            return -1
        opening = self.partner.get(index, -1)
        # A constructor's list of members stands between its parameters and its body.
        while True:
            member = opening - 1
            separator, closing = member - 1, member - 2
            if self[separator] not in (",", ":") or self[closing] != ")":
                return opening
            opening = self.partner.get(closing, -1)

    def _is_constexpr(self, index: int) -> bool:
        while self[index] not in ("constexpr", ";", "{", "}", ""):
            index -= 1
        return self[index] == "constexpr"
