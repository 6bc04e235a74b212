package dev.whet.target.x64.isa;

import dev.whet.ir.Function;
import dev.whet.ir.Global;
import dev.whet.ir.Module;
import dev.whet.ir.Symbol;

/// How position-independent code reaches a symbol.
public final class Linking {
    /// Code and data span at most 2 GB. Like gcc, assume that 16 MB more or less than a symbol is within reach too.
    private static final int MAX_OFFSET = 1 << 24;

    private Linking() {}

    /// Whether the symbol is at a fixed distance from the module's code. If not, its address is in the global offset
    /// table.
    public static boolean isNear(Symbol symbol, Module module) {
        if (symbol.linkage() == Symbol.Linkage.INTERNAL) return true;
        boolean emitted = symbol.isDefined() && symbol.linkage() != Symbol.Linkage.INLINE_ONLY;
        if (symbol.linkage() == Symbol.Linkage.WEAK && !emitted) return false;
        if (symbol.visibility() == Symbol.Visibility.HIDDEN) return true;
        // The linker copies a library's variables into the program that uses them, but not its functions.
        return !module.isSharedLibrary() && (emitted || symbol instanceof Global);
    }

    /// What the names of a function's own places and constants start with. The assembler keeps such names to itself.
    public static String labelPrefix(Function function) {
        return ".L" + function.name() + ".";
    }

    /// Whether an offset from a symbol is small enough to be part of a reference to it.
    public static boolean isSmallOffset(long offset) {
        return offset > -MAX_OFFSET && offset < MAX_OFFSET;
    }
}
