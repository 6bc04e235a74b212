package dev.whet.codegen.object;

import java.util.List;

/// One encoded function. It refers to everything outside itself by name, so it is made without regard to others.
///
/// @param text the instructions, with the entry point first
/// @param constants the jump tables and literals that the instructions reach through labels; often empty
/// @param unwind the changes to the frame, in the order of their offsets
/// @param lines the source lines, in the order of their offsets; empty without `-g`
public record FunctionCode(Chunk text, Chunk constants, List<UnwindStep> unwind, List<LineRow> lines) {}
