// What watches.py puts around the values of a C++ program. log.py describes the entries of the log.
// It includes few headers, since their names could clash with the user's.
#include <stdio.h>

#include <type_traits>
#include <utility>

namespace knight {

const int MAX_TEXT = 1200, MAX_INDEXES = 64, INDEX_TEXT = 24;

struct Text {
    char bytes[MAX_TEXT + 8] = "";
    int size = 0;
    bool is_full() const { return size >= MAX_TEXT; }
    void add(char c) {
        if (is_full()) return;
        bytes[size++] = c;
        __builtin_strcpy(bytes + size, is_full() ? "..." : "");
    }
    void add(const char *text) {
        while (*text) add(*text++);
    }
    void add_escaped(char c) {
        char text[8] = {c};
        if (c == '\n' || c == '\\') __builtin_strcpy(text, c == '\n' ? "\\n" : "\\\\");
        else if ((unsigned char)c < ' ') snprintf(text, sizeof text, "\\x%02x", c);
        add(text);
    }
};

template <class T> using Begin = decltype(std::declval<const T &>().begin());
template <class T> using CString = decltype(std::declval<const T &>().c_str());
template <class T> using TupleSize = decltype(std::tuple_size<T>::value);
template <class T> using Adapted = typename T::container_type;
template <class T> using Mapped = typename T::mapped_type;
template <class T> using Key = typename T::key_type;
template <class T> using Flip = decltype(bool(std::declval<T &>()), std::declval<T &>().flip());
template <class T> using Bits = decltype(std::declval<T &>().flip());
template <class T> using Fails = decltype(std::declval<T &>().fail());
template <class T> using String = decltype(std::declval<T &>().str());
template <class T> using Fields = decltype(&T::knight_fields);

template <template <class> class Trait, class T, class = void> constexpr bool has = false;
template <template <class> class Trait, class T>
constexpr bool has<Trait, T, std::void_t<Trait<T>>> = true;

template <class T> void show(Text &text, const T &value);

// Inside another value, one that cannot be shown still needs a place.
template <class T> void show_part(Text &text, const char *before, const T &value) {
    text.add(before);
    int size = text.size;
    show(text, value);
    if (text.size == size) text.add('?');
}

template <class T> void show_items(Text &text, const T &items) {
    const char *gap = "";
    text.add(has<Key, T> ? '{' : '[');
    for (const auto &item : items) {
        if (text.is_full()) return;
        if constexpr (has<Mapped, T>) {
            show_part(text, gap, item.first);
            show_part(text, ": ", item.second);
        } else if constexpr (has<Bits, T>) {
            show_part(text, gap, bool(item));
        } else {
            show_part(text, gap, item);
        }
        gap = ", ";
    }
    text.add(has<Key, T> ? '}' : ']');
}

inline void show_string(Text &text, const char *start, size_t size) {
    text.add('"');
    for (size_t at = 0; at < size && !text.is_full(); at++) text.add_escaped(start[at]);
    text.add('"');
}

// It takes the fewest digits that give the very number back, so 1998.9999999999998 is not 1999.
template <class T> void show_fraction(char (&number)[48], T value) {
    for (int digits = sizeof(T) > 4 ? 15 : 6; digits <= 21; digits++) {
        long double read = 0;
        snprintf(number, sizeof number, "%.*Lg", digits, (long double)value);
        if (sscanf(number, "%Lg", &read) == 1 && (T)read == value) return;
    }
}

template <class T, size_t... At> void show_tuple(Text &text, const T &value, std::index_sequence<At...>) {
    using std::get;
    (show_part(text, At ? ", " : "(", get<At>(value)), ...);
    text.add(')');
}

// A stack or a queue keeps its items in a protected member.
template <class T> struct Opened : T {
    static const typename T::container_type &items(const T &adapter) { return adapter.*&Opened::c; }
};

template <class T> void show(Text &text, const T &value) {
    char number[48] = "";
    if constexpr (std::is_same_v<T, bool> || has<Flip, T>) {
        text.add(bool(value) ? "true" : "false");
    } else if constexpr (std::is_same_v<T, char>) {
        text.add('\'');
        text.add_escaped(value);
        text.add('\'');
    } else if constexpr (std::is_floating_point_v<T>) {
        show_fraction(number, value);
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
        if constexpr (sizeof(T) <= sizeof(long long))
            snprintf(number, sizeof number, std::is_unsigned_v<T> ? "%llu" : "%lld", (long long)value);
    } else if constexpr (std::is_array_v<T>) {
        if constexpr (std::is_same_v<std::remove_extent_t<T>, char>) {
            size_t size = 0;
            while (size < sizeof value && value[size]) size++;
            show_string(text, value, size);
        } else if constexpr (std::extent_v<T> > 0) {
            show_items(text, value);
        }
    } else if constexpr (std::is_pointer_v<T> || std::is_null_pointer_v<T>) {
        // Another pointer may lead nowhere, and an address would tell the reader nothing.
        if (!value) text.add("null");
    } else if constexpr (has<Fields, T>) {
        value.knight_fields(text);
    } else if constexpr (has<CString, T>) {
        if constexpr (std::is_same_v<CString<T>, const char *>) show_string(text, value.c_str(), value.size());
    } else if constexpr (has<Adapted, T> && !has<Begin, T>) {
        show_items(text, Opened<T>::items(value));
    } else if constexpr (has<Begin, T>) {
        show_items(text, value);
    } else if constexpr (has<TupleSize, T>) {
        show_tuple(text, value, std::make_index_sequence<std::tuple_size<T>::value>());
    }
    text.add(number);
}

// The judge makes the file only for the run whose steps it wants.
static FILE *log = fopen("steps.log", "r+");
static int depth, index_count;
static long bytes_shown;
static bool has_read, is_paused;
static char indexes[MAX_INDEXES][INDEX_TEXT];

inline long input_offset() {
    long offset = ftell(stdin);
#ifdef KNIGHT_OWN_BUFFER
    long own = std::cin.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in);
    if (own >= 0 && own < offset) offset = own;
#endif
    return offset;
}

