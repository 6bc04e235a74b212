package dev.whet.source;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

final class DiagnosticsTest {
    private final Sources sources = new Sources();
    private final StringBuilder output = new StringBuilder();
    private final Diagnostics diagnostics = new Diagnostics(sources, output::append);

    @Test
    void pointsAtTheSpotAndOffersHelp() {
        int base = sources.add(SourceFile.of("list.c", "\uFEFFint x;\r\n\té = node.next;"));
        diagnostics
                .error(base + 21, "'%s' is a pointer", "node")
                .help("write '->'")
                .note(base + 7, "declared here")
                .report();
        assertEquals("""
                list.c:2:10: error: 'node' is a pointer
                    2 | \té = node.next;
                      | \t        ^ help: write '->'
                list.c:1:5: note: declared here
                    1 | int x;
                      |     ^
                """, output.toString());
        assertTrue(diagnostics.hasErrors());
    }

    /// Counting from the line's start each time would take minutes.
    @Test
    @Timeout(60)
    void findsEachColumnOfALongLineQuickly() {
        int characters = 1 << 19;
        SourceFile file = SourceFile.of("wide.c", "é;\n" + "é".repeat(characters));
        for (int i = 0; i <= characters; i++) assertEquals(i + 1, file.columnOf(4 + 2 * i));
    }

    @Test
    void clipsLongLinesAroundTheCaret() {
        int base = sources.add(SourceFile.of("wide.c", "a".repeat(5000) + "@" + "b".repeat(5000)));
        diagnostics.error(base + 5000, "stray").report();
        List<String> lines = output.toString().lines().toList();
        assertTrue(lines.get(1).length() < 200);
        assertEquals(lines.get(1).indexOf('@'), lines.get(2).indexOf('^'));
    }

    @Test
    void stopsAtTheErrorLimit() {
        for (int i = 1; i < Diagnostics.ERROR_LIMIT; i++)
            diagnostics.error(Sources.NONE, "wrong").report();
        assertThrows(CompileException.class, diagnostics.error(Sources.NONE, "wrong")::report);
        assertTrue(output.toString().endsWith("whet: error: wrong\nwhet: stopping after 20 errors\n"));
    }

    @Test
    void warningsFollowThePolicyAndSpareSystemHeaders() {
        int user = sources.add(SourceFile.of("a.c", "x"));
        diagnostics
                .warning(sources.include(SourceFile.of("system.h", "y"), user, true), "odd")
                .report();
        diagnostics.setWarnings(new WarningPolicy().silence());
        diagnostics.warning(user, "odd").report();
        assertEquals("", output.toString());

        diagnostics.setWarnings(new WarningPolicy().makeAllFatal(true));
        diagnostics.warning(user, "odd").report();
        assertTrue(diagnostics.hasErrors());
    }
}
