import java.io.*;
import java.net.*;
import java.nio.file.*;
import java.util.*;

/** Runs copies of a Java program in one JVM. harness/edits/batch.py describes what it reads and prints. */
public class Runner {
    static final PrintStream REPORT = System.out;

    /** Ends a copy at its first wrong byte. */
    static class Comparison extends OutputStream {
        byte[] expected;
        volatile int matched;
        volatile boolean failed;

        public void write(int value) {
            failed = failed || matched == expected.length || expected[matched++] != (byte) value;
            if (failed) throw new Error();
        }
    }

    static long processorMillis() {
        return ProcessHandle.current().info().totalCpuDuration().get().toMillis();
    }

    static boolean passes(String name, String[] test) throws Exception {
        Comparison output = new Comparison();
        output.expected = Files.readAllBytes(Paths.get(test[1]));
        System.setIn(new ByteArrayInputStream(Files.readAllBytes(Paths.get(test[0]))));
        System.setOut(new PrintStream(output));
        // A new loader gives the copy fresh static fields.
        ClassLoader loader = new URLClassLoader(new URL[] {new File("").toURI().toURL()}, null);
        ThreadGroup threads = new ThreadGroup("copy");
        Thread main = new Thread(threads, () -> {
            try {
                var method = loader.loadClass(name).getMethod("main", String[].class);
                method.setAccessible(true);
                method.invoke(null, (Object) new String[0]);
            } catch (Throwable error) {
                output.failed = true;
            }
        });
        double millis = 1000 * Double.parseDouble(test[2]), limit = processorMillis() + millis;
        double wallLimit = System.currentTimeMillis() + 5000 + 10 * millis; // for a copy that sleeps
        main.start();
        for (main.join(20); threads.activeCount() > 0; Thread.sleep(2))
            if (processorMillis() > limit || System.currentTimeMillis() > wallLimit)
                Runtime.getRuntime().halt(1); // a thread cannot be stopped
        return !output.failed && output.matched == output.expected.length;
    }

    public static void main(String[] copies) throws Exception {
        System.setErr(new PrintStream(OutputStream.nullOutputStream()));
        new Scanner("1").nextInt(); // so that no copy is charged for loading it
        String mainClass = Files.readString(Paths.get("main.txt"));
        List<String> cases = Files.readAllLines(Paths.get("cases.txt"));
        for (String copy : copies) {
            int passed = 0;
            while (passed < cases.size() && passes("copy" + copy + "." + mainClass, cases.get(passed).split(" ")))
                REPORT.println("copy " + copy + " passed " + ++passed);
            REPORT.println("copy " + copy + " passed " + passed + " done");
        }
    }
}