inline void write_entry(const char *kind, int line, int place, const char *name, const char *old, const char *now) {
    if (!log) return;
    fprintf(log, "%s\t%d\t%d\t%d\t%ld\t%s\t%s\t%s\n", kind, line, place, depth, input_offset(), name, old, now);
    fflush(log);
    knight_entries++;
}

// The steps before the first read have a small limit of their own.
inline bool is_logging() {
    if (log && !has_read && input_offset() > 0) has_read = true, is_paused = false, bytes_shown = 0;
    if (!log || is_paused) return false;
    if (!has_read && (knight_entries >= KNIGHT_MAX_EARLY_STEPS || bytes_shown >= KNIGHT_MAX_BYTES)) {
        write_entry("gap", 0, 0, "", "", "");
        is_paused = true;
    } else if (knight_entries >= KNIGHT_MAX_STEPS || bytes_shown >= KNIGHT_MAX_BYTES) {
        write_entry("end", 0, 0, "", "", "");
        log = nullptr;
    }
    return log && !is_paused;
}

// It is a copy on the heap, since a Text in each frame would soon fill the stack.
template <class T> char *any_text_of(const T &value) {
    static Text text;
    text.size = text.bytes[0] = 0;
    show(text, value);
    bytes_shown += text.size;
    return __builtin_strdup(text.bytes);
}

template <class T> char *text_of(const T &value) { return is_logging() ? any_text_of(value) : nullptr; }

// Each @ in the name stands for one of the last indexes that were noted.
inline char *name_with_indexes(const char *name) {
    if (!log) return nullptr;
    static Text text;
    text.size = text.bytes[0] = 0;
    for (const char *at = name; *at; at++) index_count -= *at == '@';
    int next = index_count;
    for (const char *at = name; *at; at++) {
        if (*at == '@') text.add(indexes[next++ % MAX_INDEXES]);
        else text.add(*at);
    }
    return __builtin_strdup(text.bytes);
}

