"""Errors on the judge's own side."""


class JudgeError(Exception):
    """A command cannot do its job, so there is no verdict. docs/reference.md lists the kinds."""

    def __init__(self, sentence: str, kind: str = "other") -> None:
        super().__init__(sentence)
        self.kind = kind


class OutOfTimeError(JudgeError):
    """The deadline for explaining has prevented or ended a run."""

    def __init__(self) -> None:
        super().__init__("there was no time for this run")


def describe(error: BaseException) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error)
