package dev.whet.ir.text;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.whet.analysis.SsaVerifier;
import dev.whet.ir.Module;
import dev.whet.source.CompileException;
import dev.whet.source.Location;
import dev.whet.source.SourceFile;
import dev.whet.source.Sources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextFormTest {
    private static Module read(String text, Sources sources) {
        Module module = IrParser.parse(SourceFile.of("test.wir", text), sources);
        SsaVerifier.verifyInput(module);
        return module;
    }

    private static String reprint(String text) {
        return IrPrinter.print(read(text, new Sources()));
    }

    /// This file is version 1 as it was first written, and must stay readable.
    private static String everything() throws IOException {
        return Files.readString(Path.of("src/test/resources/text/everything.wir"));
    }

    @Test
    void everyConstructPrintsAsItWasRead() throws IOException {
        assertEquals(everything(), reprint(everything()));
    }

    @Test
    void lineEndingsMarksAndCommentsChangeNothing() throws IOException {
        String messy =
                "\uFEFF; é\n" + everything().strip().replace("    ", "\t").replace("\n", " ; note\r\n\r\n");
        assertEquals(everything(), reprint(messy));
    }

    @Test
    void shortFormsHaveTheirDefaults() {
        assertEquals("""
                whet-ir 1
                module "test.wir"

                global @g align(2) = { i16 -1, 16 }

                function @f(i32 %0) -> i32 {
                top:
                    branch %0, end, end
                end:
                    %x = phi i32 [top: -1, top: -1]
                    return %x
                }
                """, reprint("""
                whet-ir 1
                global @g align(2) = { i16 65535,
                    0x10, }
                function @f(i32 %9) -> i32 {
                top: branch %9, end, end
                end: %x.4 = phi i32 [top: 0xffffffff]
                    return %x.4 }"""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            %x = frob i32 1 / return 0                    | 3:6 there is no instruction 'frob'
            return %y                                     | 3:8 %y is not defined in @f
            return 5000000000                             | 3:8 5000000000 does not fit in i32
            jump out                                      | 3:6 @f has no block out
            store %p, 1 / return 0                        | 3:11 this constant needs its type before it
            call @g() / return 0                          | 3:6 @g is not declared
            %x = add i32 %p, 1 / return %x                | 3:1 'add' needs i32 as operand 1, not ptr
            %x = sext i8 %n / return 0                    | 3:1 'sext' cannot convert i32 to i8
            %x = fadd i32 1, 2 / return 0                 | 3:1 'fadd' works on floating-point types, not i32
            %n = copy i32 1 / return 0                    | 3:1 this register already has a definition
            %x = add i32 %x, 1 / return 0                 | 3:1 some path gets here without defining %x
            %x = copy i32 1                               | 3:1 a block must end with a terminator
            return 0 / return 1                           | 4:1 this follows the end of a block
            return                                        | 3:1 'return' needs 1 operand, not 0
            a: jump a                                     | 3:4 no edge may lead to the entry block
            a: branch %n, b / b: return 0                 | 3:4 'branch' needs 2 targets, not 1
            switch %n, b [1..3], b [2] / b: return 0      | 3:1 'switch' has cases that overlap
            a: jump b / b: %x = phi i32 [] / return 0     | 4:4 this phi has no value for its predecessor a
            branch %n, a, b / a: %x = neg i32 %n / jump b / b: return %x | 6:4 some path gets here without defining %x
            """)
    void anErrorHasItsPlaceAndCause(String body, String expected) {
        String actual =
                errorIn("whet-ir 1\nfunction @f(i32 %n, ptr %p) -> i32 {\n" + body.replace(" / ", "\n") + "\n}");
        assertTrue(actual.startsWith(expected), actual);
    }

    @Test
    void aNewerVersionIsRefused() {
        assertEquals(
                "1:9 this file is Whet IR version 2, but this Whet reads only up to version 1; use a newer Whet",
                errorIn("whet-ir 2\n#!"));
        assertEquals("1:1 a Whet IR file starts with the line 'whet-ir 1'", errorIn(""));
    }

    @Test
    void aliasesCannotFormACycle() {
        assertTrue(errorIn("whet-ir 1\nalias @a = @b\nalias @b = @a").contains("cycle"));
    }

    /// Whatever is done to a file, it is refused with a position or else round-trips.
    @Test
    void damagedTextNeverCrashes() throws IOException {
        List<String> tokens = List.of(everything().split("(?<=[ \n(,])|(?=[\n),])", -1));
        Random random = new Random(1);
        for (int round = 0; round < 1500; round++) {
            List<String> damaged = new ArrayList<>(tokens);
            String other = random.nextInt(3) == 0 ? "" : tokens.get(random.nextInt(tokens.size()));
            damaged.set(random.nextInt(tokens.size()), other);
            String printed;
            try {
                printed = reprint(String.join("", damaged));
            } catch (CompileException refusal) {
                assertTrue(refusal.position() > 0, refusal.getMessage());
                continue;
            }
            assertEquals(printed, reprint(printed));
        }
    }

    private static String errorIn(String text) {
        Sources sources = new Sources();
        CompileException error = assertThrows(CompileException.class, () -> read(text, sources));
        Location place = sources.locate(error.position());
        return place.line() + ":" + place.column() + " " + error.getMessage();
    }
}
