package dev.whet.lang.c.preprocess;

import dev.whet.lang.c.lex.Dialect;
import dev.whet.lang.c.lex.Name;
import dev.whet.lang.c.lex.SplicedText;
import dev.whet.source.SourceFile;
import org.jspecify.annotations.Nullable;

/// A file that has been read, with what is known about including it again.
final class Header {
    final SourceFile file;
    final SplicedText text;

    /// The macro whose `#ifndef` encloses the whole file. While it is defined, the file need not be lexed again.
    @Nullable
    Name guard;

    /// Whether the file holds `#pragma once`.
    boolean once;

    Header(SourceFile file, Dialect dialect) {
        this.file = file;
        this.text = new SplicedText(file, dialect);
    }

    /// The directory that `#include "..."` searches first, as a prefix for a file name.
    String directoryPrefix() {
        return file.name().substring(0, file.name().lastIndexOf('/') + 1);
    }
}
