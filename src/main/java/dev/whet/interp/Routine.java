package dev.whet.interp;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/// A function of the program, decoded on its first call.
final class Routine implements Callee {
    private final Function function;
    private volatile @Nullable Code code;

    Routine(Function function) {
        this.function = function;
    }

    Function function() {
        return function;
    }

    Code code(Program program) {
        Code decoded = code;
        return decoded != null ? decoded : decode(program);
    }

    private synchronized Code decode(Program program) {
        if (code == null) code = new Decoder(program, function).decode();
        return requireNonNull(code);
    }

    void forEachCount(ObjLongConsumer<Instruction> action) {
        Code decoded = code;
        if (decoded == null) return;
        for (Code.Tally tally : decoded.tallies) {
            for (Instruction instruction : tally.instructions) action.accept(instruction, tally.count);
        }
    }
}
