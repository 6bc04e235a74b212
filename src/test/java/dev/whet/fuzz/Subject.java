package dev.whet.fuzz;

import dev.whet.opt.profile.Checksums;
import dev.whet.pipeline.Language;
import dev.whet.pipeline.Level;
import dev.whet.pipeline.Options;
import dev.whet.pipeline.UsageException;
import dev.whet.pipeline.Whet;
import dev.whet.source.CompileException;
import dev.whet.source.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// One of Whet's readers, as the fuzzer sees it. Whatever the bytes, it must accept them or explain why not, and what
/// it accepts must compile to assembly with the verifier on.
enum Subject {
    C(".c", "lang.c"),
    PREPROCESSOR(".c", "lang.c.lex", "lang.c.preprocess"),
    DIESEL(".d", "lang.diesel"),
    MINIC(".minic", "lang"),
    MIL(".mil", "lang"),
    TAC(".tac", "lang"),
    WIR(".wir", "ir"),
    RULES(".rules", "rules", "lang.c.rewrite"),
    PROFILE(".profile", "opt.profile");

    private static final Path PROFILED = Path.of("src/test/resources/profiles/classify.wir");
    private static final SourceFile REWRITTEN = SourceFile.of("rewritten.c", """
            long f(int a, int b, unsigned c, long *p, double d) {
                for (int i = 0; i < b; i++) p[i] += (a + 0) * 2 - (c >> 3 & 7) / 4 + (a == b ? -a : ~b ^ 1);
                return d * 1.0 > 2 + 3 && c % 8 != 0 ? *p << 1 : (char) (a | b);
            }
            """);

    final String extension;

    /// The classes whose coverage guides the fuzzer, in Jazzer's notation.
    final String instrumented;

    Subject(String extension, String... packages) {
        this.extension = extension;
        this.instrumented =
                Stream.of(packages).map(name -> "dev.whet." + name + ".**").collect(Collectors.joining(":"));
    }

    static Subject named(String id) {
        return valueOf(id.toUpperCase(Locale.ROOT));
    }

    String id() {
        return name().toLowerCase(Locale.ROOT);
    }

    /// Returns the error messages, which are empty if the input is accepted. Any exception is a fault in Whet.
    String read(byte[] bytes) throws IOException {
        var messages = new StringBuffer();
        try {
            compile(new SourceFile("input" + extension, bytes), messages::append);
            return "";
        } catch (CompileException refusal) {
            if (!refusal.isReported()) messages.append("error: ").append(refusal.getMessage());
        } catch (UsageException refusal) {
            messages.append("error: ").append(refusal.getMessage());
        }
        if (messages.indexOf("error") < 0) throw new AssertionError("refused with no error: " + messages);
        return messages.toString();
    }

    private void compile(SourceFile input, Consumer<String> messages) throws IOException {
        switch (this) {
            case C -> compileAtTwoLevels(input, Language.C, messages);
            case DIESEL -> compileAtTwoLevels(input, Language.DIESEL, messages);
            case MINIC -> compileAtTwoLevels(input, Language.MINI_C, messages);
            case MIL -> compileAtTwoLevels(input, Language.MIL, messages);
            case TAC -> compileAtTwoLevels(input, Language.TAC, messages);
            case WIR -> compileAtTwoLevels(input, Language.WHET_IR, messages);
            case PREPROCESSOR ->
                new Whet(options(Level.O0), messages).open(input, Language.C).preprocessed(false);
            case RULES ->
                new Whet(options(Level.O1).rules(input), messages)
                        .open(REWRITTEN, Language.C)
                        .assembly();
            case PROFILE -> compileWithProfile(Checksums.repaired(input.bytes()), messages);
        }
    }

    private static void compileAtTwoLevels(SourceFile input, Language language, Consumer<String> messages) {
        for (Level level : List.of(Level.O0, Level.O2)) {
            new Whet(options(level), messages).open(input, language).assembly();
        }
        if (language.isTeaching())
            new Whet(options(Level.O2), messages).open(input, language).source(true, false);
    }

    private static void compileWithProfile(byte[] profile, Consumer<String> messages) throws IOException {
        Path file = Files.write(Files.createTempFile("whet", PROFILE.extension), profile);
        try {
            var whet = new Whet(options(Level.O2).useProfile(file), messages);
            whet.open(SourceFile.read(PROFILED), Language.WHET_IR).assembly();
        } finally {
            Files.delete(file);
        }
    }

    /// System headers are left out, as reading them would take most of the time.
    private static Options options(Level level) {
        Options options = new Options().level(level).verify(true).threads(1);
        options.preprocessor().withoutStandardDirectories();
        return options;
    }
}
