/* What marks.py puts around the output statements of C and C++. In a macro of the user's,
   __LINE__ is the line that uses the macro. */
static int knight_entries; /* steps/watches.h counts the entries of its log here. */

static int knight_mark(int line, int result) {
    __builtin_printf("\036%d,%d\037", line, knight_entries);
    return result;
}

#define KNIGHT_CALL(...) knight_mark(0, (knight_mark(__LINE__, 0), __VA_ARGS__))

#ifndef __cplusplus
#define KNIGHT_ARGUMENT(...) \
    ({ knight_mark(0, 0); __auto_type knight_value = (__VA_ARGS__); \
       knight_mark(__LINE__, 0); knight_value; })
#else
template <class Value> Value &&knight_argument(int line, Value &&value) {
    knight_mark(line, 0);
    return static_cast<Value &&>(value);
}
#define KNIGHT_ARGUMENT(...) knight_argument(__LINE__, (knight_mark(0, 0), __VA_ARGS__))
#endif

#ifdef KNIGHT_HAS_STREAMS
#include <iostream>

static int knight_stream_line;

static void knight_mark_stream(int line) {
    char text[32];
    knight_stream_line = line;
    std::cout.write(text, __builtin_snprintf(text, sizeof text, "\036%d,%d\037", line, knight_entries));
}

/* As a temporary object, it lives to the end of the whole statement. */
struct KnightMark {
    std::ostream &knight_stream;
    int outer_line = knight_stream_line;
    KnightMark(std::ostream &stream, int line) : knight_stream(stream) {
        if (stream.rdbuf() == std::cout.rdbuf()) knight_mark_stream(line);
    }
    ~KnightMark() { knight_mark_stream(outer_line); }
};

template <class Value> Value &&knight_operand(int line, Value &&value) {
    knight_mark_stream(line);
    return static_cast<Value &&>(value);
}

#define KNIGHT_STREAM(stream) KnightMark(stream, __LINE__).knight_stream
#define KNIGHT_OPERAND(...) knight_operand(__LINE__, (knight_mark_stream(0), __VA_ARGS__))
#endif
