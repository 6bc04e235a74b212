package dev.whet.lang.c.lower;

import dev.whet.lang.c.tree.FunctionSymbol;
import dev.whet.lang.c.tree.Symbol.Flag;

/// What the compiler may assume about a C program.
///
/// @param wrapv `-fwrapv`: signed arithmetic wraps
/// @param strictAliasing off with `-fno-strict-aliasing`: objects are accessed only by their own types
/// @param libraryBuiltins off with `-fno-builtin`: `memcpy`, `sqrt` and the like do what the standard says
/// @param optimized whether the optimizer will run
public record LoweringOptions(boolean wrapv, boolean strictAliasing, boolean libraryBuiltins, boolean optimized) {
    /// Assumes nothing, which is right under any options.
    public LoweringOptions cautious() {
        return new LoweringOptions(true, false, false, optimized);
    }

    /// These options as a function's `optimize` attribute changes them.
    LoweringOptions within(FunctionSymbol function) {
        return new LoweringOptions(
                wrapv || function.has(Flag.WRAPPING),
                strictAliasing && !function.has(Flag.LOOSE_ALIASING),
                libraryBuiltins,
                optimized);
    }
}
