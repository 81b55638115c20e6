import java.io.*;
import java.net.*;
import java.nio.file.*;
import java.util.*;
import java.util.function.IntConsumer;

/** Runs mutants of a Java program in one JVM. batch.py describes what it reads and prints. */
public class Runner {
    static final PrintStream REPORT = System.out;
    static final Properties PROPERTIES = System.getProperties();
    static final Locale LOCALE = Locale.getDefault();

    /** One run of a mutant. It is also the mutant's standard output and its System.exit. */
    static class Run extends OutputStream implements IntConsumer, Runnable {
        Path folder;
        String mainClass;
        byte[] expected;
        volatile int matched;
        volatile boolean differs, failed, exited;
        long millis;

        public void write(int value) {
            if (value == '\r' || exited) return;
            differs = differs || matched == expected.length || expected[matched++] != (byte) value;
            if (differs) throw new Error(); // Nothing more can be learnt from this run.
        }

        public void accept(int exitCode) {
            failed = exitCode != 0;
            exited = true;
            throw new Error();
        }

        public void run() {
            // A new loader gives the mutant fresh static fields.
            try {
                var loader = new URLClassLoader(new URL[] {folder.toUri().toURL()}, null);
                var main = loader.loadClass(mainClass).getMethod("main", String[].class);
                main.setAccessible(true);
                main.invoke(null, (Object) new String[0]);
            } catch (Throwable error) {
                if (!exited) failed = true;
            }
        }

        boolean isSame() {
            return !differs && matched == expected.length;
        }
    }

    static final ThreadGroup THREADS = new ThreadGroup("mutant");

    static long processorMillis() {
        return ProcessHandle.current().info().totalCpuDuration().get().toMillis();
    }

    static Run run(Path folder, String mainClass, int test, double seconds) throws Exception {
        Run run = new Run();
        run.folder = folder;
        run.mainClass = mainClass;
        run.expected = Files.readAllBytes(folder.resolve(test + ".out"));
        System.setIn(new ByteArrayInputStream(Files.readAllBytes(folder.resolve(test + ".in"))));
        System.setOut(new PrintStream(run));
        System.setProperties((Properties) PROPERTIES.clone());
        System.getProperties().put("exit", run);
        Locale.setDefault(LOCALE);
        long started = processorMillis();
        double wallLimit = System.currentTimeMillis() + 5000 + 10000 * seconds;
        Thread main = new Thread(THREADS, run);
        main.start();
        main.join(20);
        while (THREADS.activeCount() > 0 && !run.failed) {
            boolean sleeps = System.currentTimeMillis() > wallLimit;
            if (sleeps || processorMillis() - started > 1000 * seconds) run.failed = true;
            Thread.sleep(2);
        }
        main.join(20);
        run.millis = processorMillis() - started;
        return run;
    }

    public static void main(String[] words) throws Exception {
        System.setErr(new PrintStream(OutputStream.nullOutputStream()));
        new Scanner("1").nextInt(); // No mutant is then charged for loading it.
        Path folder = Paths.get(words[0]);
        String mainClass = Files.readString(folder.resolve("main.txt"));
        List<String> limits = Files.readAllLines(folder.resolve("seconds.txt"));
        int files = new File(".").list().length;
        for (int job = 1; job < words.length; job++) {
            String[] parts = words[job].split(":");
            int first = Integer.parseInt(parts[1]), end = Integer.parseInt(parts[2]), test = first;
            Run last;
            do {
                double seconds = Double.parseDouble(limits.get(test));
                last = run(folder, "mutant" + parts[0] + "." + mainClass, test, seconds);
            } while (last.isSame() && !last.failed && ++test < end);
            int same = last.isSame() ? 1 : 0, normal = last.failed ? 0 : 1;
            REPORT.println("job " + (test - first) + " " + same + " " + normal + " " + last.millis / 1e3);
            // A thread cannot be stopped.
            if (THREADS.activeCount() > 0 || new File(".").list().length != files) break;
        }
        Runtime.getRuntime().halt(0);
    }
}
