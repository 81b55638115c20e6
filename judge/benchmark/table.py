"""The benchmark's figures, as rows of a table."""

from __future__ import annotations

from typing import NamedTuple

MIB = 1 << 20
WIDTHS = (30, 11, 28, 14, 12)


class BenchmarkRow(NamedTuple):
    work: str
    ours: str
    baseline: str
    ratio: str
    goal: str = ""
    met: bool | None = None

    def __str__(self) -> str:
        cells = (self.work, self.ours, self.baseline, self.ratio, self.goal)
        mark = {True: "met", False: "MISSED", None: ""}[self.met]
        return " ".join([*map(str.ljust, cells, WIDTHS), mark]).rstrip()


HEADER = BenchmarkRow("work", "ours", "baseline", "ratio", "goal")


def faster(work: str, name: str, times: list[float], min_ratio: float) -> BenchmarkRow:
    ratio = times[1] / times[0]
    baseline, goal = f"{_ms(times[1])} {name}", f"{min_ratio:g}x faster"
    met = ratio >= min_ratio
    return BenchmarkRow(work, _ms(times[0]), baseline, f"{ratio:.1f}x faster", goal, met)


def within(work: str, name: str, times: list[float], max_ratio: float) -> BenchmarkRow:
    ratio = times[0] / times[1]
    baseline = f"{_ms(times[1])} {name}"
    return BenchmarkRow(
        work,
        _ms(times[0]),
        baseline,
        f"{ratio:.2f}x time",
        f"{max_ratio:g}x time",
        ratio <= max_ratio,
    )


def beyond(work: str, time: float, limit: float, max_more: float) -> BenchmarkRow:
    more = time - limit
    baseline, goal = f"{_ms(limit)} without", f"{max_more:g} s more"
    return BenchmarkRow(work, _ms(time), baseline, f"{more:.1f} s more", goal, more <= max_more)


def at_most(work: str, figure: float, limit: float, unit: str) -> BenchmarkRow:
    return BenchmarkRow(work, f"{figure:.3g} {unit}", "", "", f"{limit:g} {unit}", figure <= limit)


def memory(work: str, seen: int, bound: int, max_mib: int) -> BenchmarkRow:
    figure = f"{seen / MIB:.1f} MiB" if seen else f"<={bound / MIB:.1f} MiB"
    is_known = seen or bound <= max_mib * MIB
    return BenchmarkRow(
        work,
        figure,
        "",
        "",
        f"{max_mib} MiB",
        (seen or bound) <= max_mib * MIB if is_known else None,
    )


def _ms(seconds: float) -> str:
    return f"{seconds * 1000:.{2 if seconds < 0.01 else 1}f} ms"
