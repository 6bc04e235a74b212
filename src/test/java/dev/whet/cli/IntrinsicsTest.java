package dev.whet.cli;

import static dev.whet.cli.Commands.buildAndRun;
import static dev.whet.cli.Commands.buildAndRunWithGcc;
import static dev.whet.cli.Commands.whetProcess;
import static dev.whet.cli.Commands.whetWithInput;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Calls every function of Whet's `<x86intrin.h>` on seeded arguments, and compares the results with those that gcc
/// gets from its own header.
class IntrinsicsTest {
    private static final Pattern DEFINITION =
            Pattern.compile("always_inline__\\)\\)\\s*([\\w ]+?) (_\\w+)\\s*\\(([^)]*)\\)");
    /// Helpers, and functions whose results are not repeatable or whose arguments cannot be arbitrary.
    private static final Pattern UNTESTED = Pattern.compile("__(mmx|sse)_.*|_mm_[gs]etcsr|__rdtscp?|_xgetbv|__bs[fr].");
    /// The interpreter runs no assembly, and its reciprocals are exact.
    private static final Pattern NATIVE_ONLY = Pattern.compile("rcp|rsqrt|stream|fence|pause|clflush|maskmoveu");

    @TempDir
    static Path folder;

    private static List<MatchResult> intrinsics = List.of();

    @BeforeAll
    static void findIntrinsics() {
        String header = whetWithInput("#include <x86intrin.h>", "cc", "-E", "-P", "-xc", "-")
                .succeeded();
        intrinsics = DEFINITION
                .matcher(header)
                .results()
                .filter(each -> !UNTESTED.matcher(each.group(2)).matches())
                .toList();
        assertTrue(intrinsics.size() > 400, header);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-O0", "-O2"})
    void compiled(String level) throws Exception {
        Path program = write(intrinsics);
        assertSameLines(buildAndRunWithGcc(folder, program), buildAndRun(folder, level, program));
    }

    @Test
    void interpreted() throws Exception {
        Path program = write(intrinsics.stream()
                .filter(each -> !NATIVE_ONLY.matcher(each.group(2)).find())
                .toList());
        assertSameLines(
                buildAndRunWithGcc(folder, program),
                Commands.run(whetProcess("run", "--interpret", program), "").succeeded());
    }

    private static void assertSameLines(String expected, String actual) {
        assertEquals(
                List.of(),
                expected.lines().filter(line -> !actual.contains(line)).toList());
    }

    private static Path write(List<MatchResult> tested) throws IOException {
        var text = new StringBuilder(Commands.read(Path.of("src/test/resources/intrinsics/harness.h")));
        var main = new StringBuilder("int main(void) {\n");
        for (MatchResult intrinsic : tested) {
            text.append(testOf(intrinsic.group(1), intrinsic.group(2), intrinsic.group(3)));
            main.append("run(\"%1$s\", test%1$s);\n".formatted(intrinsic.group(2)));
        }
        return Files.writeString(
                folder.resolve("intrinsics.c"), text.append(main).append("}\n"));
    }

    /// A parameter `int __n` must be a constant for gcc, so there is a call for each of several.
    private static String testOf(String result, String name, String parameters) {
        var body = new StringBuilder();
        List<String> arguments = new ArrayList<>();
        for (String parameter :
                parameters.equals("void") ? new String[0] : parameters.trim().split(",\\s*", -1)) {
            if (!parameter.equals("int __n")) body.append(parameter + " = " + argumentFor(parameter) + "; ");
            arguments.add(parameter.substring(parameter.lastIndexOf("__")));
        }
        String call =
                (result.equals("void") ? "EFFECT(" : "RESULT(") + name + "(" + String.join(", ", arguments) + "))";
        for (int constant : parameters.contains("int __n") ? constantsFor(name) : List.of(0)) {
            body.append(parameters.contains("int __n") ? call.replace("__n", Integer.toString(constant)) : call);
        }
        return "static void test" + name + "(void) { " + body + " }\n";
    }

    private static List<Integer> constantsFor(String name) {
        if (name.matches(".*(extract|insert).*|.*shuffle_pd")) return List.of(0, 1, 2, 3);
        return name.contains("shuffle")
                ? List.of(0, 0x1B, 0x44, 0xB1, 0xE4, 0xEE)
                : List.of(0, 1, 4, 8, 15, 16, 33, 64, 200);
    }

    private static String argumentFor(String parameter) {
        if (parameter.contains("*")) return "buffer()";
        return switch (parameter.substring(0, parameter.indexOf(' '))) {
            case "__m128" -> "floats()";
            case "__m128d" -> "doubles()";
            case "__m128i" -> "integers()";
            case "__m64" -> "(__m64) word()";
            case "float", "double" -> "number()";
            default -> "word()";
        };
    }
}
