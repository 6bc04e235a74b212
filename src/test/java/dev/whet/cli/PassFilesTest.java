package dev.whet.cli;

import static dev.whet.cli.Commands.whet;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import dev.whet.analysis.SsaVerifier;
import dev.whet.interp.Interpreter;
import dev.whet.interp.ProgramStop;
import dev.whet.ir.Constant;
import dev.whet.ir.Function;
import dev.whet.ir.Module;
import dev.whet.ir.text.IrParser;
import dev.whet.ir.text.IrPrinter;
import dev.whet.source.SourceFile;
import dev.whet.source.Sources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// Each `.wir` or `.c` file under `passes` is a test, whose comments say what to do and what to expect; `docs/ir.md`
/// lists them. `-Dpasses=TEXT` keeps only the files with that text in their paths.
class PassFilesTest {
    private static final Pattern COMMAND = directive("whet opt\\b");
    private static final Pattern RUN = directive("run:");
    private static final Pattern REMARK = directive("remark:");
    private static final Pattern CALL = Pattern.compile("@?([\\w.]+)\\((.*)\\)\\s*==\\s*(\\S+)");

    /// Makes a loop that a pass has broken a failure instead of a hang.
    private static final long STEP_LIMIT = 100_000_000;

    private static Pattern directive(String keyword) {
        return Pattern.compile("(?:;|//)\\s*" + keyword + "(.*)");
    }

    static List<Path> files() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("src/test/resources/passes"))) {
            return files.filter(Files::isRegularFile)
                    .filter(file -> file.toString().contains(System.getProperty("passes", "")))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("files")
    void meetsItsExpectations(Path file) throws IOException {
        List<String> lines = Files.readAllLines(file);
        Map<Integer, String> commands = find(COMMAND, lines);
        Map<Integer, String> runs = find(RUN, lines);
        Map<Integer, String> remarks = find(REMARK, lines);
        Checks checks = new Checks(lines);
        assertFalse(commands.isEmpty(), file + " has no 'whet opt' comment");
        assertFalse(checks.isEmpty() && runs.isEmpty() && remarks.isEmpty(), file + " expects nothing");
        if (!runs.isEmpty()) checkRuns(file + ", before", whet("opt", file).succeeded(), runs.values());

        for (String command : commands.values()) {
            List<String> arguments = command.isEmpty() ? List.of() : List.of(command.split("\\s+", -1));
            Commands.Result result = whet("opt", file, "--remarks", arguments);
            String output = result.succeeded();
            // The module's name is the file's, which would match too much.
            checks.firstFailure(output.lines()
                            .filter(line -> !line.contains(file.toString()))
                            .toList())
                    .ifPresent(failure -> fail(file + ", " + failure + ", in:\n" + output));
            remarks.forEach((line, remark) -> checkRemark(file + ":" + line + ":", remark, result.err()));
            if (!command.contains("--target")) assertEquals(output, IrPrinter.print(read(output)), file.toString());
            if (!runs.isEmpty()) checkRuns(file + ", after", irAfter(file, arguments, output), runs.values());
        }
    }

    /// The text of each directive, by its line's number.
    private static Map<Integer, String> find(Pattern directive, List<String> lines) {
        Map<Integer, String> found = new TreeMap<>();
        for (int i = 0; i < lines.size(); i++) {
            Matcher matcher = directive.matcher(lines.get(i));
            if (matcher.find()) found.put(i + 1, matcher.group(1).strip());
        }
        return found;
    }

    /// Only IR can be interpreted, so a command that stops at another stage runs again without doing so.
    private static String irAfter(Path file, List<String> arguments, String output) {
        List<String> toIr =
                arguments.stream().filter(word -> !word.startsWith("--target")).toList();
        return toIr.equals(arguments) ? output : whet("opt", file, toIr).succeeded();
    }

    private static void checkRemark(String place, String remark, String log) {
        assertTrue(
                log.lines().anyMatch(line -> line.startsWith(place) && line.contains(remark)),
                () -> place + " lacks the remark '" + remark + "' in:\n" + log);
    }

    private static Module read(String text) {
        Module module = IrParser.parse(SourceFile.of("output.wir", text), new Sources());
        SsaVerifier.verify(module);
        return module;
    }

    private static void checkRuns(String when, String text, Collection<String> runs) {
        Module module = read(text);
        try (Interpreter interpreter = new Interpreter(module, STEP_LIMIT)) {
            for (String run : runs) {
                String context = when + ": " + run + ", in:\n" + text;
                Matcher call = CALL.matcher(run);
                assertTrue(call.matches(), context);
                Function function = assertInstanceOf(Function.class, module.find(call.group(1)), context);
                Constant expected = IrParser.parseConstant(function.signature().result(), call.group(3));
                try {
                    assertEquals(expected, interpreter.call(function, arguments(function, call.group(2))), context);
                } catch (ProgramStop stop) {
                    fail(stop.getMessage() + ": " + context);
                }
            }
        }
    }

    private static Constant[] arguments(Function function, String list) {
        String[] texts = list.isBlank() ? new String[0] : list.split(",", -1);
        assertEquals(function.parameters().size(), texts.length, "the number of arguments for " + function);
        Constant[] arguments = new Constant[texts.length];
        Arrays.setAll(
                arguments,
                i -> IrParser.parseConstant(function.parameters().get(i).type(), texts[i]));
        return arguments;
    }
}
