package dev.whet.cli;

import dev.whet.lang.c.preprocess.PreprocessorOptions;
import org.jspecify.annotations.Nullable;

/// Answers the options with which build tools find out what compiler they have, in the forms that they parse.
final class CcQuestions {
    private static final String MACHINE = "x86_64-linux-gnu";

    /// The version that `__GNUC__` and its companions claim, which is what scripts compare `-dumpversion` with.
    private static final String GCC_VERSION = "4.7.4";

    /// Meson picks a compiler's command line by whether this text names the Free Software Foundation.
    private static final String VERSION = WhetCommand.VERSION + "\n"
            + "Takes the command line of GCC, the Free Software Foundation's compiler, and the C of its version "
            + GCC_VERSION + ".\n";

    private CcQuestions() {}

    /// The answer to `option`, or null if it is no question that Whet answers itself.
    static @Nullable String answer(String option) {
        return switch (option) {
            case "--help" -> CcCommand.HELP;
            case "--version" -> VERSION;
            case "-dumpversion", "-dumpfullversion" -> GCC_VERSION + "\n";
            case "-dumpmachine", "-print-multiarch" -> MACHINE + "\n";
            case "-print-multi-directory" -> ".\n";
            case "-print-multi-lib" -> ".;\n";
            default -> null;
        };
    }

    /// Whether `option` asks where libraries and tools are, which only the `cc` that links can tell.
    static boolean isForLinker(String option) {
        return switch (option) {
            case "-print-search-dirs", "-print-libgcc-file-name", "-print-multi-os-directory", "-print-sysroot" -> true;
            default -> option.startsWith("-print-file-name=") || option.startsWith("-print-prog-name=");
        };
    }

    /// What `-v` starts with. Configure scripts look for "gcc version" in it.
    static String banner() {
        return "Target: " + MACHINE + "\nThread model: posix\ngcc version " + GCC_VERSION + " compatible ("
                + WhetCommand.VERSION + ")\n";
    }

    /// What `-v` says before preprocessing. CMake reads the system's include directories from it.
    static String searchPath(PreprocessorOptions preprocessor) {
        var text = new StringBuilder("#include \"...\" search starts here:\n");
        for (String folder : preprocessor.searchPath(true))
            text.append(' ').append(folder).append('\n');
        text.append("#include <...> search starts here:\n");
        for (String folder : preprocessor.searchPath(false))
            text.append(' ').append(folder).append('\n');
        return text.append("End of search list.\n").toString();
    }
}
