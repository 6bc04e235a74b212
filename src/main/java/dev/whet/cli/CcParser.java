package dev.whet.cli;

import dev.whet.cli.CcRequest.Goal;
import dev.whet.ir.Symbol;
import dev.whet.lang.c.lex.Dialect;
import dev.whet.lang.c.preprocess.PreprocessorOptions;
import dev.whet.pipeline.Language;
import dev.whet.pipeline.Level;
import dev.whet.pipeline.OptLimit;
import dev.whet.pipeline.Options;
import dev.whet.pipeline.UsageException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Reads gcc's command line. Where options conflict, the last one wins.
final class CcParser {
    /// Options whose value is the rest of the word, or else the next word.
    private static final List<String> WITH_VALUE = List.of(
            "-o",
            "-x",
            "-L",
            "-l",
            "-Xlinker",
            "-Xassembler",
            "-z",
            "-T",
            "-u",
            "-B",
            "--sysroot",
            "--param",
            "--rules",
            "--plugin");

    /// Files that gcc would compile and Whet cannot. Any other unknown file is for the linker, as in gcc.
    private static final List<String> FOREIGN_EXTENSIONS = List.of(
            "C", "cc", "cp", "cpp", "CPP", "cxx", "c++", "ii", "H", "hh", "hp", "hpp", "HPP", "hxx", "h++", "tcc", "m",
            "mi", "mm", "M", "mii", "f", "for", "ftn", "F", "FOR", "FTN", "fpp", "FPP", "f90", "f95", "f03", "f08",
            "F90", "F95", "F03", "F08", "go", "ads", "adb");

    private final CcRequest request = new CcRequest(new Options());
    private final Options options = request.options;
    private final PreprocessorOptions preprocessor = options.preprocessor();
    private final CodeFlags codeFlags = new CodeFlags(options);
    private final WarningFlags warningFlags = new WarningFlags(options.warnings());
    private final Words words;
    private final PreprocessorFlags preprocessorFlags;
    private final MachineFlags machineFlags = new MachineFlags();
    private String language = "none";
    private Level level = Level.O0;
    private @Nullable Boolean strictAliasing;
    private boolean builtins = true;
    private boolean namesBuiltinToLeaveOut;
    private boolean inlining = true;
    private boolean linkerHasInput;
    private boolean forSharedLibrary;

    private CcParser(Words words) {
        this.words = words;
        request.accessories.addAll(words.files());
        this.preprocessorFlags = new PreprocessorFlags(request, words);
    }

    static CcRequest parse(List<String> arguments, Map<String, String> environment) throws IOException {
        var parser = new CcParser(new Words(arguments));
        while (!parser.words.isEmpty()) {
            parser.argument(parser.words.shortened(parser.words.next()));
        }
        parser.preprocessorFlags.finish(environment);
        return parser.finish();
    }

    private void argument(String word) {
        if (word.isEmpty()) return; // What a quoted variable leaves when it is unset.
        if (!word.startsWith("-") || word.equals("-")) {
            input(Path.of(word));
        } else if (GccFlags.isForCpp(word)) {
            request.flagsForCpp.add(word);
        } else if (!(driverFlag(word)
                || question(word)
                || languageFlag(word)
                || machineFlag(word)
                || passFlag(word)
                || preprocessorFlags.accept(word)
                || codeFlags.accept(word)
                || warningFlags.accept(word)
                || linkerFlag(word)
                || joinedOption(word)
                || GccFlags.needsNoAction(word)
                || valuedOption(word))) {
            throw GccFlags.unsupported(word);
        }
    }

    private boolean machineFlag(String word) {
        if (!machineFlags.accept(word)) return false;
        request.options.processor(machineFlags.processor());
        return true;
    }

    private boolean driverFlag(String word) {
        switch (word) {
            case "-E" -> request.stopAt(Goal.PREPROCESSED);
            case "-fsyntax-only" -> request.stopAt(Goal.DIAGNOSTICS);
            case "-S" -> request.stopAt(Goal.ASSEMBLY);
            case "-c" -> request.stopAt(Goal.OBJECT);
            case "--remarks" -> options.remarks(true);
            case "--stats" -> options.statistics(true);
            case "--verify" -> request.verifies = true;
            case "--" -> request.trialArguments = remainingWords();
            case "-fwhole-program", "-fno-whole-program" -> request.allowsWholeProgram = word.equals("-fwhole-program");
            case "-fprofile-generate", "-fprofile-use" -> ProfileFlags.apply(word, "", request);
            case "-fno-profile-generate" -> options.generateProfile(null);
            case "-fno-profile-use" -> options.useProfile(null);
            case "-v" -> request.verbose = true;
            default -> {
                return false;
            }
        }
        return true;
    }

    private List<String> remainingWords() {
        List<String> rest = new ArrayList<>();
        while (!words.isEmpty()) rest.add(words.next());
        return rest;
    }

    private Path accessory(Path file) {
        request.accessories.add(file);
        return file;
    }

