package dev.whet.lang.c.tree;

import dev.whet.ir.InlineAssembly;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.Typedef;
import java.util.List;
import java.util.Map;

/// A checked C file.
///
/// @param symbols every function and variable with linkage, in order of first declaration, mere declarations
///     included. Those for which [Symbol#isRoot] holds must be emitted, and then whatever they mention. Static objects
///     without linkage (static locals, string literals, file-scope compound literals) are found only by being mentioned
/// @param typedefs those at file scope
/// @param typeDefinitions where each structure, union and enumeration is defined, in order
/// @param assembly the `asm` declarations outside functions
public record TranslationUnit(
        List<Symbol> symbols,
        List<Typedef> typedefs,
        Map<CType, Integer> typeDefinitions,
        List<InlineAssembly> assembly) {
    public static final TranslationUnit EMPTY = new TranslationUnit(List.of(), List.of(), Map.of(), List.of());
}
