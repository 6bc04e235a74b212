package dev.whet.cli;

import static dev.whet.cli.Commands.whet;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.whet.ir.Builder;
import dev.whet.ir.Function;
import dev.whet.ir.Module;
import dev.whet.ir.Op;
import dev.whet.ir.Signature;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.ir.text.IrPrinter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// Machine code must compute what the evaluator does. No pass runs first, so the selector meets every shape as it is.
class SelectionTest {
    @ParameterizedTest
    @CsvSource({"1, -c, code.o, x86-64", "2, -S, code.s, x86-64", "3, -c, code.o, native"})
    void randomExpressionsHaveTheirValues(long seed, String mode, String output, String processor, @TempDir Path folder)
            throws Exception {
        Path source = Files.writeString(folder.resolve("code.wir"), ExpressionProgram.generate(seed));
        Path checker = Files.writeString(folder.resolve("checker.c"), ExpressionProgram.CHECKER);
        whet("cc", "-O0", "-march=" + processor, mode, source, "-o", folder.resolve(output))
                .succeeded();
        assertEquals("", Commands.buildAndRunWithGcc(folder, checker, folder.resolve(output)));
    }

    @Test
    void whatSse2LacksIsRefusedByName(@TempDir Path folder) throws Exception {
        Module module = new Module("lanes");
        Function function = module.addFunction("square", Signature.of(Type.I64X2, Type.I64X2));
        Builder builder = new Builder(function.define());
        Value lanes = function.parameters().getFirst();
        builder.returnWith(builder.binary(Op.MUL, lanes, lanes));
        Path source = Files.writeString(folder.resolve("lanes.wir"), IrPrinter.print(module));
        whet("cc", "-c", source, "-o", folder.resolve("lanes.o")).failed(1, "'mul' on i64x2 is not supported");
    }
}
