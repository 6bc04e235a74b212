package dev.whet.target.x64.asm;

import static dev.whet.target.x64.isa.Reg.R10;
import static dev.whet.target.x64.isa.Reg.R11;
import static dev.whet.target.x64.isa.Reg.R12;
import static dev.whet.target.x64.isa.Reg.R13;
import static dev.whet.target.x64.isa.Reg.R14;
import static dev.whet.target.x64.isa.Reg.R15;
import static dev.whet.target.x64.isa.Reg.RAX;
import static dev.whet.target.x64.isa.Reg.RBP;
import static dev.whet.target.x64.isa.Reg.RBX;
import static dev.whet.target.x64.isa.Reg.RDI;
import static dev.whet.target.x64.isa.Reg.RSI;
import static dev.whet.target.x64.isa.Reg.RSP;

import dev.whet.codegen.object.Chunk;
import dev.whet.ir.Aggregate;
import dev.whet.ir.Module;
import dev.whet.ir.Signature;
import dev.whet.ir.Type;
import dev.whet.target.x64.asm.Operand.Immediate;
import dev.whet.target.x64.asm.Operand.InRegister;
import dev.whet.target.x64.asm.Operand.Memory;
import dev.whet.target.x64.isa.Condition;
import dev.whet.target.x64.isa.ControlWords;
import dev.whet.target.x64.isa.Reg;
import dev.whet.target.x64.isa.X64;
import java.util.List;
import java.util.stream.Stream;

/// The code that stands between a JVM and loaded functions, in both directions.
///
/// A gate passes a call on, whatever its signature. It is reached through a [#stub], which puts the real target in
/// `r10` and the number of argument words on the stack in `r11`.
///
/// A gate from Java restores the floating-point control words afterwards, and keeps the address of its frame under a
/// thread-specific key. A callback that has failed adds [#UNWIND] to that value, and the gate to Java then returns
/// from that frame, as `longjmp` would.
public final class Gates {
    /// The names of the gates in the code that [#assemble] gives.
    public static final String FROM_JAVA = "from-java";

    public static final String FROM_JAVA_TOWARD_ZERO = "from-java-toward-zero";
    public static final String TO_JAVA = "to-java";

    /// Not a gate, but a target for one: a function that calls its first argument.
    public static final String CALL_ARGUMENT = "call-argument";

    public static final int UNWIND = 1;

    /// No stub is longer.
    public static final int STUB_SIZE = 32;

    private static final int WORD = Long.BYTES;
    private static final List<Reg> PRESERVED = List.of(RBX, R12, R13, R14, R15);
    private static final List<Reg> RESULTS = joined(Reg.INTEGER_RESULTS, Reg.VECTOR_RESULTS);
    /// `rax` counts the vector arguments of a variadic call.
    private static final List<Reg> ARGUMENTS =
            joined(List.of(RAX, R10, R11), joined(Reg.INTEGER_ARGUMENTS, Reg.VECTOR_ARGUMENTS));

    // The frame, from `rbp` down: the preserved registers, the control words, a scratch word, then the arguments.
    private static final Memory SSE_CONTROL = Memory.at(RBP, -48);
    private static final Memory X87_CONTROL = Memory.at(RBP, -44);
    private static final Memory SCRATCH = Memory.at(RBP, -56);
    private static final int PRESERVED_AT = -40;
    private static final int ARGUMENTS_AT = -192;

    private final BinaryAssembler out = new BinaryAssembler();
    private int places;

    private Gates() {}

    /// The gates, each with a label.
    ///
    /// @param key from `pthread_key_create`
    /// @param getSpecific the address of `pthread_getspecific`
    /// @param setSpecific the address of `pthread_setspecific`
    public static Chunk assemble(int key, long getSpecific, long setSpecific) {
        var gates = new Gates();
        int leave = gates.places++;
        gates.fromJava(FROM_JAVA_TOWARD_ZERO, Module.Rounding.TOWARD_ZERO, key, setSpecific);
        gates.out.jump(null, leave);
        gates.fromJava(FROM_JAVA, Module.Rounding.NEAREST, key, setSpecific);
        gates.out.bind(leave);
        gates.backToJava(key, setSpecific);
        gates.toJava(key, getSpecific, leave);
        gates.out.name(CALL_ARGUMENT);
        gates.out.instruction(X64.JMP, Type.PTR, new InRegister(RDI));
        return gates.out.finish().text();
    }

    /// Code that calls `target` through the gate at address `gate`.
    public static byte[] stub(long gate, long target, int stackWords) {
        var stub = new Chunk();
        stub.put16(0xba49); // movabs r10
        stub.put64(target);
        stub.put16(0xbb41); // mov r11d
        stub.put32(stackWords);
        stub.put(jumpTo(gate));
        return stub.toByteArray();
    }

    /// Code that goes to any address, and changes no register.
    public static byte[] jumpTo(long target) {
        var jump = new Chunk();
        jump.put16(0x25ff); // jmp [rip + 0]
        jump.put32(0);
        jump.put64(target);
        return jump.toByteArray();
    }

