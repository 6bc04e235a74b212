package dev.whet.lang.diesel;

import dev.whet.source.SourceFile;
import java.nio.file.Path;
import java.util.List;

/// A program, and what the command line says about reading it.
///
/// @param directives `#define` and `#undef` lines that come before the file
/// @param directories where `#include` looks, after the folder of the file that asks
public record DieselInput(SourceFile file, List<String> directives, List<Path> directories) {
    public static DieselInput of(SourceFile file) {
        return new DieselInput(file, List.of(), List.of());
    }
}
