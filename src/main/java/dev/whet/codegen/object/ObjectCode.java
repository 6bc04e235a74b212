package dev.whet.codegen.object;

import dev.whet.ir.Module;
import dev.whet.ir.Symbol;
import java.util.List;

/// A whole module as sections of bytes, ready to be written to a file or loaded.
///
/// @param module supplies the linkage and visibility of the names that relocations refer to
public record ObjectCode(
        Module module, List<Section> sections, List<Definition> definitions, List<UnwindRecord> unwind) {
    /// Where a function, a variable or an alias lies.
    public record Definition(Symbol symbol, Section section, long offset, long size) {}
}