    private boolean question(String word) {
        String answer = CcQuestions.answer(word);
        if (answer != null) request.answer = answer;
        else if (CcQuestions.isForLinker(word)) request.questionForLinker = word;
        else return false;
        return true;
    }

    private boolean languageFlag(String word) {
        switch (word) {
            case "-ansi" -> dialect("c89");
            case "-funsigned-char", "-fno-signed-char" -> preprocessor.variant(Dialect.Variant.UNSIGNED_CHAR, true);
            case "-fsigned-char", "-fno-unsigned-char" -> preprocessor.variant(Dialect.Variant.UNSIGNED_CHAR, false);
            case "-fshort-enums" -> preprocessor.variant(Dialect.Variant.SHORT_ENUMS, true);
            case "-fno-short-enums" -> preprocessor.variant(Dialect.Variant.SHORT_ENUMS, false);
            case "-fgnu89-inline" -> preprocessor.variant(Dialect.Variant.GNU_INLINE, true);
            case "-fno-gnu89-inline" -> preprocessor.variant(Dialect.Variant.GNU_INLINE, false);
            case "-fexceptions" -> preprocessor.variant(Dialect.Variant.EXCEPTIONS, true);
            case "-fno-exceptions" -> preprocessor.variant(Dialect.Variant.EXCEPTIONS, false);
            case "-fwrapv", "-fno-strict-overflow" -> options.wrapping(true);
            case "-fno-wrapv", "-fstrict-overflow" -> options.wrapping(false);
            case "-fstrict-aliasing" -> strictAliasing = true;
            case "-fno-strict-aliasing" -> strictAliasing = false;
            case "-fbuiltin" -> builtins = true;
            case "-fno-builtin" -> builtins = false;
            case "-fhosted", "-fno-freestanding" -> hosted(true);
            case "-ffreestanding", "-fno-hosted" -> hosted(false);
            case "-fPIC", "-fpic", "-fPIE", "-fpie", "-fno-PIC", "-fno-pic" -> addressing(word);
            case "-fno-PIE", "-fno-pie" -> {
                if (!forSharedLibrary) addressing(word);
            }
            case "-fvisibility=default" -> options.visibility(Symbol.Visibility.DEFAULT);
            case "-fvisibility=hidden", "-fvisibility=internal" -> options.visibility(Symbol.Visibility.HIDDEN);
            case "-fvisibility=protected" -> options.visibility(Symbol.Visibility.PROTECTED);
            default -> {
                return false;
            }
        }
        return true;
    }

    /// These passes show in a backtrace or a profile, so a build may count on their being off.
    private boolean passFlag(String word) {
        if (!word.startsWith("-f")) return false;
        boolean on = !word.startsWith("-fno-");
        switch (word.substring(on ? 2 : 5)) {
            case "inline" -> inlining = on;
            case "optimize-sibling-calls" -> options.allowPass("tail-calls", on).allowPass("tail-recursion", on);
            case "tree-vectorize" -> options.allowPass("vectorize", on).allowPass("slp", on);
            case "tree-loop-vectorize" -> options.allowPass("vectorize", on);
            case "tree-slp-vectorize" -> options.allowPass("slp", on);
            case "tree-loop-distribute-patterns" -> options.allowPass("idioms", on);
            default -> {
                return false;
            }
        }
        return true;
    }

    private void level(String suffix) {
        level = PipelineOptions.levelNamed(suffix);
        options.level(level);
        PipelineOptions.announceLevel(suffix, preprocessor);
    }

    private void hosted(boolean on) {
        builtins = on;
        preprocessor.predefineDespiteUndef("__STDC_HOSTED__", on ? "1" : "0");
    }

    /// The code is position-independent whatever the flag, since such code runs at a fixed address too.
    private void addressing(String flag) {
        forSharedLibrary = flag.equalsIgnoreCase("-fpic");
        options.sharedLibrary(forSharedLibrary);
        String value = flag.startsWith("-fno-") ? null : flag.startsWith("-fP") ? "2" : "1";
        preprocessor.predefine("__PIC__", value).predefine("__pic__", value);
        preprocessor
                .predefine("__PIE__", forSharedLibrary ? null : value)
                .predefine("__pie__", forSharedLibrary ? null : value);
    }

    private boolean linkerFlag(String word) {
        switch (word) {
            case "-pthread" -> preprocessor.predefineDespiteUndef("_REENTRANT", "1");
            case "-shared", "-static", "-static-pie", "-pie", "-no-pie", "-rdynamic", "-r", "-s" -> {}
            case "-nostdlib", "-nostartfiles", "-nodefaultlibs", "-static-libgcc", "-shared-libgcc" -> {}
            case "-nolibc", "-static-libstdc++", "-symbolic", "-export-dynamic" -> {}
            default -> {
                if (!word.startsWith("-Wl,") && !word.startsWith("-fuse-ld=") && !placesSection(word)) return false;
            }
        }
        linkerHasInput |= word.startsWith("-Wl,");
        request.items.add(new CcRequest.LinkerOption(word));
        return true;
    }

