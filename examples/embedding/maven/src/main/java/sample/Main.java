package sample;

import dev.whet.jit.Jit;
import java.lang.foreign.Arena;
import java.util.function.IntConsumer;

/// Compiles C that calls back into Java, and prints 42.
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        Jit jit = new Jit().withCallback("show", IntConsumer.class, System.out::println);
        try (Arena arena = Arena.ofConfined()) {
            jit.compileC("void show(int); void show_twice(int x) { show(2 * x); }", arena)
                    .function("show_twice", IntConsumer.class)
                    .accept(21);
        }
    }
}
