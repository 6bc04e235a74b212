package dev.whet.lang.c.tree;

import java.util.List;

/// A checked C file.
///
/// @param symbols every function and variable with linkage, in order of first declaration, mere declarations
///     included. Those for which [Symbol#isRoot] holds must be emitted, and then whatever they mention. Static objects
///     without linkage (static locals, string literals, file-scope compound literals) are found only by being mentioned
public record TranslationUnit(List<Symbol> symbols) {}
