package dev.whet.cli;

import static dev.whet.cli.Commands.buildAndRunWithGcc;
import static dev.whet.cli.Commands.whet;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// The corners of System V's classification that generated structures do not reach.
class ConventionTest {
    @TempDir
    Path folder;

    @Test
    void unusualAggregatesAgreeWithGcc() throws Exception {
        List<String> types = List.of(
                "union { long double real; long words[2]; }",
                "union { long double real; int word; }",
                "union { long double real; double halves[2]; }",
                "union { long double real; struct { float real; int word; long last; } mixed; }",
                "union { union { long double real; long word; } inner; long words[2]; }",
                "union { long words[2]; union { long double real; double half; } inner; }",
                "union { __int128 wide; double halves[2]; }",
                "struct { _Complex long double pair; }",
                "struct { int word; _Complex float straddling; }",
                "struct { long word; } __attribute__((aligned(16)))",
                "struct { char byte; int misaligned; } __attribute__((packed))",
                "struct { float real; int : 8; }",
                "struct { float first; char none[0]; float second; }",
                "struct { double first; char none[0]; double second; }",
                "struct { struct {} nothing; double real; }");
        StringBuilder callees = new StringBuilder();
        StringBuilder calls = new StringBuilder();
        StringBuilder header = new StringBuilder("#include <stdio.h>\n#include <string.h>\n");
        for (int i = 0; i < types.size(); i++) {
            String signature = "T%1$d third%1$d(long a, T%1$d b, T%1$d c, T%1$d d, long e, double f)".formatted(i);
            header.append("typedef %s T%d;\n%s;\n".formatted(types.get(i), i, signature));
            callees.append(signature).append(" { return a == 1 && e == 2 && f == 3 ? d : b; }\n");
            calls.append("""
                    { T%1$d x[3]; memset(x, 0x81, sizeof x); memset(x + 2, 0xA5, sizeof *x);
                      T%1$d y = third%1$d(1, x[0], x[1], x[2], 2, 3); if (memcmp(&y, x + 2, 4)) puts("T%1$d"); }
                    """.formatted(i));
        }
        Path callee = Files.writeString(folder.resolve("callee.c"), header + callees.toString());
        Path caller = Files.writeString(folder.resolve("caller.c"), header + "int main(void) {" + calls + "}");

        assertEquals("", buildAndRunWithGcc(folder, compile(callee), caller));
        assertEquals("", buildAndRunWithGcc(folder, compile(caller), callee));
    }

    private Path compile(Path source) {
        Path object = folder.resolve(source.getFileName() + ".o");
        whet("cc", "-O2", "-c", source, "-o", object).succeeded();
        return object;
    }
}