    /// These are options of their own, and not `-T` with the name of a script.
    private static boolean placesSection(String word) {
        return word.startsWith("-Ttext=") || word.startsWith("-Tdata=") || word.startsWith("-Tbss=");
    }

    private boolean joinedOption(String word) {
        String value = word.substring(word.indexOf('=') + 1);
        if (word.startsWith("-O")) {
            level(word.substring(2));
        } else if (word.startsWith("-std=") || word.startsWith("--std=")) {
            dialect(value);
        } else if (word.startsWith("-fno-builtin-")) {
            namesBuiltinToLeaveOut = true;
        } else if (word.startsWith("-fprofile-generate=") || word.startsWith("-fprofile-use=")) {
            ProfileFlags.apply(word, value, request);
        } else if (word.startsWith("--opt-limit=")) {
            request.limit = OptLimit.parse(value);
        } else if (word.startsWith("--threads=")) {
            options.threads(count(value));
        } else if (word.startsWith("-Wa,")) {
            for (String option : Words.passedOn(word)) passToAssembler(option);
        } else {
            return false;
        }
        return true;
    }

    private boolean valuedOption(String word) {
        String option = word.equals("-e") || placesSection(word + "=") ? word : Words.optionOf(word, WITH_VALUE);
        if (option == null) return false;
        String value = words.valueOf(option, word);
        switch (option) {
            case "-o" -> request.output = Path.of(value);
            case "-x" -> language = value;
            case "-Xassembler" -> passToAssembler(value);
            case "--rules" -> PipelineOptions.addRules(accessory(Path.of(value)), options);
            case "--plugin" -> PipelineOptions.addPlugins(accessory(Path.of(value)), options);
            case "--param" -> {} // Tunes gcc's own optimizer.
            case "--sysroot" -> {
                preprocessorFlags.systemRoot(Path.of(value));
                request.items.add(new CcRequest.LinkerOption(option + "=" + value));
            }
            default -> {
                if (value.isEmpty()) break;
                if (option.equals("-T")) accessory(Path.of(value));
                if (option.equals("-B")) request.assemblerSearchPath.addAll(List.of(option, value));
                linkerHasInput |= option.equals("-l") || option.equals("-Xlinker");
                request.items.add(new CcRequest.LinkerOption(option));
                request.items.add(new CcRequest.LinkerOption(value));
            }
        }
        return true;
    }

    /// Whet's own objects never ask for an executable stack. Any other option needs the assembler to see the code.
    private void passToAssembler(String option) {
        request.assemblerOptions.addAll(List.of("-Xassembler", option));
        request.needsAssembler |= !option.equals("--noexecstack");
    }

    private void dialect(String name) {
        Dialect dialect = Dialect.named(name);
        if (dialect == null) {
            throw UsageException.unknown(
                    "standard",
                    name,
                    List.of("c89", "c99", "c11", "c17", "c23", "gnu89", "gnu99", "gnu11", "gnu17", "gnu23"));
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
                    case "assembler" -> new CcRequest.Assembly(path, false);
                    case "assembler-with-cpp" -> new CcRequest.Assembly(path, true);
                    case "c-header" -> new CcRequest.Header(path);
                    default -> new CcRequest.Source(path, Language.named(language));
                });
    }

    private static CcRequest.Item byExtension(Path path) {
        String name = path.toString();
        Optional<Language> known = Language.ofFile(name);
        if (known.isPresent()) return new CcRequest.Source(path, known.get());
        if (Inputs.isStandardInput(path)) return new CcRequest.Source(path, Language.C);
        if (name.endsWith(".h")) return new CcRequest.Header(path);
        if (name.endsWith(".s")) return new CcRequest.Assembly(path, false);
        if (name.endsWith(".S") || name.endsWith(".sx")) return new CcRequest.Assembly(path, true);
        int dot = name.lastIndexOf('.');
        if (dot >= 0 && FOREIGN_EXTENSIONS.contains(name.substring(dot + 1))) {
            throw new UsageException("'" + name + "' is in a language that Whet does not compile");
        }
        return new CcRequest.LinkerFile(path);
    }

    private CcRequest finish() {
        if (request.verifies) options.verify(true);
        if (request.trialArguments != null && !(request.verifies && request.links())) {
            throw new UsageException("'--' gives arguments for '--verify' to run the linked program with");
        }
        options.inlining(inlining).libraryBuiltins(builtins && !namesBuiltinToLeaveOut);
        // gcc applies C's type rules only from -O2 up, and a build that breaks them may choose -O1 for that reason.
        options.strictAliasing(strictAliasing != null ? strictAliasing : level != Level.O1);
        if (level == Level.O0 || !inlining) preprocessor.predefine("__NO_INLINE__", "1");
        if (request.goal == Goal.DEPENDENCIES) options.withoutWarnings();
        if (options.warnings().isSilent()) request.flagsForCpp.clear();
        if (request.inputs.isEmpty()
                && request.answer == null
                && request.questionForLinker == null
                && !linkerHasInput) {
            if (!request.verbose) throw new UsageException("no input files");
            request.answer = "";
        }
        return request;
    }
}
