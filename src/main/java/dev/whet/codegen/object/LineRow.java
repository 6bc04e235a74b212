package dev.whet.codegen.object;

import dev.whet.debug.SourceLine;

/// The instructions from `codeOffset` up to the next row come from `line`.
public record LineRow(int codeOffset, SourceLine line) {}
