package dev.whet.target.x64.asm;

import dev.whet.codegen.object.RelocationKind;
import dev.whet.target.x64.isa.Reg;
import org.jspecify.annotations.Nullable;

/// An operand of one real instruction.
public sealed interface Operand {
    record InRegister(Reg register) implements Operand {}

    record Immediate(long value) implements Operand {}

    /// The memory at `base + index * scale + displacement`.
    record Memory(@Nullable Reg base, @Nullable Reg index, int scale, int displacement) implements Operand {
        public static Memory at(Reg base, int displacement) {
            return new Memory(base, null, 1, displacement);
        }
    }

    /// The memory at a displacement that the linker fills in, from `base` or else from the next instruction.
    record Linked(@Nullable Reg base, RelocationKind kind, String symbol, int addend) implements Operand {
        public static Linked near(String symbol, int addend) {
            return new Linked(null, RelocationKind.RELATIVE_32, symbol, addend);
        }
    }

    /// A word of the thread's control block, at `%fs:offset`. The first holds its own address.
    record ThreadWord(int offset) implements Operand {}

    /// Where a direct call or jump goes.
    record Callee(String symbol) implements Operand {}
}
