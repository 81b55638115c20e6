"""The one table of the sorts of edit: what each costs, and all that a student is told of it.

The likeliest edits cost the least, and are tried first. The words complete the sentence
"All cases pass when the judge ...", and never give the replacement away.
"""

from typing import NamedTuple


class Sort(NamedTuple):
    cost: float
    words: str

    def costlier(self, extra: float) -> "Sort":
        return Sort(self.cost + extra, self.words)


COMPARISON = "changes this comparison"
OPERATOR = "changes this operator"
NUMBER = "changes this number"
VALUE = "changes this value"
EXPRESSION = "changes this expression"
CONDITION = "changes this condition"
KEYWORD = "changes this keyword"
TYPE = "changes this type"
FUNCTION = "calls another function here"
CONVERSION = "changes how this value is converted"
COPY = "copies this value instead of sharing it"
TEXT = "changes this text"
FORMAT = "changes this format"
JUMP = "adds a `return`, `break` or `continue` after this statement"
NEWLINE = "prints a newline after this statement"

# These edit strings and tables.
MENDED_TEXT = Sort(0, TEXT)
ALL_TEXTS_MENDED = Sort(0.5, TEXT)
OTHER_FORMAT = Sort(3.5, FORMAT)
OTHER_CHARACTERS = Sort(3, TEXT)
OTHER_ENDING = Sort(4, TEXT)
OTHER_LIST = Sort(3, "changes this list")

# These edit an expression.
COMPARE_FOR_ASSIGN = Sort(0, OPERATOR)
ADD_FOR_ASSIGN = Sort(4, OPERATOR)
OTHER_START = Sort(1.5, "changes this starting value")
NEXT_NUMBER = Sort(2, NUMBER)
NEXT_NUMBER_IN_A_TABLE = Sort(6, NUMBER)
TEN_TIMES = Sort(4, NUMBER)
ZERO = Sort(5, NUMBER)
FRACTION = Sort(1, "changes the type of this number")
NUMBER_FOR_VARIABLE = Sort(6.5, VALUE)
OTHER_VARIABLE = Sort(3.5, "uses another variable here")
VARIABLE_FOR_NUMBER = Sort(6, "uses a variable here")
OFF_BY_ONE = Sort(3, EXPRESSION)
OFF_BY_ONE_INSIDE = Sort(5.5, EXPRESSION)
ADDRESS = Sort(1, "changes how this argument is passed")
NOT_NONE = Sort(2, CONDITION)
OPERANDS_SWAPPED = Sort(4.5, "changes the order of these values")
ARGUMENTS_SWAPPED = Sort(2.5, "changes the order of these arguments")
SECOND_TERM_DROPPED = Sort(4.5, "leaves out a part of this expression")
FIRST_TERM_DROPPED = Sort(5, "leaves out a part of this expression")
OBJECT_BY_REFERENCE = Sort(1, "shares this value instead of copying it")
NUMBER_BY_REFERENCE = Sort(4, "shares this value instead of copying it")
STARTING_VALUE = Sort(4, "gives this variable a starting value")

# These edit whole statements.
EMPTY_BODY_REMOVED = Sort(0, "removes this semicolon")
STATEMENT_REMOVED = Sort(2.5, "removes this statement")
BLOCK_REMOVED = Sort(4, "removes this statement")
MOVED_PAST_A_BLOCKS_END = Sort(3, "moves this statement into or out of a block")
MOVED_PAST_A_BLOCKS_START = Sort(4, "moves this statement into or out of a block")
MOVED_DOWN = Sort(4, "moves this statement further down")
MOVED_TO_THE_END = Sort(5, "moves this statement further down")
RESULT_USED = Sort(3.5, "uses the result of this call")
RETURN = Sort(2, JUMP)
BREAK = Sort(2.5, JUMP)
CONTINUE = Sort(3, JUMP)
RETURN_ZERO = Sort(3.5, JUMP)
NEWLINE_AFTER_A_LOOP = Sort(4, NEWLINE)
NEWLINE_IN_A_LOOP = Sort(5, NEWLINE)
RESET = Sort(3, "resets a variable before this statement")
UNDO = Sort(2, "undoes an earlier step after this statement")
HALF_A_CONDITION = Sort(3.5, CONDITION)
OPPOSITE_CONDITION = Sort(3.5, CONDITION)

# These are added to the cost of an edit.
FOR_A_LATER_CHOICE = 1
FOR_A_NEGATIVE_NUMBER = 1
FOR_A_DISTANT_VARIABLE = 1
FOR_A_LESS_USED_VARIABLE = 0.25
FOR_RENAMING_A_LOOPS_VARIABLE = 4  # It can make up for any wrong name in the loop.
FOR_A_PART_OF_AN_EXPRESSION = 1
FOR_SEVERAL_PLACES = 2.5

