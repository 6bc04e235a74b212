package dev.whet.pipeline;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.whet.ir.Module;
import dev.whet.opt.Pass;
import dev.whet.source.SourceFile;
import dev.whet.source.Sources;
import dev.whet.target.x64.X64Target;
import java.util.List;
import org.junit.jupiter.api.Test;

/// What the loop over stages promises, shown with passes that misbehave.
class StageRunnerTest {
    private final StringBuilder messages = new StringBuilder();

    @Test
    void aFaultNamesTheStageAndTheFirstFunctionThatFailed() {
        InternalFault fault = assertThrows(
                InternalFault.class,
                () -> run((function, _) -> {
                    if (!function.name().equals("first")) throw new IllegalStateException("broken\nbadly");
                }));
        String start = "internal error in stage 'test', function 'second': java.lang.IllegalStateException: broken (";
        assertTrue(fault.getMessage().startsWith(start), fault.getMessage());
        assertEquals(1, fault.getMessage().lines().count());
    }

    @Test
    void brokenIrIsBlamedOnThePassThatLeftIt() {
        InternalFault fault = assertThrows(
                InternalFault.class,
                () -> run((function, _) -> function.entry().terminator().remove()));
        assertTrue(fault.getMessage().contains("stage 'test', function 'first'"), fault.getMessage());
    }

    @Test
    void remarksComeInTheModulesOrder() {
        run((function, context) -> context.remarks().missed(function.entry().terminator(), "saw %s", function.name()));
        assertEquals(
                List.of("missed: saw first [test]", "missed: saw second [test]", "missed: saw third [test]"),
                messages.toString()
                        .lines()
                        .map(line -> line.substring(line.indexOf("missed")))
                        .toList());
    }

    private void run(Pass pass) {
        // The functions grow, so that they are taken up in the opposite order.
        var file = SourceFile.of("a.c", """
                int first(int x) { return x; }
                int second(int x) { return x * x + 1; }
                int third(int x) { return x * x * x + x * x + x + 1; }
                """);
        Options options =
                new Options().passes(List.of()).threads(3).verify(true).remarks(true);
        Module module =
                new Whet(options, messages::append).open(file, Language.C).optimized();
        new StageRunner(
                        options,
                        new Stages(Language.C, Level.O0, null),
                        new X64Target().costs(),
                        new Sources(),
                        new Statistics(),
                        messages::append)
                .run(module, List.of(Stage.function("test", "", Stage.Form.ANY, pass)));
    }
}
