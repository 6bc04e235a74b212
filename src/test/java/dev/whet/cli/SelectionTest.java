package dev.whet.cli;

import static dev.whet.cli.Commands.whet;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.whet.ir.Access;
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
    void wideVectorsAreRefusedWithoutAvx2(@TempDir Path folder) throws Exception {
        Module module = new Module("lanes");
        Function function = module.addFunction("square", Signature.of(Type.VOID, Type.PTR));
        Builder builder = new Builder(function.define());
        Value address = function.parameters().getFirst();
        Value lanes = builder.load(Type.I32X8, address, 0, Access.ANY).result();
        builder.store(address, 0, builder.binary(Op.MUL, lanes, lanes), Access.ANY);
        builder.returnWith();
        Path source = Files.writeString(folder.resolve("lanes.wir"), IrPrinter.print(module));
        whet("cc", "-c", source, "-o", folder.resolve("lanes.o")).failed(1, "need a processor with AVX2");
        whet("cc", "-march=x86-64-v3", "-c", source, "-o", folder.resolve("lanes.o"))
                .succeeded();
    }
}