// As a temporary object, it logs the value at the end of the whole statement.
template <class T> struct Watch {
    T &knight_value;
    int line, place;
    bool only_if_changed;
    char *name, *old;
    ~Watch() {
        char *now = text_of(knight_value);
        // A change may lie past the end of a text that is cut.
        bool is_same = now && old && !__builtin_strcmp(old, now) && __builtin_strlen(now) < MAX_TEXT;
        if (now && !(only_if_changed && is_same)) write_entry("set", line, place, name, old ? old : "", now);
        __builtin_free(name), __builtin_free(old), __builtin_free(now);
    }
};

inline void failed_read(int line, bool has_ended, const char *string) {
    if (is_logging()) write_entry("fail", line, 0, *string ? "string" : "", has_ended ? "ended" : "", string);
}

// These two are temporary objects too, made first so that they log after the values that were read.
template <class Stream> struct StreamRead {
    Stream &knight_stream;
    int line;
    ~StreamRead() {
        if constexpr (has<Fails, Stream>) {
            if (!knight_stream.fail()) return;
            if constexpr (has<String, Stream>) {
                char *text = any_text_of(knight_stream.str());
                failed_read(line, knight_stream.eof(), text);
                __builtin_free(text);
            }
#ifdef KNIGHT_HAS_STREAMS
            else if (knight_stream.rdbuf() == std::cin.rdbuf()) failed_read(line, knight_stream.eof(), "");
#endif
        }
    }
};

struct CallRead {
    int line, wanted;
    bool has_failed = false;
    int knight_result(int count) { return has_failed = count < wanted, count; }
    char *knight_result(char *text) { return has_failed = !text, text; }
    ~CallRead() {
        if (has_failed) failed_read(line, feof(stdin), "");
    }
};

}  // namespace knight

template <class Stream> knight::StreamRead<Stream> knight_read(int line, Stream &stream) { return {stream, line}; }

template <class T> T &&knight_index(T &&index) {
    if (char *text = knight::log ? knight::any_text_of(index) : nullptr) {
        char *kept = knight::indexes[knight::index_count++ % knight::MAX_INDEXES];
        snprintf(kept, knight::INDEX_TEXT, "%s", *text && __builtin_strlen(text) < knight::INDEX_TEXT ? text : "?");
        __builtin_free(text);
    }
    return static_cast<T &&>(index);
}

template <class T>
knight::Watch<std::remove_reference_t<T>> knight_watch(int line, int place, bool only_if_changed, const char *name, T &&value) {
    return {value, line, place, only_if_changed, knight::name_with_indexes(name), knight::text_of(value)};
}

template <class T> void knight_log(const char *kind, int line, int place, const char *name, const T &value) {
    char *text = knight::text_of(value);
    // That a call returns is a step, even if its value cannot be shown.
    if (text && (*text || !*name)) knight::write_entry(kind, line, place, name, "", text);
    __builtin_free(text);
}

// An array whose size is a variable fits no template.
inline void knight_log(const char *, int, int, const char *, ...) {}

template <class T> void knight_field(knight::Text &text, const char *before, const T &value) {
    knight::show_part(text, before, value);
}

struct KnightCall {
    KnightCall() { knight::depth++; }
    ~KnightCall() { knight::depth--; }
};

// A function whose result has the type of what it returns, such as a lambda, names this type.
struct KnightAsItIs {};
struct KnightUnknown {};

// It logs the value that the caller gets, or no value if that takes more than a cast of a number.
template <class Result, class T> void knight_returns(int line, const T &value) {
    using Plain = std::decay_t<Result>;
    constexpr bool is_a_number = std::is_arithmetic_v<T> || knight::has<knight::Flip, T>;
    if constexpr (std::is_same_v<Plain, KnightAsItIs> || std::is_same_v<Plain, T>)
        knight_log("return", line, 0, "", value);
    else if constexpr (std::is_arithmetic_v<Plain> && is_a_number)
        knight_log("return", line, 0, "", Plain(value));
    else if constexpr (knight::has<knight::CString, Plain> && std::is_array_v<T>)
        knight_log("return", line, 0, "", value);
    else
        knight_log("return", line, 0, "", KnightUnknown());
}

// `return KnightReturn<Result>{line}, (value)` also works where there is no value.
template <class Result> struct KnightReturn {
    int line;
    template <class T> T &&operator,(T &&value) const {
        knight_returns<Result>(line, value);
        return static_cast<T &&>(value);
    }
};
