package dev.whet.cli;

/// The flags of gcc that need no action from Whet.
///
/// A flag is listed only if a program built without it behaves as the flag promises: it tunes speed, size or messages,
/// permits what Whet need not do, or asks for what Whet does anyway. Any other flag is implemented or refused, so that
/// a configure script that tries one learns the truth.
final class GccFlags {
    private GccFlags() {}

    static boolean needsNoAction(String flag) {
        if (flag.startsWith("-fno-")) return tunes(nameOf(flag, 5)) || isAlwaysOff(flag.substring(5));
        if (flag.startsWith("-f")) return tunes(nameOf(flag, 2)) || isAlwaysOn(flag.substring(2));
        if (flag.startsWith("-m")) return suitsBaselineCode(nameOf(flag, 2));
        // Whet's warnings have no names yet. -Wa, -Wl and -Wp pass options on, and are not about warnings.
        if (flag.startsWith("-W")) return flag.length() < 4 || flag.charAt(3) != ',';
        return switch (flag) {
            case "-pipe", "-pedantic", "-pedantic-errors" -> true;
            case "-g", "-g0", "-g1", "-g2", "-g3", "-ggdb", "-ggdb1", "-ggdb2", "-ggdb3" -> true;
            default -> flag.startsWith("-gdwarf") || flag.startsWith("--param=");
        };
    }

    private static String nameOf(String flag, int start) {
        int equals = flag.indexOf('=');
        return flag.substring(start, equals < start ? flag.length() : equals);
    }

    /// Whether both `-fNAME` and `-fno-NAME` are harmless.
    private static boolean tunes(String name) {
        if (name.startsWith("tree-") || name.startsWith("ipa-") || name.startsWith("align-")) return true;
        if (name.startsWith("inline") || name.startsWith("diagnostics-") || name.startsWith("schedule-")) return true;
        return switch (name) {
            case "asynchronous-unwind-tables", "unwind-tables", "omit-frame-pointer", "optimize-sibling-calls" -> true;
            case "function-sections", "data-sections", "lto", "fat-lto-objects", "plt", "ident" -> true;
            case "unroll-loops", "unroll-all-loops", "peel-loops", "unswitch-loops", "vectorize", "slp-vectorize" ->
                true;
            case "gcse", "crossjumping", "expensive-optimizations", "strength-reduce", "reorder-blocks" -> true;
            case "merge-constants", "jump-tables", "tracer", "web", "rename-registers", "defer-pop" -> true;
            case "fast-math", "math-errno", "finite-math-only", "unsafe-math-optimizations", "signed-zeros" -> true;
            case "associative-math", "reciprocal-math", "fp-contract", "excess-precision" -> true;
            case "message-length", "max-errors", "color-diagnostics", "show-column", "verbose-asm" -> true;
            case "debug-prefix-map", "var-tracking", "var-tracking-assignments", "permissive", "random-seed" -> true;
            default -> false;
        };
    }

    /// Whether Whet already does what `-fNAME` asks or permits.
    private static boolean isAlwaysOn(String name) {
        return switch (name) {
            case "hosted", "signed-char", "signed-bitfields", "semantic-interposition" -> true;
            case "delete-null-pointer-checks", "dollars-in-identifiers", "cf-protection=none" -> true;
            default -> false;
        };
    }

    /// Whether Whet already does what `-fno-NAME` asks or permits.
    private static boolean isAlwaysOff(String name) {
        return switch (name) {
            case "common", "stack-protector", "stack-clash-protection", "exceptions", "trapv", "short-enums" -> true;
            case "unsigned-char", "semantic-interposition", "trapping-math", "rounding-math", "sanitize=all" -> true;
            default -> false;
        };
    }

    /// Whether code for the first x86-64 processors satisfies `-mNAME`.
    private static boolean suitsBaselineCode(String name) {
        return switch (name) {
            case "64", "arch", "tune", "mmx", "sse", "sse2", "red-zone" -> true;
            case "omit-leaf-frame-pointer", "no-omit-leaf-frame-pointer", "no-avx", "no-avx2", "no-fma" -> true;
            default -> false;
        };
    }
}
