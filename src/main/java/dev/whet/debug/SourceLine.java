package dev.whet.debug;

/// A row of the line table, but for its address.
///
/// @param file an index in [DebugInfo#files], counted from 1
/// @param endsPrologue whether a breakpoint on the function belongs here
public record SourceLine(int file, int line, int column, boolean endsPrologue) {}
