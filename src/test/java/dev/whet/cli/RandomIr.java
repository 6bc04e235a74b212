package dev.whet.cli;

import dev.whet.ir.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/// Writes a module of independent random programs in the IR's text form. Program `n` is the function `@pn`, which takes
/// a number and returns a checksum, with a global and some functions of its own. `main` prints each checksum.
final class RandomIr {
    /// The size of every object that is reached through a pointer.
    static final int OBJECT_BYTES = 320;

    /// A function that takes two pointers and then values of these types.
    record Callee(String name, List<Type> parameters, Type result) {}

    private static final String PRELUDE = """
            whet-ir 1
            global @format internal read_only = { "%ld\\n\\0" }
            function @printf(ptr, ...) -> i32

            ; Returns a checksum of an object, and fills it anew.
            function @stir(ptr %object, i64 %state) -> i64 non_ssa no_inline {
                %at = copy i64 0
                jump next
            next:
                %word = ptradd ptr %object, %at
                %old = load i64 %word
                %state = add i64 %state, %old
                %state = mul i64 %state, 6364136223846793005
                %high = lshr i64 %state, 29
                %state = xor i64 %state, %high
                store %word, %state
                %at = add i64 %at, 8
                %more = ult i64 %at, SIZE
                branch %more, next, done
            done:
                return %state
            }
            """.replace("SIZE", Integer.toString(OBJECT_BYTES));

    private RandomIr() {}

    static String generate(long seed, int programs) {
        var random = new SplittableRandom(seed);
        var text = new StringBuilder(PRELUDE);
        var main = new StringBuilder("function @main() -> i32 {\n");
        for (int number = 0; number < programs; number++) {
            text.append(program(number, random.split()));
            main.append("""
                        %%in%1$d = opaque i64 %2$d
                        %%out%1$d = call i64 @p%1$d(%%in%1$d)
                        call i32 @printf(@format, ..., %%out%1$d)
                    """.formatted(number, argument(number)));
        }
        return text + main.toString() + "    return 0\n}\n";
    }

    /// What `main` passes to a program.
    static long argument(int number) {
        return (number + 1) * 0x9E37_79B9_7F4A_7C15L;
    }

    private static String program(int number, SplittableRandom random) {
        String global = "@g" + number;
        var text = new StringBuilder("\nglobal %s internal align(16) = { zero %d }\n".formatted(global, OBJECT_BYTES));
        List<Callee> callees = new ArrayList<>();
        for (int count = random.nextInt(3); count > 0; count--) {
            var function = new RandomFunction(random, global, List.copyOf(callees));
            callees.add(function.defineHelper("@p" + number + "_" + count));
            text.append(function.text());
        }
        var entry = new RandomFunction(random, global, callees);
        entry.defineEntry("@p" + number);
        return text + entry.text();
    }
}
