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
///     run MESSAGES COMMAND...    run the linker or assembler, and add what it prints to the file MESSAGES
///     install FILE PATH          copy FILE to PATH
///     show OUTPUT MESSAGES       copy two files to the standard output and error, and end with status 0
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
    private final Path messages;
    private final List<List<String>> steps = new ArrayList<>();
    private int files;

    private Plan(Path directory, Path folder) {
        this.directory = directory;
        this.folder = folder;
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
            if (item instanceof CcRequest.Source source && !canRead(source, directory)) return List.of();
        }
        var plan = new Plan(directory, folder);
        Path output = folder.resolve("output");
        var printed = new ByteArrayOutputStream();
        InputStream in = InputStream.nullInputStream();
        in.close();
        try (OutputStream out = Files.newOutputStream(output)) {
            var streams = new Streams(in, out, new PrintStream(printed, true, StandardCharsets.UTF_8));
            if (CcCommand.run(request, streams, plan) != ExitStatus.DONE) return List.of();
        }
        Files.write(plan.messages, printed.toByteArray());
        plan.steps.add(List.of("show", output.toString(), plan.messages.toString()));
        return plan.steps;
    }

    /// Only C's front end can look for files in another process's directory. A pipe could not be read again by the
    /// client.
    private static boolean canRead(CcRequest.Source source, Path directory) {
        return source.language() == Language.C && Files.isRegularFile(directory.resolve(source.path()));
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

    @Override
    public Toolchain toolchain() {
        return Toolchain.deferring(command -> {
            var step = new ArrayList<>(List.of("run", messages.toString()));
            step.addAll(command);
            steps.add(step);
        });
    }
}
