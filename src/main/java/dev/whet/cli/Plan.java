package dev.whet.cli;

import dev.whet.link.Toolchain;
import dev.whet.pipeline.Language;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// The server's answer to a client. The server only reads and compiles, into a folder of its own. All that depends on
/// a process's environment, umask or streams is left to the client, as a list of steps:
///
///     print OUTPUT MESSAGES      add two files to what will be printed, if all the steps succeed
///     run ARGUMENT...            run the system's `cc`, to assemble or to answer a question
///     run-into PATH ARGUMENT...  the same, to link; PATH is removed unless that succeeds
///     install FILE PATH          copy FILE to PATH
///
/// There is no plan for a command that fails or that the server might misunderstand: the client compiles in-process.
final class Plan implements Host {
    static final String PRINT = "print";
    static final String RUN = "run";
    static final String RUN_INTO = "run-into";
    static final String INSTALL = "install";

    private static final Path NOWHERE = Path.of("/dev/null");

    /// Long options that depend on nothing but their own text. Others may, for instance, load the user's code.
    private static final List<String> PLAIN_LONG_OPTIONS =
            List.of("--param", "--remarks", "--stats", "--std=", "--threads=", "--version");

    /// Beginnings of the words that name more files than sources, headers and outputs.
    private static final List<String> NAMING_FILES = List.of("@", "-fprofile", "-fplugin");

    /// Parts of the paths that mean something else in each process.
    private static final List<String> PER_PROCESS = List.of("dev/fd", "dev/std", "dev/tty", "proc/self", "proc/thread");

    private final Request client;
    private final Path folder;
    private final List<List<String>> steps = new ArrayList<>();
    private List<String> nextRun = List.of(RUN);
    private int files;

    /// What a client sends.
    record Request(Path directory, Map<String, String> environment, List<String> arguments) {
        static Request of(List<List<String>> message) {
            List<String> variables = message.get(1);
            Map<String, String> environment = new HashMap<>();
            for (int i = 0; i < variables.size(); i += 2) {
                environment.put(variables.get(i), variables.get(i + 1));
            }
            return new Request(Path.of(message.getFirst().getFirst()), environment, message.getLast());
        }
    }

    private Plan(Request client, Path folder) {
        this.client = client;
        this.folder = folder;
    }

    /// Compiles, and returns the steps that are left, or none if the client is to compile in-process.
    ///
    /// @param folder an empty folder, which must last until the client has finished
    static List<List<String>> make(Request client, Path folder) throws IOException {
        Path directory = client.directory();
        if (!Files.isDirectory(directory)) return List.of();
        for (String word : client.arguments()) {
            if (!meansTheSameAnywhere(word)) return List.of();
        }
        CcRequest request = CcParser.parse(client.arguments(), client.environment());
        if (request.makeRule.appends) return List.of();
        for (CcRequest.Item item : request.items) {
            if (!canRead(item, directory)) return List.of();
        }
        var plan = new Plan(client, folder);
        Path output = folder.resolve("output");
        var printed = new ByteArrayOutputStream();
        InputStream in = InputStream.nullInputStream();
        in.close();
        try (OutputStream out = Files.newOutputStream(output)) {
            var streams = new Streams(in, out, new PrintStream(printed, true, StandardCharsets.UTF_8));
            if (CcCommand.run(request, streams, plan) != ExitStatus.DONE) return List.of();
        }
        Path messages = Files.write(folder.resolve("messages"), printed.toByteArray());
        plan.steps.addFirst(List.of(PRINT, output.toString(), messages.toString()));
        return plan.steps;
    }

    /// Only C's front end can look for files in another process's directory. A pipe could not be read again by the
    /// client.
    private static boolean canRead(CcRequest.Item item, Path directory) {
        return switch (item) {
            case CcRequest.Source(Path path, Language language) ->
                (language == Language.C || language == Language.PREPROCESSED_C)
                        && Files.isRegularFile(directory.resolve(path));
            case CcRequest.Header header -> Files.isRegularFile(directory.resolve(header.path()));
            case CcRequest.Assembly assembly -> Files.isRegularFile(directory.resolve(assembly.path()));
            case CcRequest.LinkerFile _, CcRequest.LinkerOption _ -> true;
        };
    }

    private static boolean meansTheSameAnywhere(String word) {
        if (word.startsWith("--")) return PLAIN_LONG_OPTIONS.stream().anyMatch(word::startsWith);
        return NAMING_FILES.stream().noneMatch(word::startsWith)
                && PER_PROCESS.stream().noneMatch(word::contains);
    }

    @Override
    public Path directory() {
        return client.directory();
    }

    @Override
    public Map<String, String> environment() {
        return client.environment();
    }

    /// The file is not created, so that reading a tool's result before the tool has run cannot seem to work.
    @Override
    public Path file(String name) {
        return folder.resolve(++files + "-" + name);
    }

    @Override
    public void writeFile(Path path, Output.Tool tool) throws IOException {
        Path made = file("result");
        tool.writeTo(made);
        if (path.equals(NOWHERE)) return;
        if (Output.isWrittenThrough(directory().resolve(path))) throw new IOException("it is not a plain file");
        steps.add(List.of(INSTALL, made.toString(), path.toString()));
    }

    @Override
    public void writeInPlace(Path path, Output.Tool tool) throws IOException {
        nextRun = List.of(RUN_INTO, path.toString());
        tool.writeTo(path);
        nextRun = List.of(RUN);
    }

    @Override
    public Toolchain toolchain() {
        return Toolchain.deferring(command -> {
            var step = new ArrayList<>(nextRun);
            step.addAll(command);
            steps.add(step);
        });
    }
}
