package dev.whet.cli;

import dev.whet.cli.CcRequest.Goal;
import dev.whet.ir.Symbol;
import dev.whet.lang.c.lex.Dialect;
import dev.whet.lang.c.preprocess.PreprocessorOptions;
import dev.whet.pipeline.Language;
import dev.whet.pipeline.Options;
import dev.whet.pipeline.UsageException;
import dev.whet.pipeline.Whet;
import dev.whet.source.Diagnostics;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/// Reads gcc's command line. Where options conflict, the last one wins.
final class CcParser {
    /// Options whose value is the rest of the word, or else the next word.
    private static final List<String> WITH_VALUE = List.of(
            "-o",
            "-x",
            "-D",
            "-U",
            "-I",
            "-isystem",
            "-iquote",
            "-include",
            "-MF",
            "-MT",
            "-MQ",
            "-L",
            "-l",
            "-Xlinker",
            "-z",
            "-T",
            "--param");

    /// Files that gcc would compile and Whet cannot. Any other unknown file is for the linker, as in gcc.
    private static final List<String> FOREIGN_EXTENSIONS =
            List.of(".S", ".sx", ".C", ".cc", ".cpp", ".cxx", ".c++", ".ii", ".m", ".mm", ".f", ".F", ".f90", ".go");

    private final CcRequest request = new CcRequest();
    private final Options options = request.options;
    private final PreprocessorOptions preprocessor = options.preprocessor();
    private final Deque<String> words;
    private String language = "none";
    private boolean quiet;
    private boolean strict;
    private boolean verbose;
    private boolean linkerHasInput;

    private CcParser(Deque<String> words) {
        this.words = words;
    }

    static CcRequest parse(List<String> arguments) throws IOException {
        var parser = new CcParser(ResponseFiles.expand(arguments));
        while (!parser.words.isEmpty()) {
            parser.argument(parser.words.removeFirst());
        }
        return parser.finish();
    }

    private void argument(String word) {
        if (!word.startsWith("-") || word.equals("-")) {
            input(Path.of(word));
        } else if (!(driverFlag(word)
                || languageFlag(word)
                || linkerFlag(word)
                || joinedOption(word)
                || GccFlags.needsNoAction(word)
                || valuedOption(word))) {
            throw new UsageException(
                    "the option '" + word + "' is not supported; 'whet cc --help' lists those that are");
        }
    }

    private boolean driverFlag(String word) {
        switch (word) {
            case "-E" -> request.stopAt(Goal.PREPROCESSED);
            case "-fsyntax-only" -> request.stopAt(Goal.DIAGNOSTICS);
            case "-S" -> request.stopAt(Goal.ASSEMBLY);
            case "-c" -> request.stopAt(Goal.OBJECT);
            case "-P" -> request.lineMarkers = false;
            case "-M", "-MM", "-MD", "-MMD" -> {
                request.makeRule.systemHeaders = !word.startsWith("-MM");
                if (word.endsWith("D")) request.makeRule.alongside = true;
                else request.stopAt(Goal.DEPENDENCIES);
            }
            case "-MP" -> request.makeRule.emptyRules = true;
            case "-w" -> quiet = true;
            case "-Werror", "-Wno-error" -> strict = word.equals("-Werror");
            case "--remarks" -> options.remarks(true);
            case "--stats" -> options.statistics(true);
            case "-v" -> verbose = true;
            case "--help" -> request.answer = CcCommand.HELP;
            case "--version" -> request.answer = WhetCommand.VERSION + "\n";
            case "-dumpversion" -> request.answer = Whet.VERSION + "\n";
            case "-dumpmachine" -> request.answer = "x86_64-linux-gnu\n";
            default -> {
                return false;
            }
        }
        return true;
    }

    private boolean languageFlag(String word) {
        switch (word) {
            case "-ansi" -> dialect("c89");
            case "-nostdinc" -> preprocessor.withoutStandardDirectories();
            case "-fwrapv", "-fno-strict-overflow" -> options.wrapping(true);
            case "-fno-wrapv", "-fstrict-overflow" -> options.wrapping(false);
            case "-fstrict-aliasing" -> options.strictAliasing(true);
            case "-fno-strict-aliasing" -> options.strictAliasing(false);
            case "-fbuiltin" -> options.libraryBuiltins(true);
            case "-fno-builtin" -> options.libraryBuiltins(false);
            case "-ffreestanding" -> {
                options.libraryBuiltins(false);
                preprocessor.undefine("__STDC_HOSTED__").define("__STDC_HOSTED__=0");
            }
            case "-fPIC", "-fpic" -> options.sharedLibrary(true);
            case "-fPIE", "-fpie", "-fno-PIC", "-fno-pic" -> options.sharedLibrary(false);
            case "-fno-PIE", "-fno-pie" -> {} // Position-independent code runs at a fixed address too.
            case "-fvisibility=default" -> options.visibility(Symbol.Visibility.DEFAULT);
            case "-fvisibility=hidden", "-fvisibility=internal" -> options.visibility(Symbol.Visibility.HIDDEN);
            case "-fvisibility=protected" -> options.visibility(Symbol.Visibility.PROTECTED);
            default -> {
                return false;
            }
        }
        return true;
    }

