package dev.whet.codegen.object;

/// A field that cannot be filled in until addresses are known.
///
/// @param offset where the field starts, in the [Chunk] or [Section] that holds it
/// @param symbol the name of a function, a variable or a [LocalLabel]
public record Relocation(int offset, RelocationKind kind, String symbol, long addend) {}
