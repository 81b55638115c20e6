"""What each sort of edit costs. The likeliest edits cost the least, and are tried first."""

# These edit strings and tables.
FIXED_TEXT = 0
ALL_TEXTS_FIXED = 0.5
OTHER_FORMAT = 3.5
OTHER_CHARACTERS = 3
OTHER_ENDING = 4
OTHER_LIST = 3

# These edit an expression.
COMPARE_FOR_ASSIGN = 0
ADD_FOR_ASSIGN = 3.5
OTHER_START = 1.5
NEXT_NUMBER = 2
NEXT_NUMBER_IN_A_TABLE = 6
TEN_TIMES = 4
ZERO = 5
FRACTION = 1
NUMBER_FOR_VARIABLE = 6.5
OTHER_VARIABLE = 3.5
VARIABLE_FOR_NUMBER = 6
OFF_BY_ONE = 3
OFF_BY_ONE_INSIDE = 5.5
ADDRESS = 1
NOT_NONE = 2
OPERANDS_SWAPPED = 4.5
ARGUMENTS_SWAPPED = 2.5
SECOND_TERM_DROPPED = 4.5
FIRST_TERM_DROPPED = 5
OBJECT_BY_REFERENCE = 1
NUMBER_BY_REFERENCE = 4
STARTING_VALUE = 4

# These edit whole statements.
EMPTY_BODY_REMOVED = 0
STATEMENT_REMOVED = 2.5
BLOCK_REMOVED = 4
MOVED_PAST_A_BLOCKS_END = 3
MOVED_PAST_A_BLOCKS_START = 4
MOVED_DOWN = 4
MOVED_TO_THE_END = 5
RESULT_USED = 3.5
RETURN = 2
BREAK = 2.5
CONTINUE = 3
RETURN_ZERO = 3.5
NEWLINE_AFTER_A_LOOP = 4
NEWLINE_IN_A_LOOP = 5
RESET = 3
UNDO = 2
HALF_A_CONDITION = 3.5
OPPOSITE_CONDITION = 3.5

# These are added to the cost of an edit.
FOR_A_LATER_CHOICE = 1
FOR_A_NEGATIVE_NUMBER = 1
FOR_A_DISTANT_VARIABLE = 1
FOR_A_LESS_USED_VARIABLE = 0.25
FOR_RENAMING_A_LOOPS_VARIABLE = 4  # It can make up for any wrong name in the loop.
FOR_A_PART_OF_AN_EXPRESSION = 1
FOR_SEVERAL_PLACES = 2.5
FOR_A_LINE_FAR_FROM_AN_ERROR = 1.5

# Each token has its cost, and what may replace it, the likeliest first.
SWAPS: dict[str, tuple[float, list[str]]] = {
    "<": (1, ["<=", ">", ">=", "==", "!="]),
    "<=": (1, ["<", ">=", "==", ">"]),
    ">": (1, [">=", "<", "<=", "==", "!="]),
    ">=": (1, [">", "<=", "==", "<"]),
    "==": (1, ["!=", "<=", ">=", "<", ">", "="]),
    "!=": (1, ["==", "<", ">"]),
    "+": (2, ["-", "*"]),
    "-": (2, ["+"]),
    "*": (3, ["+", "/"]),
    "/": (2, ["%", "*"]),
    "//": (2, ["/", "%"]),
    "%": (2, ["/"]),
    "+=": (2, ["=", "-="]),
    "-=": (2, ["+=", "="]),
    "&&": (1, ["||"]),
    "||": (1, ["&&"]),
    "and": (1, ["or"]),
    "or": (1, ["and"]),
    "!": (2, [""]),
    "not": (2, [""]),
    "break": (2, ["continue"]),
    "continue": (2, ["break"]),
    "while": (3, ["if"]),
    "min": (1, ["max"]),
    "max": (1, ["min"]),
}
PYTHON_SWAPS = {
    **SWAPS,
    "/": (1, ["//", "%", "*"]),
    "^": (1, ["**"]),
    "is": (2, ["=="]),
    "if": (3, ["elif", "while"]),
    "elif": (2, ["if"]),
    "True": (1, ["False"]),
    "False": (1, ["True"]),
    "append": (1, ["extend"]),
    "extend": (1, ["append"]),
    "print": (4, ["return"]),
    "pop": (3, ["popleft"]),
    "yield": (2, ["yield from"]),
    "return": (4, ["yield", "yield from"]),
    "int": (4, ["float", ""]),
    "float": (3, ["int"]),
}
BRACE_SWAPS = {
    **SWAPS,
    "++": (2, ["--", " + 1"]),
    "--": (2, ["++", " - 1"]),
    "&": (4, [""]),
    "if": (3, ["else if", "while"]),
    "else": (3, [""]),
    "true": (1, ["false"]),
    "false": (1, ["true"]),
    "int": (4, ["long", "double"]),
    "float": (2, ["double", "int"]),
    "double": (4, ["float", "int"]),
    "abs": (2, ["fabs"]),
}
