"""Trouble on the judge's own side."""


class JudgeError(Exception):
    """A command cannot do its job. This is never a verdict."""


def describe(error: BaseException) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error)