    private boolean linkerFlag(String word) {
        switch (word) {
            case "-pthread" -> preprocessor.define("_REENTRANT");
            case "-shared", "-static", "-static-pie", "-pie", "-no-pie", "-rdynamic", "-r", "-s" -> {}
            case "-nostdlib", "-nostartfiles", "-nodefaultlibs", "-static-libgcc", "-shared-libgcc" -> {}
            default -> {
                if (!word.startsWith("-Wl,") && !word.startsWith("-fuse-ld=")) return false;
            }
        }
        linkerHasInput |= word.startsWith("-Wl,");
        request.items.add(new CcRequest.LinkerOption(word));
        return true;
    }

    private boolean joinedOption(String word) {
        String value = word.substring(word.indexOf('=') + 1);
        if (word.startsWith("-O")) {
            options.level(PipelineOptions.levelNamed(word.substring(2)));
        } else if (word.startsWith("-std=") || word.startsWith("--std=")) {
            dialect(value);
        } else if (word.startsWith("-fno-builtin-")) {
            options.libraryBuiltins(false);
        } else if (word.startsWith("--threads=")) {
            options.threads(count(value));
        } else if (word.startsWith("-Wp,-D") || word.startsWith("-Wp,-U")) {
            for (String option :
                    List.of(word.substring("-Wp,".length()).split(",", -1)).reversed()) {
                words.addFirst(option);
            }
        } else {
            return false;
        }
        return true;
    }

    private boolean valuedOption(String word) {
        for (String option : WITH_VALUE) {
            if (!word.startsWith(option)) continue;
            String value = word.equals(option) ? words.pollFirst() : word.substring(option.length());
            if (value == null || value.isEmpty()) throw new UsageException("'" + option + "' needs a value");
            apply(option, value);
            return true;
        }
        return false;
    }

    private void apply(String option, String value) {
        switch (option) {
            case "-o" -> request.output = Path.of(value);
            case "-x" -> language = value;
            case "-D" -> preprocessor.define(value);
            case "-U" -> preprocessor.undefine(value);
            case "-I" -> preprocessor.includeDirectory(Path.of(value));
            case "-isystem" -> preprocessor.systemDirectory(Path.of(value));
            case "-iquote" -> preprocessor.quoteDirectory(Path.of(value));
            case "-include" -> preprocessor.include(Path.of(value));
            case "-MF" -> request.makeRule.file = Path.of(value);
            case "-MT" -> request.makeRule.targets.add(value);
            case "-MQ" -> request.makeRule.targets.add(MakeRule.escape(value));
            case "--param" -> {} // Tunes gcc's own optimizer.
            default -> {
                linkerHasInput |= option.equals("-l") || option.equals("-Xlinker");
                request.items.add(new CcRequest.LinkerOption(option));
                request.items.add(new CcRequest.LinkerOption(value));
            }
        }
    }

    private void dialect(String name) {
        Dialect dialect = Dialect.named(name);
        if (dialect == null) {
            throw UsageException.unknown(
                    "standard", name, List.of("c89", "c99", "c11", "c17", "gnu89", "gnu99", "gnu11", "gnu17"));
        }
        preprocessor.dialect(dialect);
    }

    private static int count(String text) {
        try {
            return Integer.parseInt(text);
        } catch (NumberFormatException _) {
            throw new UsageException("'" + text + "' is not a number of threads");
        }
    }

    private void input(Path path) {
        request.inputs.add(path);
        request.items.add(
                switch (language) {
                    case "none" -> byExtension(path);
                    case "assembler" -> new CcRequest.Assembly(path);
                    case "cpp-output" -> new CcRequest.Source(path, Language.C);
                    default -> new CcRequest.Source(path, Language.named(language));
                });
    }

    private static CcRequest.Item byExtension(Path path) {
        String name = path.toString();
        Optional<Language> known = Language.ofFile(name);
        if (known.isPresent()) return new CcRequest.Source(path, known.get());
        if (Inputs.isStandardInput(path) || name.endsWith(".h")) return new CcRequest.Source(path, Language.C);
        if (name.endsWith(".s")) return new CcRequest.Assembly(path);
        for (String extension : FOREIGN_EXTENSIONS) {
            if (name.endsWith(extension)) {
                throw new UsageException("'" + name + "' is in a language that Whet does not compile");
            }
        }
        return new CcRequest.LinkerFile(path);
    }

    private CcRequest finish() {
        if (quiet) options.warnings(Diagnostics.Warnings.IGNORE);
        else if (strict) options.warnings(Diagnostics.Warnings.AS_ERRORS);
        if (request.inputs.isEmpty() && request.answer == null) {
            if (verbose) request.answer = WhetCommand.VERSION + "\n";
            else if (!linkerHasInput) throw new UsageException("no input files");
        }
        return request;
    }
}