    /// At least as many words as a call of such a function passes on the stack, short of any after a `...`.
    public static int stackWords(Signature signature) {
        int integers = 0;
        int floats = 0;
        int others = 0;
        for (Signature.Parameter parameter : signature.parameters()) {
            Aggregate aggregate = parameter.byValue();
            Type type = parameter.type();
            if (aggregate != null) others += Math.ceilDiv(aggregate.size() + aggregate.alignment(), WORD);
            else if (type.bytes() > WORD) others += 3;
            else if (type.isFloat()) floats++;
            else integers++;
        }
        if (others > 0) return others + integers + floats;
        return Math.max(0, integers - Reg.INTEGER_ARGUMENTS.size()) + Math.max(0, floats - Reg.VECTOR_ARGUMENTS.size());
    }

    private void fromJava(String name, Module.Rounding rounding, int key, long setSpecific) {
        openFrame(name);
        save(PRESERVED, PRESERVED_AT);
        out.instruction(X64.STMXCSR, Type.I32, SSE_CONTROL);
        out.instruction(X64.FNSTCW, Type.F80, X87_CONTROL);
        if (rounding == Module.Rounding.TOWARD_ZERO) {
            out.instruction(X64.MOV, Type.I32, SCRATCH, new Immediate(ControlWords.SSE_TOWARD_ZERO));
            out.instruction(X64.LDMXCSR, Type.I32, SCRATCH);
            out.instruction(X64.MOV, Type.I32, SCRATCH, new Immediate(ControlWords.X87_TOWARD_ZERO));
            out.instruction(X64.FLDCW, Type.F80, SCRATCH);
        }
        save(ARGUMENTS, ARGUMENTS_AT);
        move(RSI, new InRegister(RBP));
        callWithKey(setSpecific, key);
        restore(ARGUMENTS, ARGUMENTS_AT);
        passOn();
    }

    /// Needs only `rbp` to be right.
    private void backToJava(int key, long setSpecific) {
        out.instruction(X64.LEA, Type.I64, new InRegister(RSP), Memory.at(RBP, ARGUMENTS_AT));
        save(RESULTS, ARGUMENTS_AT);
        move(RSI, new Immediate(0));
        callWithKey(setSpecific, key);
        out.instruction(X64.LDMXCSR, Type.I32, SSE_CONTROL);
        out.instruction(X64.FLDCW, Type.F80, X87_CONTROL);
        restore(PRESERVED, PRESERVED_AT);
        closeFrame();
    }

    /// The JVM's own entry code sees to the floating-point state.
    private void toJava(int key, long getSpecific, int leave) {
        int unwind = places++;
        openFrame(TO_JAVA);
        passOn();
        save(RESULTS, ARGUMENTS_AT);
        callWithKey(getSpecific, key);
        out.instruction(X64.TEST, Type.I32, new InRegister(RAX), new Immediate(UNWIND));
        out.jump(Condition.NE, unwind);
        closeFrame();
        out.bind(unwind);
        out.instruction(X64.LEA, Type.I64, new InRegister(RBP), Memory.at(RAX, -UNWIND));
        out.jump(null, leave);
    }

    private void openFrame(String name) {
        out.name(name);
        out.instruction(X64.PUSH, Type.PTR, new InRegister(RBP));
        move(RBP, new InRegister(RSP));
        out.instruction(X64.SUB, Type.I64, new InRegister(RSP), new Immediate(-ARGUMENTS_AT));
    }

    private void closeFrame() {
        restore(RESULTS, ARGUMENTS_AT);
        out.instruction(X64.LEAVE, Type.PTR);
        out.instruction(X64.RET, Type.PTR);
    }

    /// Copies the arguments on the stack, as an even number of words so that it stays aligned, and calls the target.
    private void passOn() {
        int next = places++;
        int done = places++;
        var count = new InRegister(R11);
        out.instruction(X64.ADD, Type.I64, count, new Immediate(1));
        out.instruction(X64.AND, Type.I64, count, new Immediate(-2));
        out.jump(Condition.E, done);
        out.instruction(X64.MOV, Type.I64, SCRATCH, new InRegister(RAX));
        out.bind(next);
        move(RAX, new Memory(RBP, R11, WORD, WORD));
        out.instruction(X64.PUSH, Type.PTR, new InRegister(RAX));
        out.instruction(X64.SUB, Type.I64, count, new Immediate(1));
        out.jump(Condition.NE, next);
        move(RAX, SCRATCH);
        out.bind(done);
        out.instruction(X64.CALL, Type.PTR, new InRegister(R10));
    }

    private void callWithKey(long function, int key) {
        move(RDI, new Immediate(key));
        move(RAX, new Immediate(function));
        out.instruction(X64.CALL, Type.PTR, new InRegister(RAX));
    }

    private void move(Reg target, Operand source) {
        out.instruction(X64.MOV, Type.I64, new InRegister(target), source);
    }

    /// Java passes no vectors, so a word of each register is enough.
    private void save(List<Reg> registers, int offset) {
        for (int i = 0; i < registers.size(); i++) {
            Reg register = registers.get(i);
            transfer(register, Memory.at(RBP, offset + i * WORD), new InRegister(register));
        }
    }

    private void restore(List<Reg> registers, int offset) {
        for (int i = 0; i < registers.size(); i++) {
            Reg register = registers.get(i);
            transfer(register, new InRegister(register), Memory.at(RBP, offset + i * WORD));
        }
    }

    private void transfer(Reg register, Operand to, Operand from) {
        if (register.isVector()) out.instruction(X64.MOVSD, Type.F64, to, from);
        else out.instruction(X64.MOV, Type.I64, to, from);
    }

    private static List<Reg> joined(List<Reg> first, List<Reg> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
