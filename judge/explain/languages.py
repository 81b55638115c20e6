"""What the explainer knows of each language, with one record for each.

A language without a record gets the defaults: its output is compared, its input is shrunk, and its
runtime's crash report is read.
"""

from __future__ import annotations

import signal
from collections.abc import Mapping
from typing import NamedTuple

from explain.budget import MIN_RESERVED_SHARE, MIN_RUN_SECONDS, RESERVED_SHARE, SAMPLING_SECONDS
from harness.model.language import Language

ALL_SANITIZERS, WITHOUT_ADDRESS = "-fsanitize=address,undefined", "-fsanitize=undefined"
FILL_WITH_PATTERN = "-ftrivial-auto-var-init=pattern"
FILL_WITH_ZEROS = "-ftrivial-auto-var-init=zero"
HEADERS = "-include checks.h -include stacks.h"
# These cost up to a tenth of a build, and AddressSanitizer reports any bad access that follows.
SKIPPED = "-fno-sanitize=alignment,pointer-overflow,vptr"
# -g1 has the line numbers, and is quicker to build than -g.
SANITIZE = f"-g1 {ALL_SANITIZERS} {SKIPPED} {FILL_WITH_PATTERN} {HEADERS} -o NAME FILE -lm"
HANDLED = "handle_abort=1:handle_sigill=1:handle_sigtrap=1"
OPTIONS = f"{HANDLED}:abort_on_error=0:stack_trace_format='    #%n %S'"
SANITIZER_OPTIONS = {
    "ASAN_OPTIONS": f"detect_leaks=0:{OPTIONS}",
    "UBSAN_OPTIONS": f"halt_on_error=1:print_stacktrace=1:{OPTIONS}",
}
SAMPLING = signal.SIGPROF, SAMPLING_SECONDS


class Recipe(NamedTuple):
    """How to build and run a program so that it stops at an error, and says where it is."""

    compile: str = ""  # It is empty if dredd's build serves.
    variables: Mapping[str, str] = {}
    dump_signal: tuple[int, float] | None = None  # It prints its stack on this, for this long.
    has_sanitizers: bool = False  # Sanitizers also run after a pass.


class Reversal(NamedTuple):
    """How to take back a call that adds the item # to the container @."""

    undo: str
    clear: str


class Mutation(NamedTuple):
    """What the search for an edit needs."""

    packer: str  # This is a key of PACKERS, in edits/running/packing.py.
    rounds: tuple[int, ...]  # It has each round's number of edits. A pass ends the search.
    second_edits: int
    single_builds: int  # Where a batch does not work, at most this many are built one by one.
    start_up: int  # A mutant takes this many times as long to start as one in C.
    newline: str  # This statement prints one.
    # Each of these may be put around a number at the @, or without declared types around any value.
    wraps: Mapping[str, float]  # The values are costs, as in edits/costs.py.
    object_wraps: Mapping[str, float] = {}
    reversals: Mapping[str, Reversal] = {}
    # Only its library has these names. In another language they would fail a batch at its link.
    swaps: Mapping[str, tuple[float, list[str]]] = {}
    has_a_c_compiler: bool = False  # That uses one processor, and needs the runner compiled.
    min_reserved_share: float = RESERVED_SHARE
    has_references: bool = False
    plus_joins_text: bool = True


class Support(NamedTuple):
    recipe: Recipe = Recipe()
    marker: str = ""  # This is a key of INSTRUMENTERS in output/printers.py, for "printed by".
    tracer: str = ""  # This is a key of TRACERS in steps/traced_build.py.
    is_indented: bool = False  # Its source is parsed as Python is, and not as C is.
    has_streams: bool = False  # It can print with `<<`.
    mutation: Mutation | None = None
    variables: Mapping[str, str] = {}  # These only make an instrumented build or a mutant quicker.
    loses_output_on_a_signal: bool = False
    goes_on_after_errors: bool = False  # Its runtime's last message is then not why it ended.


