"""A rough reading of a source's tokens as statements, each with the statements in its body."""

from __future__ import annotations

from collections.abc import Iterator

from explain.source.declarations import Declarations
from explain.source.tokens import Tokens


class Statement:
    """The tokens from `first` to `last`. With a body, those up to `head` are its header."""

    def __init__(self, first: int, parent: Statement | None) -> None:
        self.first = self.head = self.last = first
        self.parent = parent
        self.body: list[Statement] = []
        self.is_bare = False  # Its body has no braces, or in Python is on the header's line.
        if parent:
            parent.body.append(self)

    def walk(self) -> Iterator[Statement]:
        for child in self.body:
            yield child
            yield from child.walk()


class Code(Declarations):
    """A source, with its tokens, its declarations and its statements."""

    def __init__(self, text: str, *, is_python: bool) -> None:
        super().__init__(text, is_python=is_python)
        self.root = Statement(0, None)
        self.root.last = len(self.tokens) - 1
        read_block = _read_indented_block if is_python else _read_block
        read_block(self, self.root, 0, len(self.tokens))
        # For each token, this has the innermost statement that it belongs to.
        self.statement_at = [self.root] * len(self.tokens)
        for each in self.root.walk():
            self.statement_at[each.first : each.last + 1] = [each] * (each.last + 1 - each.first)

    def operand_end(self, index: int) -> int:
        """The last token of a value such as `a.b(c)[d]`."""
        if self[index] in ("(", "["):
            index = self.partner.get(index, index)
        while self.statement_at[index].head != index:
            if self[index + 1] in ("(", "[") and index + 1 in self.partner:
                index = self.partner[index + 1]
            elif self[index + 1] in (".", "->", "::") and self[index + 2]:
                index += 2
            else:
                break
        return index


# Each reader below gets the tokens from `index` up to `end`, and returns where it stopped.


def _read_block(code: Tokens, parent: Statement, index: int, end: int) -> int:
    while index < end:
        index = _read_statement(code, parent, index, end)
    return index


def _read_statement(code: Tokens, parent: Statement, index: int, end: int) -> int:
    """Reads one statement. An `else` counts as a statement of its own."""
    statement = Statement(index, parent)
    if code[index] == "else" and code[index + 1] == "if":
        index += 1
    if code[index] in ("if", "for", "while", "switch"):
        return _read_body(code, statement, code.after(index + 1), end)
    if code[index] in ("else", "do"):
        return _read_body(code, statement, index + 1, end)
    holds_values = False  # Braces after `=` hold values, and not statements.
    while index < end - 1 and code[index] != ";":
        if code[index] == "{" and not holds_values:
            return _read_body(code, statement, index, end)
        if code[index] in ("=", "return", "enum"):
            holds_values = True
        index = code.after(index)
    statement.head = statement.last = min(index, end - 1)
    return index + 1


def _read_body(code: Tokens, statement: Statement, index: int, end: int) -> int:
    statement.head = min(max(statement.first, index - 1), end - 1)
    if code[index] == "{":
        if index in code.partner:
            _read_block(code, statement, index + 1, code.partner[index])
        index = code.after(index)
    elif index < end:
        statement.is_bare = True
        index = _read_statement(code, statement, index, end)
    statement.last = min(index, end) - 1
    return index


def _read_indented_block(code: Tokens, parent: Statement, index: int, end: int) -> int:
    depth = len(code.indent(index)) if index < end else 0
    while index < end and len(code.indent(index)) >= depth:
        statement = Statement(index, parent)
        index, colon = _read_line(code, index, end)
        statement.head = colon or index - 1
        if colon == index - 1:
            index = _read_indented_block(code, statement, index, end)
        elif colon:
            statement.is_bare = True
            inner = Statement(colon + 1, statement)
            inner.head = inner.last = index - 1
        statement.last = index - 1
    return index


def _read_line(code: Tokens, first: int, end: int) -> tuple[int, int | None]:
    """Where a line ends, and the colon that ends its header, if there is one."""
    index, colon = code.after(first), None
    while index < end and index not in code.line_starts:
        if code[index] == ":" and colon is None and code.kind(first) == "keyword":
            colon = index
        index = code.after(index)
    return index, colon
