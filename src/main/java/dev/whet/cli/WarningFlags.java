package dev.whet.cli;

import dev.whet.pipeline.UsageException;
import dev.whet.source.WarningPolicy;

/// The flags of gcc that choose warnings.
final class WarningFlags {
    private final WarningPolicy policy;

    WarningFlags(WarningPolicy policy) {
        this.policy = policy;
    }

    /// Applies `flag`, and says whether it is one of these.
    boolean accept(String flag) {
        switch (flag) {
            case "-w" -> policy.silence();
            case "-W" -> policy.enable("extra", true);
            case "-Werror", "-Wno-error" -> policy.makeAllFatal(flag.equals("-Werror"));
            case "-Werror-implicit-function-declaration" -> policy.makeFatal("implicit-function-declaration", true);
            case "-Wfatal-errors", "-Wno-fatal-errors" -> policy.stopAtFirstError(flag.equals("-Wfatal-errors"));
            case "-pedantic" -> {}
            case "-pedantic-errors" ->
                throw new UsageException(
                        "the option '-pedantic-errors' is not supported, as Whet does not report extensions");
            default -> {
                // -Wa, -Wl and -Wp pass options on, and are not about warnings.
                return flag.startsWith("-W") && !flag.startsWith(",", 3) && named(flag.substring(2));
            }
        }
        return true;
    }

    /// As in gcc, a name that does not exist may only be turned off.
    private boolean named(String word) {
        if (word.startsWith("no-error=")) {
            policy.makeFatal(word.substring("no-error=".length()), false);
        } else if (word.startsWith("no-")) {
            policy.enable(word.substring("no-".length()), false);
        } else {
            boolean fatal = word.startsWith("error=");
            String name = fatal ? word.substring("error=".length()) : word;
            if (!WarningPolicy.knows(name)) return GccFlags.isSilentWarning(name);
            if (fatal) policy.makeFatal(name, true);
            else policy.enable(name, true);
        }
        return true;
    }
}
