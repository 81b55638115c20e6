
/** What marks.py puts around the output statements of Java. */
class KnightMark {
    static Object mark(Object stream, int line) {
        if (stream instanceof java.io.Flushable && stream instanceof Appendable) {
            try {
                ((Appendable) stream).append("\036" + line + "\037");
            } catch (java.io.IOException error) {
                // The statement itself will meet the same error.
            }
        }
        return stream;
    }

    // Each marks the line again once an argument is worked out, and keeps that argument's type.
    static <T> T after(Object stream, int line, T value) { mark(stream, line); return value; }
    static boolean after(Object stream, int line, boolean value) { mark(stream, line); return value; }
    static char after(Object stream, int line, char value) { mark(stream, line); return value; }
    static int after(Object stream, int line, int value) { mark(stream, line); return value; }
    static long after(Object stream, int line, long value) { mark(stream, line); return value; }
    static float after(Object stream, int line, float value) { mark(stream, line); return value; }
    static double after(Object stream, int line, double value) { mark(stream, line); return value; }

    interface Printer {
        void print(Object item);
    }

    static Printer printer(int line, String ending) {
        return item -> System.out.print("\036" + line + "\037" + item + ending + "\0360\037");
    }
}
