package dev.whet.target.x64.peephole;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.whet.opt.Pass;
import dev.whet.pipeline.Language;
import dev.whet.pipeline.Level;
import dev.whet.pipeline.Options;
import dev.whet.pipeline.UserStage;
import dev.whet.pipeline.Whet;
import dev.whet.rules.Rule;
import dev.whet.rules.generate.Generator;
import dev.whet.source.Diagnostics;
import dev.whet.source.SourceFile;
import dev.whet.source.Sources;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// Read at run time, the built-in peepholes give the same machine code as the class generated from them.
class InterpretedPeepholesTest {
    static List<Path> programs() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("src/test/resources/c/run"))) {
            List<Path> plain = new ArrayList<>();
            for (Path file : files.sorted().toList()) {
                if (file.toString().endsWith(".c") && !needsOptions(file)) plain.add(file);
            }
            return plain;
        }
    }

    private static boolean needsOptions(Path program) throws IOException {
        return Files.readString(program, StandardCharsets.ISO_8859_1).startsWith("// options:");
    }

    @ParameterizedTest
    @MethodSource("programs")
    void interpretedPeepholesDoWhatGeneratedOnesDo(Path program) throws IOException {
        List<Rule> rules = Generator.read(new PeepholeRuleSet(), new Diagnostics(new Sources(), System.err::print));
        Pass interpreted = ApplyPeepholes.interpreting(rules);
        UserStage instead = UserStage.onFunctions("interpreted", "", (function, context) -> {
            new ReuseFlags(function).run();
            interpreted.run(function, context);
        });
        SourceFile file = SourceFile.read(program);
        assertEquals(
                new Whet(new Options().level(Level.O1), _ -> {})
                        .open(file, Language.C)
                        .assembly(),
                new Whet(new Options().level(Level.O1).plugin(stages -> stages.replace("peephole", instead)), _ -> {})
                        .open(file, Language.C)
                        .assembly());
    }
}
