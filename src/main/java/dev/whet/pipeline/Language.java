package dev.whet.pipeline;

import dev.whet.source.Diagnostics;
import dev.whet.source.SourceFile;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/// The languages that Whet reads.
@SuppressWarnings("ImmutableEnumChecker") // The lists come from List.of.
public enum Language {
    C(
            "c",
            List.of(".c"),
            new StageInfo(CFrontEnd.TOKENS, "preprocess the text into tokens"),
            new StageInfo(CFrontEnd.TREE, "parse, and check types")),
    PREPROCESSED_C(
            "cpp-output",
            List.of(".i"),
            new StageInfo(CFrontEnd.TOKENS, "cut the text into tokens"),
            new StageInfo(CFrontEnd.TREE, "parse, and check types")),
    DIESEL(
            "diesel",
            List.of(".d"),
            new StageInfo(CFrontEnd.TOKENS, "preprocess the text into tokens"),
            new StageInfo(CFrontEnd.TREE, "parse, and check types")),
    MINI_C("minic", List.of()),
    MIL("mil", List.of(".mil")),
    TAC("tac", List.of(".tac")),
    WHET_IR("wir", List.of(".wir"));

    private final String id;
    private final List<String> extensions;
    private final List<StageInfo> stages;

    Language(String id, List<String> extensions, StageInfo... stages) {
        this.id = id;
        this.extensions = extensions;
        this.stages = List.of(stages);
    }

    /// The language that `--lang` knows as `id`.
    public static Language named(String id) {
        for (Language language : values()) {
            if (language.id.equals(id)) return language;
        }
        throw UsageException.unknown(
                "language", id, Stream.of(values()).map(language -> language.id).toList());
    }

    /// The language that a file's extension stands for, if any.
    public static Optional<Language> ofFile(String name) {
        for (Language language : values()) {
            for (String extension : language.extensions) {
                // To gcc, `.C` is C++.
                String compared = language == C || language == PREPROCESSED_C ? name : name.toLowerCase(Locale.ROOT);
                if (compared.endsWith(extension)) return Optional.of(language);
            }
        }
        return Optional.empty();
    }

    /// Whether programs are optimized for the fewest evaluations, can be counted, and can be written back as text.
    public boolean isTeaching() {
        return this == MINI_C || this == MIL || this == TAC;
    }

    /// The stages that make the tree, if the language has one.
    List<StageInfo> stages() {
        return stages;
    }

    FrontEnd open(SourceFile file, Options options, Diagnostics diagnostics) {
        if (this != TAC && (!options.inputs.isEmpty() || options.live != null)) {
            throw new UsageException("--set and --live are only for fragments of three-address code");
        }
        return switch (this) {
            case C, PREPROCESSED_C -> new CFrontEnd(file, this == PREPROCESSED_C, options, diagnostics);
            case DIESEL -> new DieselFrontEnd(file, options, diagnostics);
            case MINI_C, MIL, TAC -> new TeachingFrontEnd(file, this, options, diagnostics);
            case WHET_IR -> new IrFrontEnd(file, diagnostics);
        };
    }
}
