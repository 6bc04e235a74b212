package dev.whet.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.whet.ir.Function;
import dev.whet.pipeline.Language;
import dev.whet.pipeline.Options;
import dev.whet.pipeline.Whet;
import dev.whet.source.CompileException;
import dev.whet.source.SourceFile;
import java.util.List;
import org.junit.jupiter.api.Test;

class LivenessTest {
    /// A function in which `count` variables are live across as many branches.
    private static Function crowded(int count) {
        var text = new StringBuilder("int g(void); void f(void) {");
        for (int i = 0; i < count; i++) text.append("int v" + i + " = g();");
        text.repeat("if (g()) g();", count).append("int sum = 0;");
        for (int i = 0; i < count; i++) text.append("sum += v" + i + ";");
        return new Whet(new Options().passes(List.of()), System.err::print)
                .open(SourceFile.of("crowded.c", text + "}"), Language.C)
                .optimized()
                .definedFunctions()
                .getFirst();
    }

    @Test
    void findsWhatIsLive() {
        Function function = crowded(10);
        assertEquals(10, Liveness.of(function).out(function.entry()).size());
    }

    @Test
    void givesUpOnAnAnswerThatIsTooLarge() {
        Function function = crowded(3000);
        assertNull(Liveness.ifAffordable(function));
        assertThrows(CompileException.class, () -> Liveness.of(function));
    }
}
