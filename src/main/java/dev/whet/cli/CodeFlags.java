package dev.whet.cli;

import dev.whet.ir.CodeOption;
import dev.whet.pipeline.Options;
import java.util.EnumSet;

/// The flags of gcc that ask for debugging information, or for machine code with some property.
final class CodeFlags {
    private final Options options;

    CodeFlags(Options options) {
        this.options = options;
    }

    /// Applies `flag`, and says whether it is one of these.
    boolean accept(String flag) {
        return debugging(flag) || protection(flag) || layout(flag) || prefixMap(flag);
    }

    private boolean debugging(String flag) {
        switch (flag) {
            case "-g", "-g1", "-g2", "-g3", "-ggdb", "-ggdb1", "-ggdb2", "-ggdb3" -> options.debugging(true);
            case "-gdwarf", "-gdwarf-2", "-gdwarf-3", "-gdwarf-4", "-gdwarf-5" -> options.debugging(true);
            case "-gline-tables-only" -> options.debugging(true);
            case "-g0", "-ggdb0" -> options.debugging(false);
            case "-gdwarf32", "-gcolumn-info", "-gno-split-dwarf", "-gno-record-gcc-switches" -> {}
            case "-grecord-gcc-switches", "-gno-column-info", "-gz", "-gz=zlib", "-gz=none" -> {}
            default -> {
                return false;
            }
        }
        return true;
    }

    private boolean protection(String flag) {
        switch (flag) {
            case "-fstack-protector" -> guard(CodeOption.GUARD_BUFFERS, "__SSP__", "1");
            case "-fstack-protector-all" -> guard(CodeOption.GUARD_ALL, "__SSP_ALL__", "2");
            case "-fstack-protector-strong" -> guard(CodeOption.GUARD_VARIABLES, "__SSP_STRONG__", "3");
            case "-fno-stack-protector" -> dropGuards();
            case "-fstack-clash-protection" -> options.code(CodeOption.PROBE_STACK, true);
            case "-fno-stack-clash-protection" -> options.code(CodeOption.PROBE_STACK, false);
            case "-fcf-protection", "-fcf-protection=full" -> controlFlow(true, true);
            case "-fcf-protection=branch" -> controlFlow(true, false);
            case "-fcf-protection=return" -> controlFlow(false, true);
            case "-fcf-protection=none", "-fno-cf-protection" -> controlFlow(false, false);
            default -> {
                return false;
            }
        }
        return true;
    }

    private void guard(CodeOption kind, String macro, String value) {
        dropGuards();
        options.code(kind, true).preprocessor().predefine(macro, value);
    }

    private void dropGuards() {
        for (CodeOption kind : EnumSet.range(CodeOption.GUARD_BUFFERS, CodeOption.GUARD_ALL)) {
            options.code(kind, false);
        }
        options.preprocessor()
                .predefine("__SSP__", null)
                .predefine("__SSP_ALL__", null)
                .predefine("__SSP_STRONG__", null);
    }

    private void controlFlow(boolean branches, boolean returns) {
        options.code(CodeOption.MARK_BRANCH_TARGETS, branches).code(CodeOption.SHADOW_STACK, returns);
        int features = (branches ? 1 : 0) | (returns ? 2 : 0);
        options.preprocessor().predefine("__CET__", features == 0 ? null : Integer.toString(features));
    }

    private boolean layout(String flag) {
        boolean on = !flag.startsWith("no-", 2);
        switch (flag) {
            case "-fomit-frame-pointer", "-fno-omit-frame-pointer" -> options.code(CodeOption.FRAME_POINTER, !on);
            case "-mred-zone", "-mno-red-zone" -> options.code(CodeOption.NO_RED_ZONE, !on);
            case "-ffunction-sections", "-fno-function-sections" -> options.code(CodeOption.FUNCTION_SECTIONS, on);
            case "-fdata-sections", "-fno-data-sections" -> options.code(CodeOption.DATA_SECTIONS, on);
            case "-fcommon", "-fno-common" -> options.code(CodeOption.COMMON, on);
            case "-ftls-model=initial-exec", "-ftls-model=local-exec" ->
                options.code(CodeOption.STATIC_THREAD_LOCALS, true);
            case "-ftls-model=global-dynamic", "-ftls-model=local-dynamic" ->
                options.code(CodeOption.STATIC_THREAD_LOCALS, false);
            default -> {
                return false;
            }
        }
        return true;
    }

    private boolean prefixMap(String flag) {
        boolean both = flag.startsWith("-ffile-prefix-map=");
        if (!both && !flag.startsWith("-fdebug-prefix-map=")) return false;
        PreprocessorFlags.addMapping(flag, options.debugPrefixes());
        if (both) PreprocessorFlags.addMapping(flag, options.preprocessor().macroPaths());
        return true;
    }
}
