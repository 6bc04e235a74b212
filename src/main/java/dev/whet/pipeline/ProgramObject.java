package dev.whet.pipeline;

import java.util.List;

/// A whole program, compiled and ready to link.
///
/// @param imports the names that its files use but do not define. The optimizer may have deleted every use of one, so
///     a linker must be told to look for them if it is to miss what it would in separate objects.
@SuppressWarnings("ArrayRecordComponent") // The object is handed over, and never compared.
public record ProgramObject(byte[] object, List<String> imports) {}
