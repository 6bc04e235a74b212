package dev.whet.pipeline;

import dev.whet.codegen.Target;
import dev.whet.lang.c.tree.TranslationUnit;
import dev.whet.target.x64.X64Target;

/// The parts that are not connected yet. Replace a method's body with the real call; the class goes when all are.
public final class Pending {
    private Pending() {}

    static String showTree(TranslationUnit unit) {
        throw missing("the tree printer");
    }

    static Target target() {
        return new X64Target();
    }

    private static UsageException missing(String part) {
        return new UsageException(part + " is not connected yet: see pipeline/Pending.java");
    }
}
