package dev.whet.target.x64.isa;

import dev.whet.codegen.Constraints;
import dev.whet.ir.InlineAssembly;
import dev.whet.ir.Instruction;
import dev.whet.ir.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// One selected `asm` instruction. Each is an opcode of its own, since each has its own constraints.
///
/// @param bindings where each of the template's operands is
/// @param tied the operand that the result overwrites, or [Constraints#NONE]
/// @param earlyResult whether the result may be written before all operands are read
/// @param clobberedEarly the registers that no operand may be in unless it is fixed there
/// @param written the registers that outputs are fixed to
public record InlineCode(
        InlineAssembly source, List<Binding> bindings, int tied, boolean earlyResult, long clobberedEarly, long written)
        implements X64Opcode {
    /// How an operand of the template is given.
    public enum Kind {
        /// The instruction's result, in a register that the allocator chooses.
        RESULT,
        /// An output in a fixed register.
        OUTPUT,
        REGISTER,
        IMMEDIATE,
        MEMORY,
        X87
    }

    /// One operand of the template.
    ///
    /// @param type the type that gives a register's name its width
    /// @param operand its index among the instruction's operands, if it is one of them
    /// @param offset the displacement of an operand in memory, or the depth of one on the x87 stack
    public record Binding(
            Kind kind, Type type, int operand, @Nullable Reg fixed, int offset) {}

    @Override
    public void constrain(Instruction instruction, Constraints constraints) {
        constraints.clobberEarly(clobberedEarly).clobber(written).tie(tied);
        if (earlyResult) constraints.earlyResult();
        for (Binding binding : bindings) {
            Reg fixed = binding.fixed();
            if (fixed != null && binding.kind() == Kind.REGISTER) constraints.fix(binding.operand(), fixed.number());
        }
    }

    @Override
    public boolean writesFlags() {
        return true;
    }

    @Override
    public String mnemonic() {
        return "x64.asm";
    }

    @Override
    public boolean isTerminator() {
        return false;
    }
}
