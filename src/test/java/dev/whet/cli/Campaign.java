package dev.whet.cli;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.stream.Stream;

/// A long run of one kind of differential test, seed after seed. Its counts are saved after each, so that it can be
/// stopped at any time, and the files of a seed that fails are kept.
final class Campaign {
    /// As [Trial#compare].
    interface Batch {
        int compare(long seed, Path folder) throws Exception;
    }

    /// @param programs how many have agreed with the peer
    /// @param inARow how many have since the last failure
    /// @param failures how many seeds have failed
    record Progress(long nextSeed, long programs, long inARow, long failures) {}

    private final String name;
    private final Batch batch;
    private final Path folder;
    private final Path record;
    private Progress progress = new Progress(1, 0, 0, 0);

    Campaign(String name, Batch batch, Path folder) throws IOException {
        this.name = name;
        this.batch = batch;
        this.folder = Files.createDirectories(folder);
        this.record = folder.resolve(name + ".progress");
        if (Files.exists(record)) {
            long[] saved = Stream.of(Files.readString(record).strip().split(" "))
                    .mapToLong(Long::parseLong)
                    .toArray();
            progress = new Progress(saved[0], saved[1], saved[2], saved[3]);
        }
    }

    Progress progress() {
        return progress;
    }

    /// Makes `seed` the next, with the count of programs in a row back at zero.
    void restartAt(long seed) {
        progress = new Progress(seed, progress.programs(), 0, progress.failures());
    }

    /// Runs the next seed, and says whether it passed.
    boolean step() throws IOException {
        long seed = progress.nextSeed();
        Path scratch = Files.createDirectories(folderOf(seed));
        int programs;
        try {
            programs = batch.compare(seed, scratch);
        } catch (Exception | AssertionError failure) {
            try (var report = new PrintStream(scratch.resolve("failure.txt").toFile(), StandardCharsets.UTF_8)) {
                failure.printStackTrace(report);
            }
            save(new Progress(seed + 1, progress.programs(), 0, progress.failures() + 1));
            return false;
        }
        try (Stream<Path> files = Files.walk(scratch)) {
            for (Path file : files.toList().reversed()) Files.delete(file);
        }
        save(new Progress(seed + 1, progress.programs() + programs, progress.inARow() + programs, progress.failures()));
        return true;
    }

    Path folderOf(long seed) {
        return folder.resolve(name + "-" + seed);
    }

    private void save(Progress now) throws IOException {
        progress = now;
        String line = now.nextSeed() + " " + now.programs() + " " + now.inARow() + " " + now.failures() + "\n";
        Path draft = Files.writeString(folder.resolve(name + ".draft"), line);
        Files.move(draft, record, StandardCopyOption.ATOMIC_MOVE);
    }
}
