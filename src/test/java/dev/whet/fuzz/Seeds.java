package dev.whet.fuzz;

import dev.whet.ir.text.IrPrinter;
import dev.whet.pipeline.Language;
import dev.whet.pipeline.Options;
import dev.whet.pipeline.Whet;
import dev.whet.source.CompileException;
import dev.whet.source.SourceFile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// The fuzzer's first inputs, which are the project's own files.
final class Seeds {
    /// In bytes. Short inputs run faster, and a change to one is likelier to matter.
    static final int LONGEST = 2048;

    private static final List<String> FOLDERS =
            List.of("src/test/resources", "src/main/resources", "examples", "bench");

    private Seeds() {}

    static List<byte[]> of(Subject subject) throws IOException {
        List<byte[]> seeds = new ArrayList<>();
        for (Path file : filesEndingIn(subject.extension)) {
            String text = Files.readString(file, StandardCharsets.ISO_8859_1);
            for (String piece : pieces(subject, text)) seeds.add(piece.getBytes(StandardCharsets.ISO_8859_1));
        }
        if (subject == Subject.WIR) {
            for (byte[] program : of(Subject.C)) addTranslation(program, seeds);
        }
        return seeds;
    }

    static void save(List<byte[]> seeds, Path folder) throws IOException {
        Files.createDirectories(folder);
        for (int i = 0; i < seeds.size(); i++) Files.write(folder.resolve(Integer.toString(i)), seeds.get(i));
    }

    static List<byte[]> load(Path folder) throws IOException {
        List<byte[]> seeds = new ArrayList<>();
        for (int i = 0; Files.exists(folder.resolve(Integer.toString(i))); i++) {
            seeds.add(Files.readAllBytes(folder.resolve(Integer.toString(i))));
        }
        return seeds;
    }

    private static List<Path> filesEndingIn(String extension) throws IOException {
        List<Path> found = new ArrayList<>();
        for (String folder : FOLDERS) {
            try (Stream<Path> files = Files.walk(Path.of(folder))) {
                files.filter(file -> file.toString().endsWith(extension))
                        .sorted()
                        .forEach(found::add);
            }
        }
        return found;
    }

    /// A long file is cut at the blank lines between its definitions.
    private static List<String> pieces(Subject subject, String whole) {
        boolean isC = subject.extension.equals(Subject.C.extension);
        String text = isC ? whole.replaceAll("(?m)^#include <.*\n|//.*", "") : whole;
        if (text.length() <= LONGEST || !(isC || subject == Subject.RULES)) return List.of(text);
        String heading = isC ? "" : text.substring(0, text.indexOf('\n') + 1);
        return Stream.of(text.split("\n\n+(?=\\S)"))
                .map(piece -> heading + piece + "\n")
                .filter(piece -> piece.length() <= LONGEST)
                .toList();
    }

    private static void addTranslation(byte[] program, List<byte[]> seeds) {
        var whet = new Whet(new Options().passes(List.of("ssa")), _ -> {});
        try {
            String text = IrPrinter.print(
                    whet.open(new SourceFile("seed.c", program), Language.C).optimized());
            if (text.length() <= LONGEST) seeds.add(text.getBytes(StandardCharsets.UTF_8));
        } catch (CompileException _) {
            // Not every piece of a C file stands alone.
        }
    }
}