SUPPORT = {
    "Python": Support(
        recipe=Recipe(dump_signal=SAMPLING),
        marker="python",
        tracer="python",
        is_indented=True,
        mutation=Mutation(
            packer="python",
            rounds=(30, 90, 180, 500, 1000),
            second_edits=700,
            single_builds=150,
            start_up=4,
            newline="print()",
            wraps={
                **dict.fromkeys(("int(@)", "str(@)", "sorted(@)", "@.copy()"), 3.5),
                **dict.fromkeys(("@.strip()", "@()"), 5),
                **dict.fromkeys(("''.join(map(str, @))", "abs(@)"), 6),
            },
            reversals={
                "append": Reversal("@.pop()", "@.clear()"),
                "add": Reversal("@.discard(#)", "@.clear()"),
            },
        ),
    ),
    "C": Support(
        # Without optimisation, a plain `inline` function of C has no body to link to.
        recipe=Recipe(f"gcc -std=gnu17 -Dinline= {SANITIZE}", SANITIZER_OPTIONS, SAMPLING, True),
        marker="c",
        tracer="c",
        mutation=Mutation(
            packer="c",
            rounds=(150, 250, 400, 400, 400, 400),
            second_edits=700,
            single_builds=40,  # More would use up the budget, which a batch's next rounds need.
            start_up=1,
            newline='printf("\\n")',
            wraps={"(double)@": 5, "(@ < 0 ? -@ : @)": 5, "(-@)": 5.5},
            has_a_c_compiler=True,
            min_reserved_share=MIN_RESERVED_SHARE,
            plus_joins_text=False,
        ),
        loses_output_on_a_signal=True,
    ),
    "C++": Support(
        recipe=Recipe(f"g++ -std=gnu++17 {SANITIZE}", SANITIZER_OPTIONS, SAMPLING, True),
        marker="c",
        tracer="c",
        has_streams=True,
        mutation=Mutation(
            packer="c++",
            rounds=(60, 200),
            second_edits=100,
            single_builds=40,
            start_up=3,
            newline="std::cout << '\\n'",
            wraps={"(long long)@": 5, "('0' + @)": 5, "(@ - '0')": 6},
            reversals={
                "push_back": Reversal("@.pop_back()", "@.clear()"),
                "insert": Reversal("@.erase(#)", "@.clear()"),
            },
            has_a_c_compiler=True,
            has_references=True,
        ),
        loses_output_on_a_signal=True,
    ),
    "Java": Support(
        recipe=Recipe(
            variables={"JAVA_TOOL_OPTIONS": "-XX:+DisplayVMOutputToStderr"},
            dump_signal=(signal.SIGQUIT, SAMPLING_SECONDS),
        ),
        marker="java",
        mutation=Mutation(
            packer="java",
            rounds=(40, 160),
            second_edits=100,
            single_builds=30,
            start_up=20,
            newline="System.out.println()",
            wraps={"(long)@": 5, '"" + @': 5},
            object_wraps={"new java.util.ArrayList<>(@)": 5},
            swaps={"print": (2, ["println"]), "println": (2, ["print"])},
            reversals={
                "add": Reversal("@.remove(@.size() - 1)", "@.clear()"),
                "append": Reversal("@.setLength(@.length() - 1)", "@.setLength(0)"),
            },
        ),
        variables={
            "JAVA_TOOL_OPTIONS": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData"
        },
    ),
    "JavaScript": Support(
        recipe=Recipe("", {"NODE_OPTIONS": "--trace-sigint"}, (signal.SIGINT, MIN_RUN_SECONDS)),
        marker="javascript",
    ),
    "Rust": Support(
        recipe=Recipe("rustc -C debug-assertions -C debuginfo=1 FILE", {"RUST_BACKTRACE": "1"}),
        marker="rust",
    ),
    "Bash": Support(goes_on_after_errors=True),
}


def support_for(language: Language) -> Support:
    return SUPPORT.get(language.name, Support())
