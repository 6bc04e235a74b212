package dev.whet.cli;

import static java.util.Objects.requireNonNull;

import dev.whet.lang.c.preprocess.PreprocessorOptions;
import dev.whet.pipeline.Language;
import dev.whet.pipeline.Level;
import dev.whet.pipeline.Options;
import dev.whet.pipeline.PluginJar;
import dev.whet.pipeline.UsageException;
import dev.whet.report.Comparison;
import dev.whet.source.CompileException;
import dev.whet.source.Sources;
import dev.whet.target.x64.cpu.Processor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/// The options that choose a pipeline, which several commands share.
final class PipelineOptions {
    @Option(names = "-O", paramLabel = "LEVEL", description = "How hard to optimize: -O0 to -O3.")
    private @Nullable String level;

    @Option(
            names = "--passes",
            split = ",",
            paramLabel = "PASS",
            description = "Run these passes instead; 'whet stages --all' lists them.")
    private @Nullable List<String> passes;

    @Option(
            names = "--lang",
            paramLabel = "NAME",
            description = "The language, whatever the file's extension: c, diesel, minic, mil, tac or wir.")
    private @Nullable String language;

    @Option(names = "--rules", paramLabel = "FILE", description = "Apply the rewrite rules in this file too.")
    private final List<Path> ruleFiles = new ArrayList<>();

    @Option(
            names = "--plugin",
            paramLabel = "JAR",
            description = "Let this jar change the stages; 'whet plugin' makes one.")
    private final List<Path> plugins = new ArrayList<>();

    @Option(
            names = "-march",
            paramLabel = "CPU",
            description = "The processor to make code for, as in gcc. 'run' uses this machine's; others, any x86-64.")
    private @Nullable String processor;

    /// The processor that the user named, or else the one that `usual` names.
    Processor processor(String usual) {
        var flags = new MachineFlags();
        flags.accept("-march=" + (processor == null ? usual : processor));
        return flags.processor();
    }

    /// Whether the user chose a level or a list of passes.
    boolean isChosen() {
        return level != null || passes != null;
    }

    /// Options at the chosen level, or else at `-O2`.
    Options toOptions() {
        if (level != null && passes != null) throw new UsageException("give either -O or --passes, not both");
        var options = new Options().level(level == null ? Level.O2 : levelNamed(level));
        return extend(passes == null ? options : options.passes(passes));
    }

    /// Options for another pipeline than the chosen one, with the same processor, rules and plug-ins.
    Options toOptions(String other) {
        return extend(Comparison.choose(other, new Options().level(Level.O2)));
    }

    /// The chosen pipeline, as the command line has it.
    String name() {
        return passes != null ? String.join(",", passes) : "-O" + Objects.requireNonNullElse(level, "2");
    }

    private Options extend(Options options) {
        if (processor != null) options.processor(processor(processor));
        ruleFiles.forEach(file -> addRules(file, options));
        plugins.forEach(jar -> addPlugins(jar, options));
        return options;
    }

    static void addRules(Path file, Options options) {
        try {
            options.rules(Inputs.readFile(file, Path.of("")));
        } catch (IOException failure) {
            throw new CompileException(Sources.NONE, requireNonNull(failure.getMessage()));
        }
    }

    static void addPlugins(Path jar, Options options) {
        PluginJar.load(jar).forEach(options::plugin);
    }

    /// The files that `--rules` and `--plugin` name.
    List<Path> extensionFiles() {
        return Stream.concat(ruleFiles.stream(), plugins.stream()).toList();
    }

    Language languageOf(Path file) {
        if (language != null) return Language.named(language);
        return Language.ofFile(file.toString())
                .orElseThrow(() -> new UsageException(
                        "the name '" + file + "' does not tell its language; give one, as in --lang=c"));
    }

    /// Lets C headers see the chosen level, as they do under `whet cc`.
    void announceLevel(Options options) {
        if (level != null) announceLevel(level, options.preprocessor());
    }

    static void announceLevel(String suffix, PreprocessorOptions preprocessor) {
        preprocessor.predefine("__OPTIMIZE__", levelNamed(suffix) == Level.O0 ? null : "1");
        preprocessor.predefine("__OPTIMIZE_SIZE__", suffix.equals("s") || suffix.equals("z") ? "1" : null);
    }

    /// The level that `-O` followed by `suffix` stands for, in any command.
    static Level levelNamed(String suffix) {
        return switch (suffix) {
            case "0" -> Level.O0;
            case "", "1", "g" -> Level.O1;
            case "2", "s", "z" -> Level.O2;
            case "3", "fast" -> Level.O3;
            default -> {
                if (suffix.matches("[1-9][0-9]*")) yield Level.O3;
                throw new UsageException("there is no level '-O" + suffix + "'; choose from -O0, -O1, -O2, -O3");
            }
        };
    }
}