# Each token has its sort of edit, and what may replace it, the likeliest first.
SWAPS = {
    "<": (Sort(1, COMPARISON), ["<=", ">", ">=", "==", "!="]),
    "<=": (Sort(1, COMPARISON), ["<", ">=", "==", ">"]),
    ">": (Sort(1, COMPARISON), [">=", "<", "<=", "==", "!="]),
    ">=": (Sort(1, COMPARISON), [">", "<=", "==", "<"]),
    "==": (Sort(1, COMPARISON), ["!=", "<=", ">=", "<", ">", "="]),
    "!=": (Sort(1, COMPARISON), ["==", "<", ">"]),
    "+": (Sort(2, OPERATOR), ["-", "*"]),
    "-": (Sort(2, OPERATOR), ["+"]),
    "*": (Sort(3, OPERATOR), ["+", "/"]),
    "/": (Sort(2, OPERATOR), ["%", "*"]),
    "//": (Sort(2, OPERATOR), ["/", "%"]),
    "%": (Sort(2, OPERATOR), ["/"]),
    "+=": (Sort(2, OPERATOR), ["=", "-="]),
    "-=": (Sort(2, OPERATOR), ["+=", "="]),
    "&&": (Sort(1, OPERATOR), ["||"]),
    "||": (Sort(1, OPERATOR), ["&&"]),
    "and": (Sort(1, OPERATOR), ["or"]),
    "or": (Sort(1, OPERATOR), ["and"]),
    "!": (Sort(2, OPERATOR), [""]),
    "not": (Sort(2, OPERATOR), [""]),
    "break": (Sort(2, KEYWORD), ["continue"]),
    "continue": (Sort(2, KEYWORD), ["break"]),
    "while": (Sort(3, KEYWORD), ["if"]),
    "min": (Sort(1, FUNCTION), ["max"]),
    "max": (Sort(1, FUNCTION), ["min"]),
}
PYTHON_SWAPS = {
    **SWAPS,
    "/": (Sort(1, OPERATOR), ["//", "%", "*"]),
    "^": (Sort(1, OPERATOR), ["**"]),
    "is": (Sort(2, COMPARISON), ["=="]),
    "if": (Sort(3, KEYWORD), ["elif", "while"]),
    "elif": (Sort(2, KEYWORD), ["if"]),
    "True": (Sort(1, VALUE), ["False"]),
    "False": (Sort(1, VALUE), ["True"]),
    "append": (Sort(1, FUNCTION), ["extend"]),
    "extend": (Sort(1, FUNCTION), ["append"]),
    "print": (Sort(4, KEYWORD), ["return"]),
    "pop": (Sort(3, FUNCTION), ["popleft"]),
    "yield": (Sort(2, KEYWORD), ["yield from"]),
    "return": (Sort(4, KEYWORD), ["yield", "yield from"]),
    "int": (Sort(4, CONVERSION), ["float", ""]),
    "float": (Sort(3, CONVERSION), ["int"]),
}
BRACE_SWAPS = {
    **SWAPS,
    "++": (Sort(2, OPERATOR), ["--", " + 1"]),
    "--": (Sort(2, OPERATOR), ["++", " - 1"]),
    "&": (Sort(4, OPERATOR), [""]),
    "if": (Sort(3, KEYWORD), ["else if", "while"]),
    "else": (Sort(3, KEYWORD), [""]),
    "true": (Sort(1, VALUE), ["false"]),
    "false": (Sort(1, VALUE), ["true"]),
    "int": (Sort(4, TYPE), ["long", "double"]),
    "float": (Sort(2, TYPE), ["double", "int"]),
    "double": (Sort(4, TYPE), ["float", "int"]),
    "abs": (Sort(2, FUNCTION), ["fabs"]),
    "print": (Sort(2, FUNCTION), ["println"]),
    "println": (Sort(2, FUNCTION), ["print"]),
}
# Each of these may be put around a value, which stands at the @.
WRAPS = {
    "Python": {
        "int(@)": Sort(3.5, EXPRESSION),
        "str(@)": Sort(3.5, EXPRESSION),
        "sorted(@)": Sort(3.5, EXPRESSION),
        "@.copy()": Sort(3.5, COPY),
        "@.strip()": Sort(5, EXPRESSION),
        "@()": Sort(5, EXPRESSION),
        "''.join(map(str, @))": Sort(6, EXPRESSION),
        "abs(@)": Sort(6, EXPRESSION),
    },
    "C": {
        "(double)@": Sort(5, EXPRESSION),
        "(@ < 0 ? -@ : @)": Sort(5, EXPRESSION),
        "(-@)": Sort(5.5, EXPRESSION),
    },
    "C++": {
        "(long long)@": Sort(5, EXPRESSION),
        "('0' + @)": Sort(5, EXPRESSION),
        "(@ - '0')": Sort(6, EXPRESSION),
    },
    "Java": {
        "(long)@": Sort(5, EXPRESSION),
        '"" + @': Sort(5, EXPRESSION),
        "new java.util.ArrayList<>(@)": Sort(5, COPY),
    },
}
