import java.nio.file.*;
import java.util.*;
import javax.tools.*;

/**
 * Compiles the files that are listed in its argument, and leaves out those with an error. javac
 * itself writes no class at all after an error, and is slow to start a second time.
 */
public class Build {
    static final int MAX_TRIES = 5;
    static final List<String> OPTIONS = List.of(
        "-proc:none", "-nowarn", "-Xmaxerrs", "9999", "-XDshould-stop.ifError=FLOW",
        "-XDstringConcat=inline");

    public static void main(String[] words) throws Exception {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        var files = compiler.getStandardFileManager(null, null, null);
        List<JavaFileObject> sources = new ArrayList<>();
        files.getJavaFileObjectsFromStrings(Files.readAllLines(Paths.get(words[0]))).forEach(sources::add);
        for (int tries = 0; tries < MAX_TRIES; tries++) {
            var messages = new DiagnosticCollector<JavaFileObject>();
            if (compiler.getTask(null, files, messages, OPTIONS, null, sources).call()) return;
            for (var message : messages.getDiagnostics())
                if (message.getKind() == Diagnostic.Kind.ERROR) sources.remove(message.getSource());
        }
        System.exit(1);
    }
}
