package dev.whet.cli;

import static java.util.Objects.requireNonNull;

import dev.whet.pipeline.UsageException;
import dev.whet.source.Suggestions;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// The flags of gcc that need no action from Whet.
///
/// A flag is listed only if a program built without it behaves as the flag promises: it tunes speed, size or messages,
/// permits what Whet need not do, or asks for what Whet does anyway. Any other flag is implemented or refused, so that
/// a configure script that tries one learns the truth.
final class GccFlags {
    /// Only these are suggested, since a neighbour of one of gcc's short flags means something else.
    private static final List<String> LONG_OPTIONS = List.of(
            "--help",
            "--version",
            "--sysroot",
            "--verify",
            "--opt-limit",
            "--rules",
            "--plugin",
            "--remarks",
            "--stats",
            "--threads");

    private GccFlags() {}

    /// Read on first use, as most command lines have no such flag.
    private static final class Lists {
        static final Set<String> TUNING = wordsOf("tuning-flags.txt");
        static final Set<String> WARNINGS = wordsOf("silent-warnings.txt");

        private static Set<String> wordsOf(String resource) {
            try (InputStream in = requireNonNull(GccFlags.class.getResourceAsStream(resource))) {
                Set<String> words = new HashSet<>();
                for (String line : new String(in.readAllBytes(), StandardCharsets.UTF_8).split("\n", -1)) {
                    if (!line.startsWith("#")) words.addAll(List.of(line.split(" ", -1)));
                }
                return words;
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }
    }

    static UsageException unsupported(String flag) {
        String nearest = flag.startsWith("--") ? Suggestions.nearest(flag.split("=", -1)[0], LONG_OPTIONS) : null;
        String advice = nearest == null || nearest.equals(flag)
                ? "'whet cc --help' lists those that are"
                : "did you mean '" + nearest + "'?";
        return new UsageException("the option '" + flag + "' is not supported; " + advice);
    }

    /// Whether `flag` is about C++, as happens when a build gives both its compilers the same flags.
    static boolean isForCpp(String flag) {
        if (flag.startsWith("-std=")) return flag.contains("++");
        String name = flag.startsWith("-fno-") ? "-f" + flag.substring(5) : flag;
        return switch (name) {
            case "-frtti", "-fthreadsafe-statics", "-fvisibility-inlines-hidden" -> true;
            case "-fuse-cxa-atexit", "-fstrict-enums", "-fsized-deallocation", "-faligned-new", "-nostdinc++" -> true;
            default -> flag.startsWith("-ftemplate-depth");
        };
    }

    static boolean needsNoAction(String flag) {
        if (flag.startsWith("-fno-")) return isAlwaysOff(flag.substring(5)) || tunes("-f" + flag.substring(5));
        if (flag.startsWith("-f")) return isAlwaysOn(flag.substring(2)) || tunes(flag);
        if (flag.startsWith("-m")) return suitsBaselineCode(flag.substring(2)) || tunes(flag);
        return flag.equals("-pipe");
    }

    /// Whether `-Wname` asks gcc for a warning that Whet never gives.
    static boolean isSilentWarning(String name) {
        if (name.startsWith("larger-than-")) return true;
        int equals = name.indexOf('=');
        return Lists.WARNINGS.contains(equals < 0 ? name : name.substring(0, equals));
    }

    private static boolean tunes(String flag) {
        int equals = flag.indexOf('=');
        return Lists.TUNING.contains(flag) || (equals > 0 && Lists.TUNING.contains(flag.substring(0, equals + 1)));
    }

    /// Whether Whet already does what `-fNAME` asks or permits.
    private static boolean isAlwaysOn(String name) {
        return switch (name) {
            case "asm", "signed-bitfields", "toplevel-reorder", "zero-initialized-in-bss" -> true;
            case "unit-at-a-time", "reg-struct-return", "extended-identifiers", "semantic-interposition" -> true;
            case "delete-null-pointer-checks", "dollars-in-identifiers" -> true;
            default -> false;
        };
    }

    /// Whether Whet already does what `-fno-NAME` asks or permits.
    private static boolean isAlwaysOff(String name) {
        return switch (name) {
            case "trapv", "pack-struct", "non-call-exceptions", "split-stack", "single-precision-constant" -> true;
            case "profile-arcs", "test-coverage", "profile-generate", "profile-use", "instrument-functions" -> true;
            case "delete-null-pointer-checks", "unsigned-bitfields", "signaling-nans", "short-wchar", "openmp" -> true;
            case "ms-extensions", "stack-check" -> true;
            case "semantic-interposition", "trapping-math", "rounding-math" -> true;
            default -> name.startsWith("sanitize");
        };
    }

    /// Whether code for the first x86-64 processors satisfies `-mNAME`.
    private static boolean suitsBaselineCode(String name) {
        return switch (name) {
            case "mmx", "sse", "sse2" -> true;
            case "omit-leaf-frame-pointer", "no-omit-leaf-frame-pointer" -> true;
            default -> false;
        };
    }
}
