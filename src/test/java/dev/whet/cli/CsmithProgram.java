package dev.whet.cli;

import static dev.whet.cli.Commands.run;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.whet.cli.Commands.Result;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/// One of Csmith's programs, and what it prints when gcc builds it.
///
/// Finding these out is half the cost of a seed and does not depend on Whet, so they are kept for the run after a fix.
///
/// @param output one line, or nothing if the program does not end, as about one in eight does not
record CsmithProgram(String text, String output) {
    static final List<String> FLAGS = List.of("-w", "-I/usr/include/csmith");

    /// A program that ends at all nearly always does so in a few milliseconds.
    private static final String SECONDS = "0.3";

    /// @param scratch a folder for gcc's and Csmith's files
    /// @param store where programs are kept from run to run
    static CsmithProgram of(long seed, Path scratch, Path store) throws IOException, InterruptedException {
        Path kept = Files.createDirectories(store).resolve(seed + ".gz");
        if (Files.exists(kept)) return load(kept);
        CsmithProgram program = generate(seed, scratch);
        program.save(kept);
        return program;
    }

    boolean ends() {
        return !output.isEmpty();
    }

    private static CsmithProgram generate(long seed, Path scratch) throws IOException, InterruptedException {
        var csmith = new ProcessBuilder("csmith", "--seed", Long.toString(seed)).directory(scratch.toFile());
        String text = run(csmith, "").succeeded();
        Path program = scratch.resolve("by-gcc");
        run("gcc", FLAGS, "-o", program, Files.writeString(scratch.resolve("random.c"), text))
                .succeeded();
        Result peer = run("timeout", SECONDS, program);
        if (peer.status() != 0) return new CsmithProgram("", "");
        assertTrue(peer.out().startsWith("checksum = "), peer.out());
        return new CsmithProgram(text, peer.out());
    }

    private static CsmithProgram load(Path file) throws IOException {
        try (var in = new GZIPInputStream(Files.newInputStream(file))) {
            String whole = new String(in.readAllBytes(), StandardCharsets.UTF_8);
            int start = whole.indexOf('\n') + 1;
            return new CsmithProgram(whole.substring(start), whole.substring(0, start));
        }
    }

    private void save(Path file) throws IOException {
        Path draft = Files.createTempFile(file.getParent(), "draft", null);
        try (var out = new GZIPOutputStream(Files.newOutputStream(draft))) {
            out.write((output + text).getBytes(StandardCharsets.UTF_8));
        }
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }
}
