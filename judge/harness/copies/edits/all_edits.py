"""Every edit of a source, the likeliest first."""

from __future__ import annotations

from harness.copies.edits.edit import Edit, repeated
from harness.copies.edits.embedded import exposed
from harness.copies.edits.literal_edits import Difference, literal_edits
from harness.copies.edits.statement_edits import statement_edits
from harness.copies.edits.token_edits import token_edits
from harness.copies.syntax import Code


def all_edits(text: str, language: str, differences: list[Difference]) -> list[Edit]:
    code = Code(text, is_python=language == "Python")
    edits = [
        *literal_edits(code, differences),
        *token_edits(code, language),
        *_embedded_edits(code, language),
        *statement_edits(code, language),
    ]
    edits += repeated(list(edits), text)
    return sorted(edits, key=lambda edit: edit.cost)


def _embedded_edits(code: Code, language: str) -> list[Edit]:
    view = exposed(code)
    if not view.spans:
        return []
    edits = token_edits(Code(view.text, is_python=code.is_python), language)
    return [edit for edit in edits if all(map(view.covers, edit.splices))]
