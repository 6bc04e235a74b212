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
import java.util.List;

/// The server's answer to a client. The server only reads and compiles, into a folder of its own. All that depends on
/// a process's environment, umask or streams is left to the client, as a list of steps:
///
///     run OUTPUT MESSAGES COMMAND...    run the linker or assembler, and add what it prints to those two files
///     install FILE PATH                 copy FILE to PATH
///     show OUTPUT MESSAGES              copy two files to the standard output and error, and end with status 0
///
/// There is no plan for a command that fails or that the server might misunderstand: the client compiles in-process.
final class Plan implements Host {
    private static final Path NOWHERE = Path.of("/dev/null");

    /// Long options that depend on nothing but their own text. Others may, for instance, load the user's code.
    private static final List<String> PLAIN_LONG_OPTIONS =
            List.of("--param", "--remarks", "--stats", "--std=", "--threads=", "--version");

    /// Beginnings of the words that name more files than sources, headers and outputs.
    private static final List<String> NAMING_FILES = List.of("@", "-fprofile", "-fplugin");

    /// Parts of the paths that mean something else in each process.
    private static final List<String> PER_PROCESS = List.of("dev/fd", "dev/std", "dev/tty", "proc/self", "proc/thread");

    private final Path directory;
    private final Path folder;
    private final Path output;
    private final Path messages;
    private final List<List<String>> steps = new ArrayList<>();
    private int files;

    private Plan(Path directory, Path folder) {
        this.directory = directory;
        this.folder = folder;
        this.output = folder.resolve("output");
        this.messages = folder.resolve("messages");
    }

    /// Compiles, and returns the steps that are left, or none if the client is to compile in-process.
    ///
    /// @param folder an empty folder, which must last until the client has finished
    static List<List<String>> make(Path directory, List<String> arguments, Path folder) throws IOException {
        for (String word : arguments) {
            if (!meansTheSameAnywhere(word)) return List.of();
        }
        CcRequest request = CcParser.parse(arguments);
        for (CcRequest.Item item : request.items) {
            if (!canRead(item, directory)) return List.of();
        }
        var plan = new Plan(directory, folder);
        var printed = new ByteArrayOutputStream();
        InputStream in = InputStream.nullInputStream();
        in.close();
        try (OutputStream out = Files.newOutputStream(plan.output)) {
            var streams = new Streams(in, out, new PrintStream(printed, true, StandardCharsets.UTF_8));
            if (CcCommand.run(request, streams, plan) != ExitStatus.DONE) return List.of();
        }
        Files.write(plan.messages, printed.toByteArray());
        plan.steps.add(List.of("show", plan.output.toString(), plan.messages.toString()));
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
        return directory;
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
        if (Output.isWrittenThrough(directory.resolve(path))) throw new IOException("it is not a plain file");
        steps.add(List.of("install", made.toString(), path.toString()));
    }

    /// If the tool fails, the client tries again in-process, and that removes the file.
    @Override
    public void writeInPlace(Path path, Output.Tool tool) throws IOException {
        tool.writeTo(path);
    }

    @Override
    public Toolchain toolchain() {
        return Toolchain.deferring(command -> {
            var step = new ArrayList<>(List.of("run", output.toString(), messages.toString()));
            step.addAll(command);
            steps.add(step);
        });
    }
}
