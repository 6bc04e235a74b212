package dev.whet.rules.generate;

import static java.util.Objects.requireNonNull;

import dev.whet.rules.Rule;
import dev.whet.rules.RuleParser;
import dev.whet.source.CompileException;
import dev.whet.source.Diagnostics;
import dev.whet.source.SourceFile;
import dev.whet.source.Sources;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/// The build step: `Generator OUTPUT-DIRECTORY RULE-SET-CLASS...` writes one Java file for each [RuleSet].
public final class Generator {
    private Generator() {}

    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        Diagnostics diagnostics = new Diagnostics(new Sources(), System.err::print);
        try {
            for (String name : List.of(arguments).subList(1, arguments.length)) {
                RuleSet set = Class.forName(name)
                        .asSubclass(RuleSet.class)
                        .getConstructor()
                        .newInstance();
                write(set, translate(set, read(set, diagnostics)), Path.of(arguments[0]));
            }
        } catch (CompileException failure) {
            diagnostics.report(failure);
            System.exit(1);
        }
    }

    /// The rules in a set's files.
    public static List<Rule> read(RuleSet set, Diagnostics diagnostics) throws IOException {
        RuleParser parser = new RuleParser(set, diagnostics);
        List<Rule> rules = new ArrayList<>();
        for (String file : set.files()) {
            try (InputStream in = requireNonNull(set.getClass().getResourceAsStream(file), file)) {
                rules.addAll(parser.parse(new SourceFile(file, in.readAllBytes())));
            }
        }
        return rules;
    }

    /// The source of a class that applies the rules.
    public static String translate(RuleSet set, List<Rule> rules) {
        return new ClassWriter(set).write(rules);
    }

    private static void write(RuleSet set, String source, Path root) throws IOException {
        Path directory = root.resolve(set.getClass().getPackageName().replace('.', '/'));
        Path file = Files.createDirectories(directory).resolve(set.generatedClass() + ".java");
        // An untouched file spares the Java compiler.
        if (!Files.exists(file) || !Files.readString(file).equals(source)) {
            Files.writeString(file, source);
        }
    }
}
