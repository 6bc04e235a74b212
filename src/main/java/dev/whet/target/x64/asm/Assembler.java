package dev.whet.target.x64.asm;

import dev.whet.codegen.object.UnwindStep;
import dev.whet.debug.SourceLine;
import dev.whet.ir.Instruction;
import dev.whet.ir.Type;
import dev.whet.target.x64.isa.Condition;
import dev.whet.target.x64.isa.Reg;
import dev.whet.target.x64.isa.X64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Takes the instructions of one function, in order. Places within it are small numbers that the caller chooses.
public interface Assembler {
    /// The alignment of functions and of hot loops, in bytes.
    int CODE_ALIGNMENT = 16;

    /// Adds an instruction, with its destination first. `ptr` stands for 64 bits that need no size prefix, as in
    /// `push`.
    void instruction(X64 opcode, Type type, @Nullable Condition condition, Operand... operands);

    default void instruction(X64 opcode, Type type, Operand... operands) {
        instruction(opcode, type, null, operands);
    }

    /// From now on gives SSE instructions their VEX form, as 256-bit code needs.
    void preferVex();

    /// Adds lines of inline assembly, which only a printer can take.
    void verbatim(String lines);

    /// Jumps to a place if the condition holds, or always if there is none.
    void jump(@Nullable Condition condition, int place);

    /// Says that the next instruction is at this place.
    void bind(int place);

    /// Gives the place of the next instruction a name that data and other functions can refer to.
    void name(String name);

    /// Pads with instructions that do nothing, up to a multiple of [#CODE_ALIGNMENT].
    void align();

    /// Notes a change to the frame that the previous instruction made.
    void unwind(UnwindStep.Kind kind, Reg register, int offset);

    /// Says which instruction of the IR the instructions from here on stand for.
    default void origin(Instruction instruction) {}

    /// Says which source line the instructions from here on come from.
    void line(SourceLine line);

    /// Adds 4, 8 or 16 bytes of read-only data, or those 16 twice, aligned to their size.
    void literal(String name, int size, long low, long high);

    /// Adds a read-only table of the 32-bit distances from its start to each of the named places.
    void table(String name, List<String> targets);
}
