package dev.whet.cli;

import static dev.whet.cli.Commands.whet;
import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.whet.cli.RandomExpressions.Known;
import dev.whet.ir.Access;
import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Function;
import dev.whet.ir.Module;
import dev.whet.ir.Op;
import dev.whet.ir.Signature;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.ir.text.IrPrinter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// Machine code must compute what the evaluator does. No pass runs first, so the selector meets every shape as it is.
class SelectionTest {
    private static final int FUNCTIONS = Integer.getInteger("functions", 300);
    private static final int EXPRESSIONS_PER_FUNCTION = 8;
    private static final List<Op> IN_PLACE = List.of(Op.ADD, Op.SUB, Op.AND, Op.OR, Op.XOR, Op.SHL, Op.ASHR, Op.ROTR);

    private static final String CHECKER = """
            #include <stdio.h>
            #include <string.h>
            void expect(int function, int expression, void *actual, long low, long high, int size) {
                long wanted[] = {low, high};
                if (memcmp(actual, wanted, size)) printf("f%d is wrong in expression %d\\n", function, expression);
            }
            """;

    @ParameterizedTest
    @CsvSource({"1, -c, code.o, x86-64", "2, -S, code.s, x86-64", "3, -c, code.o, native"})
    void randomExpressionsHaveTheirValues(long seed, String mode, String output, String processor, @TempDir Path folder)
            throws Exception {
        Path source = Files.writeString(folder.resolve("code.wir"), IrPrinter.print(program(new Random(seed))));
        Path checker = Files.writeString(folder.resolve("checker.c"), CHECKER);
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

    private static Module program(Random random) {
        Module module = new Module("random");
        Builder main =
                new Builder(module.addFunction("main", Signature.of(Type.I32)).define());
        for (int number = 0; number < FUNCTIONS; number++) {
            Function function = module.addFunction("f" + number, Signature.of(Type.VOID));
            Builder builder = new Builder(function.define());
            RandomExpressions expressions = new RandomExpressions(random, builder);
            for (int i = 0; i < EXPRESSIONS_PER_FUNCTION; i++) {
                check(builder, expressions, number, i);
            }
            builder.returnWith();
            function.setSsa(true);
            main.call(function.signature(), function.address());
        }
        main.returnWith(Constant.i32(0));
        return module;
    }

    /// Stores an expression's value, or combines it with what the place held, and has the checker look at that.
    private static void check(Builder builder, RandomExpressions expressions, int function, int index) {
        Type type = expressions.anyOf(index % 2 == 0 ? RandomExpressions.INTEGERS : RandomExpressions.TYPES);
        Known result = expressions.expression(type, 1 + index % 3);
        Constant before = expressions.constant(type);
        Value place = expressions.addressOf(before);
        if (index % 4 == 0) {
            Known old = new Known(builder.load(type, place, 0, Access.ANY).result(), before);
            result = requireNonNull(expressions.apply(expressions.anyOf(IN_PLACE), type, 0, old, result));
        }
        builder.store(place, 0, result.value(), Access.ANY);
        Value low = Constant.i64(result.constant().low());
        Value high = Constant.i64(result.constant().high());
        builder.callLibrary(
                "expect",
                Type.VOID,
                Constant.i32(function),
                Constant.i32(index),
                place,
                low,
                high,
                Constant.i32(type.bytes()));
    }
}
