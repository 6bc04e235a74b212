package dev.whet.lang.c.preprocess;

import dev.whet.source.SourceFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;

/// What Whet writes when asked to precompile a header: a file that includes the header, which is then read anew each
/// time. Meson's builds have only this file on the search path.
public final class PrecompiledHeader {
    public static final String EXTENSION = ".gch";

    private static final String FIRST_LINE = "/* Whet's stand-in for a precompiled header. */\n";

    private PrecompiledHeader() {}

    public static byte[] standingFor(Path header) {
        SourceFile inclusion = Prelude.inclusions("a precompiled header", List.of(header.toAbsolutePath()));
        return (FIRST_LINE + new String(inclusion.bytes(), StandardCharsets.UTF_8)).getBytes(StandardCharsets.UTF_8);
    }

    /// False for one that another compiler made.
    static boolean isStandIn(SourceFile file) {
        byte[] bytes = file.bytes();
        return bytes.length > FIRST_LINE.length()
                && FIRST_LINE.equals(new String(bytes, 0, FIRST_LINE.length(), StandardCharsets.UTF_8));
    }
}
