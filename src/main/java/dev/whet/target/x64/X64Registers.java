package dev.whet.target.x64;

import static dev.whet.target.x64.isa.Reg.R10;
import static dev.whet.target.x64.isa.Reg.R11;
import static dev.whet.target.x64.isa.Reg.R12;
import static dev.whet.target.x64.isa.Reg.R13;
import static dev.whet.target.x64.isa.Reg.R14;
import static dev.whet.target.x64.isa.Reg.R15;
import static dev.whet.target.x64.isa.Reg.R8;
import static dev.whet.target.x64.isa.Reg.R9;
import static dev.whet.target.x64.isa.Reg.RAX;
import static dev.whet.target.x64.isa.Reg.RBP;
import static dev.whet.target.x64.isa.Reg.RBX;
import static dev.whet.target.x64.isa.Reg.RCX;
import static dev.whet.target.x64.isa.Reg.RDI;
import static dev.whet.target.x64.isa.Reg.RDX;
import static dev.whet.target.x64.isa.Reg.RSI;

import dev.whet.codegen.RegisterFile;
import dev.whet.ir.Function;
import dev.whet.ir.Type;
import dev.whet.target.x64.frame.Frame;
import dev.whet.target.x64.isa.Reg;
import java.util.Arrays;

/// The registers that the allocator may use.
public final class X64Registers implements RegisterFile {
    /// Those that need neither saving nor a REX prefix come first. As bases, `r12` and `r13` cost a byte more.
    private final int[] general = numbers(RAX, RDX, RCX, RSI, RDI, R8, R9, R10, R11, RBX, RBP, R14, R15, R12, R13);

    private final int[] vector = numbers(Arrays.copyOfRange(Reg.values(), Reg.XMM0.number(), Reg.values().length));
    private final int[] none = {};

    private static int[] numbers(Reg... registers) {
        int[] numbers = new int[registers.length];
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = registers[i].number();
        }
        return numbers;
    }

    @Override
    public int[] classOf(Type type) {
        return type == Type.F80 ? none : type.isIntegerOrPointer() ? general : vector;
    }

    @Override
    public long reserved(Function function) {
        return Frame.of(function).hasFramePointer() ? RBP.bit() : 0;
    }

    @Override
    public long calleeSaved() {
        return Reg.CALLEE_SAVED;
    }

    @Override
    public String name(int register) {
        return Reg.of(register).spelling(Long.BYTES);
    }
}
