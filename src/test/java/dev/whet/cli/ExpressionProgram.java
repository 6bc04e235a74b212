package dev.whet.cli;

import static java.util.Objects.requireNonNull;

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
import java.util.List;
import java.util.Random;

/// Writes IR whose functions compute [RandomExpressions]. Linked with [#CHECKER], it prints each that is wrong.
final class ExpressionProgram {
    static final int FUNCTIONS = 300;
    private static final int EXPRESSIONS_PER_FUNCTION = 8;
    private static final List<Op> IN_PLACE = List.of(Op.ADD, Op.SUB, Op.AND, Op.OR, Op.XOR, Op.SHL, Op.ASHR, Op.ROTR);

    static final String CHECKER = """
            #include <stdio.h>
            #include <string.h>
            void expect(int function, int expression, void *actual, long low, long high, int size) {
                long wanted[] = {low, high};
                if (memcmp(actual, wanted, size)) printf("f%d is wrong in expression %d\\n", function, expression);
            }
            """;

    private ExpressionProgram() {}

    static String generate(long seed) {
        Random random = new Random(seed);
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
        return IrPrinter.print(module);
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
