package dev.whet.cli;

import dev.whet.pipeline.Plugin;
import dev.whet.pipeline.PluginJar;
import dev.whet.pipeline.UsageException;
import dev.whet.source.CompileException;
import dev.whet.source.Sources;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.net.URISyntaxException;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/// `whet plugin`.
@Command(
        name = "plugin",
        description = "Compile Java sources against Whet, into a jar for --plugin.",
        footer = {"", "Example:", "  whet plugin examples/extending/Peephole.java -o peephole.jar"})
final class PluginCommand implements Callable<Integer> {
    private static final String CLASS_FILE = ".class";

    private final Streams streams;

    @Parameters(
            paramLabel = "FILE.java",
            description = "Each public class that implements Plugin is listed in the jar.")
    private final List<Path> sources = new ArrayList<>();

    @Option(
            names = "-o",
            paramLabel = "JAR",
            description = "Write this jar; by default, the first file's name with .jar.")
    private @Nullable Path outputPath;

    @Option(names = "--class-path", description = "Only print the class path that another build tool or an IDE needs.")
    private boolean printsClassPath;

    PluginCommand(Streams streams) {
        this.streams = streams;
    }

    @Override
    public Integer call() throws IOException, URISyntaxException, ClassNotFoundException {
        if (printsClassPath) {
            streams.print(classPath() + "\n");
            return ExitStatus.DONE;
        }
        if (sources.isEmpty()) throw new UsageException("no input files");
        var output =
                new Output(outputPath == null ? Path.of(Inputs.withExtension(sources.getFirst(), ".jar")) : outputPath);
        output.checkIsNoneOf(sources);
        Path classes = Files.createTempDirectory("whet-plugin");
        try (var scratch = new Scratch()) {
            compile(classes);
            output.write(pack(classes), streams, scratch);
        } finally {
            for (Path path : contentsOf(classes).reversed()) Files.delete(path);
        }
        return ExitStatus.DONE;
    }

    private static String classPath() throws URISyntaxException {
        var path = new StringJoiner(java.io.File.pathSeparator);
        for (Class<?> member : List.of(Plugin.class, Nullable.class)) {
            path.add(Path.of(member.getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toURI())
                    .toString());
        }
        return path.toString();
    }

    private void compile(Path classes) throws URISyntaxException {
        ToolProvider javac =
                ToolProvider.findFirst("javac").orElseThrow(() -> new UsageException("this Java has no compiler"));
        List<String> arguments =
                new ArrayList<>(List.of("-g", "-proc:none", "-cp", classPath(), "-d", classes.toString()));
        for (Path source : sources) {
            if (!source.toString().endsWith(".java")) throw new UsageException("'" + source + "' is not a .java file");
            // A relative name could look like an option.
            arguments.add(source.toAbsolutePath().toString());
        }
        if (javac.run(streams.err(), streams.err(), arguments.toArray(new String[0])) != 0) {
            throw CompileException.alreadyReported();
        }
    }

    private static byte[] pack(Path classes) throws IOException, ClassNotFoundException {
        var bytes = new ByteArrayOutputStream();
        var plugins = new StringBuilder();
        try (var jar = new JarOutputStream(bytes);
                URLClassLoader loader = PluginJar.loaderOf(classes)) {
            for (Path file : contentsOf(classes)) {
                String entry = classes.relativize(file).toString().replace(java.io.File.separatorChar, '/');
                if (!entry.endsWith(CLASS_FILE)) continue;
                add(jar, entry, Files.readAllBytes(file));
                String name =
                        entry.substring(0, entry.length() - CLASS_FILE.length()).replace('/', '.');
                if (isPlugin(loader.loadClass(name))) plugins.append(name).append('\n');
            }
            if (plugins.isEmpty()) {
                throw new CompileException(Sources.NONE, "no public class implements " + Plugin.class.getName());
            }
            add(
                    jar,
                    "META-INF/services/" + Plugin.class.getName(),
                    plugins.toString().getBytes(StandardCharsets.UTF_8));
        }
        return bytes.toByteArray();
    }

    private static boolean isPlugin(Class<?> type) {
        int modifiers = type.getModifiers();
        return Plugin.class.isAssignableFrom(type) && Modifier.isPublic(modifiers) && !Modifier.isAbstract(modifiers);
    }

    private static void add(JarOutputStream jar, String name, byte[] contents) throws IOException {
        jar.putNextEntry(new JarEntry(name));
        jar.write(contents);
    }

    /// A folder and all that is in it, each folder before its contents.
    private static List<Path> contentsOf(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.sorted().toList();
        }
    }
}
