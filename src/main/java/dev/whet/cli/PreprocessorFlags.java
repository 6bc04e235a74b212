package dev.whet.cli;

import dev.whet.cli.CcRequest.Goal;
import dev.whet.lang.c.lex.Dialect;
import dev.whet.lang.c.preprocess.PreprocessorOptions;
import dev.whet.lang.c.preprocess.PreprocessorOptions.ShownMacros;
import dev.whet.pipeline.UsageException;
import dev.whet.source.PrefixMap;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The part of gcc's command line and environment that steers the preprocessor.
final class PreprocessorFlags {
    /// The last second of the year 9999.
    private static final long LATEST_TIME = 253_402_300_799L;

    private static final List<String> WITH_VALUE = List.of(
            "-D",
            "-U",
            "-I",
            "-iquote",
            "-isystem",
            "-idirafter",
            "-isysroot",
            "-iprefix",
            "-iwithprefixbefore",
            "-iwithprefix",
            "-include",
            "-imacros",
            "-MF",
            "-MT",
            "-MQ",
            "-Xpreprocessor");

    private final CcRequest request;
    private final PreprocessorOptions preprocessor;
    private final Words words;

    /// What `-Wp,` and `-Xpreprocessor` pass on. It takes effect after the other options, as in gcc.
    private final List<String> passedOn = new ArrayList<>();

    private String prefix = "";
    private boolean generatedHeaders;
    private boolean hasHeaderRoot;

    PreprocessorFlags(CcRequest request, Words words) {
        this.request = request;
        this.preprocessor = request.options.preprocessor();
        this.words = words;
    }

    /// Tells whether `word` is one of these options, and if so applies it.
    boolean accept(String word) {
        return flag(word) || joinedOption(word) || valuedOption(word);
    }

    /// `--sysroot`, which yields to `-isysroot` in either order.
    void systemRoot(Path root) {
        if (!hasHeaderRoot) preprocessor.systemRoot(root);
    }

    private boolean flag(String word) {
        switch (word) {
            case "-P" -> preprocessor.withoutLineMarkers();
            case "-C" -> preprocessor.keepComments();
            case "-dM" -> preprocessor.showMacros(ShownMacros.FINAL_DEFINITIONS);
            case "-dD" -> preprocessor.showMacros(ShownMacros.DEFINITIONS);
            case "-dN" -> preprocessor.showMacros(ShownMacros.NAMES);
            case "-H" -> request.tracesHeaders = true;
            case "-nostdinc" -> preprocessor.withoutStandardDirectories();
            case "-undef" -> preprocessor.withoutSystemMacros();
            case "-trigraphs" -> preprocessor.variant(Dialect.Variant.TRIGRAPHS, true);
            case "-fpreprocessed" -> request.allPreprocessed = true;
            case "-M", "-MM", "-MD", "-MMD" -> {
                request.makeRule.systemHeaders = !word.startsWith("-MM");
                if (word.endsWith("D")) request.makeRule.alongside = true;
                else request.stopAt(Goal.DEPENDENCIES);
            }
            case "-MP" -> request.makeRule.emptyRules = true;
            case "-MG" -> generatedHeaders = true;
            case "-finput-charset=UTF-8", "-finput-charset=utf-8", "-fexec-charset=UTF-8", "-fexec-charset=utf-8" -> {}
            default -> {
                return false;
            }
        }
        return true;
    }

    private boolean joinedOption(String word) {
        if (word.startsWith("-Wp,")) {
            passedOn.addAll(Words.passedOn(word));
        } else if (word.startsWith("-fmacro-prefix-map=")) {
            addMapping(word, preprocessor.macroPaths());
        } else {
            return false;
        }
        return true;
    }

    /// Reads an option of the form `-fNAME=OLD=NEW`.
    static void addMapping(String word, PrefixMap paths) {
        int first = word.indexOf('=');
        int last = word.lastIndexOf('=');
        if (first == last) throw new UsageException("'" + word + "' needs a value of the form OLD=NEW");
        paths.add(word.substring(first + 1, last), word.substring(last + 1));
    }

    private boolean valuedOption(String word) {
        String option = Words.optionOf(word, WITH_VALUE);
        if (option == null || word.equals("-I-")) return false;
        String value = words.valueOf(option, word);
        switch (option) {
            case "-D" -> preprocessor.define(value);
            case "-U" -> preprocessor.undefine(value);
            case "-I" -> {
                if (value.isEmpty()) break;
                preprocessor.includeDirectory(directory(value));
                request.assemblerSearchPath.addAll(List.of(option, value));
            }
            case "-iquote" -> preprocessor.quoteDirectory(directory(value));
            case "-isystem" -> preprocessor.systemDirectory(directory(value));
            case "-idirafter" -> preprocessor.lastDirectory(directory(value));
            case "-isysroot" -> {
                preprocessor.systemRoot(Path.of(value));
                hasHeaderRoot = true;
            }
            case "-iprefix" -> prefix = value;
            case "-iwithprefixbefore" -> preprocessor.includeDirectory(Path.of(prefix + value));
            case "-iwithprefix" -> preprocessor.systemDirectory(Path.of(prefix + value));
            case "-include" -> preprocessor.include(Path.of(value));
            case "-imacros" -> preprocessor.includeMacros(Path.of(value));
            case "-MF" -> request.makeRule.file = Path.of(value);
            case "-MT" -> request.makeRule.targets.add(value);
            case "-MQ" -> request.makeRule.targets.add(MakeRule.escape(value));
            default -> passedOn.add(value);
        }
        return true;
    }

    /// `$SYSROOT` is another spelling of a leading `=`.
    private static Path directory(String name) {
        return Path.of(name.startsWith("$SYSROOT") ? "=" + name.substring("$SYSROOT".length()) : name);
    }

    /// Applies what ranks after the command line. Call it when no word is left.
    void finish(Map<String, String> environment) {
        words.insert(passedOn);
        while (!words.isEmpty()) {
            String word = words.next();
            if (!accept(word)) throw GccFlags.unsupported("-Wp," + word);
            // To the preprocessor itself, these two take the rule's file as their value.
            if (word.equals("-MD") || word.equals("-MMD")) {
                request.makeRule.file = Path.of(words.valueOf(word, word));
                request.makeRule.knowsOutput = false;
            }
        }
        if (generatedHeaders) {
            if (request.goal != Goal.DEPENDENCIES) throw new UsageException("'-MG' needs -M or -MM");
            preprocessor.assumeMissingHeadersAreGenerated();
        }
        if (request.goal != Goal.DEPENDENCIES && !request.makeRule.alongside) request.makeRule.askBy(environment);
        for (Path folder : folders(environment.get("CPATH"))) preprocessor.includeDirectory(folder);
        for (Path folder : folders(environment.get("C_INCLUDE_PATH"))) preprocessor.systemDirectory(folder);
        String time = environment.getOrDefault("SOURCE_DATE_EPOCH", "");
        if (!time.isEmpty()) preprocessor.timestamp(seconds(time));
    }

    /// An empty entry stands for the working folder.
    private static List<Path> folders(@Nullable String list) {
        if (list == null || list.isEmpty()) return List.of();
        return Stream.of(list.split(":", -1)).map(Path::of).toList();
    }

    private static long seconds(String text) {
        if (text.matches("[0-9]{1,12}") && Long.parseLong(text) <= LATEST_TIME) return Long.parseLong(text);
        throw new UsageException("SOURCE_DATE_EPOCH must be a number of seconds from 0 to " + LATEST_TIME);
    }
}
