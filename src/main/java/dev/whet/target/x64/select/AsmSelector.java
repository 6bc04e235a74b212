package dev.whet.target.x64.select;

import static java.util.Objects.requireNonNull;

import dev.whet.codegen.Constraints;
import dev.whet.ir.Address;
import dev.whet.ir.Constant;
import dev.whet.ir.Flag;
import dev.whet.ir.InlineAssembly;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Slot;
import dev.whet.ir.Type;
import dev.whet.ir.Use;
import dev.whet.ir.Value;
import dev.whet.source.CompileException;
import dev.whet.target.x64.frame.Frame;
import dev.whet.target.x64.isa.InlineCode;
import dev.whet.target.x64.isa.InlineCode.Binding;
import dev.whet.target.x64.isa.InlineCode.Kind;
import dev.whet.target.x64.isa.Linking;
import dev.whet.target.x64.isa.Reg;
import dev.whet.target.x64.isa.X64;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Selects one `asm` instruction, along with the `asm_output`s that read it.
///
/// The allocator places inputs and one output that may be in any register. Every other output, and any operand with a
/// narrower choice, is fixed here to a register that the statement has no other use for.
final class AsmSelector {
    /// Those that other code is least likely to want come first, and those that have to be saved come last.
    private static final List<Reg> CHOICE_ORDER = List.of(
            Reg.R8, Reg.R9, Reg.R10, Reg.R11, Reg.RCX, Reg.RDX, Reg.RSI, Reg.RDI, Reg.RAX, Reg.RBX, Reg.R12, Reg.R13);

    private static final int NONE = Constraints.NONE;

    private final Selection code;
    private final X87Selector x87;
    private final Instruction instruction;
    private final InlineAssembly assembly;
    private final int count;
    /// By the template's operand: its value, or null for an output.
    private final @Nullable Value[] values;

    private final @Nullable Reg[] fixed;
    private final List<Input> inputs = new ArrayList<>();
    /// The template's operands that are on the x87 stack at the start, top first.
    private final List<Integer> stack = new ArrayList<>();

    private final long reserved;
    private long clobbered;
    private long taken;
    private int result = NONE;

    AsmSelector(Selection code, X87Selector x87, Instruction instruction) {
        this.code = code;
        this.x87 = x87;
        this.instruction = instruction;
        assembly = (InlineAssembly) requireNonNull(instruction.detail());
        count = assembly.operands().size();
        values = new Value[count];
        fixed = new Reg[count];
        reserved = Frame.of(code.function()).hasFramePointer() ? Reg.RBP.bit() : 0;
        int next = 0;
        for (int i = 0; i < count; i++) {
            if (!assembly.operands().get(i).isOutput()) values[i] = instruction.operand(next++);
        }
    }

    void select() {
        readClobbers();
        fixNamedRegisters();
        chooseRegisters();
        pushX87Inputs();
        List<Binding> bindings = new ArrayList<>();
        for (int i = 0; i < count; i++) bindings.add(bind(i));
        Type resultType = result == NONE ? Type.VOID : typeOf(result);
        Instruction machine = code.emit(opcode(bindings), Type.I64, null, resultType, inputs.toArray(new Input[0]));
        machine.set(Flag.VOLATILE, instruction.has(Flag.VOLATILE));
        defineOutputs(machine);
    }

    private AsmConstraint constraint(int operand) {
        return new AsmConstraint(assembly.operands().get(operand).constraint());
    }

    private Type typeOf(int operand) {
        Value value = values[operand];
        return value == null ? assembly.operands().get(operand).output() : value.type();
    }

    private boolean isImmediate(int operand) {
        Value value = values[operand];
        return value != null && constraint(operand).allowsImmediate(value);
    }

    /// The registers that an operand may be in, if it needs one and is not tied to another operand's.
    private long choices(int operand) {
        return isImmediate(operand) ? 0 : constraint(operand).registers(typeOf(operand));
    }

    private void readClobbers() {
        for (String name : assembly.clobbers()) {
            Reg register = AsmConstraint.registerNamed(name);
            if (register != null) clobbered |= register.bit() & ~Reg.RSP.bit();
            else if (!name.matches(
                    "%?(memory|cc|flags|fpsr|dirflag|redzone|st(\\([0-7]\\))?|(mm|k)[0-7]|[xyz]mm\\d\\d)")) {
                throw problem("clobbers '" + name + "', which is not a register");
            }
        }
        taken = clobbered;
    }

    private void fixNamedRegisters() {
        long read = clobbered;
        long written = clobbered;
        for (int i = 0; i < count; i++) {
            long choices = choices(i);
            if (Long.bitCount(choices) != 1) continue;
            boolean output = values[i] == null;
            boolean isRead = !output || constraint(i).isEarly() || inputTiedTo(i) != NONE;
            if ((isRead && (read & choices) != 0) || (output && (written & choices) != 0)) {
                throw problem("has two uses for the register of operand " + i);
            }
            if (isRead) read |= choices;
            if (output) written |= choices;
            fixed[i] = Reg.of(Long.numberOfTrailingZeros(choices));
        }
        taken = read | written;
        if ((taken & reserved) != 0) throw problem("cannot use 'rbp', which is the frame pointer of this function");
    }

    private int inputTiedTo(int output) {
        for (int i = 0; i < count; i++) {
            if (constraint(i).tiedOutput() == output) return i;
        }
        return NONE;
    }

    private void chooseRegisters() {
        for (int i = 0; i < count; i++) {
            long choices = choices(i);
            if (fixed[i] == null && choices != 0 && choices != AsmConstraint.classOf(typeOf(i))) choose(i, choices);
        }
        for (int i = 0; i < count; i++) {
            if (values[i] != null || fixed[i] != null || choices(i) == 0) continue;
            if (result == NONE) result = i;
            else choose(i, choices(i));
        }
    }

    private void choose(int operand, long choices) {
        long free = choices & ~taken & ~reserved;
        if (free == 0) throw tooFewRegisters();
        Reg chosen = Reg.of(Long.SIZE - 1 - Long.numberOfLeadingZeros(free));
        for (Reg register : CHOICE_ORDER.reversed()) {
            if ((free & register.bit()) != 0) chosen = register;
        }
        fixed[operand] = chosen;
        taken |= chosen.bit();
    }

    private int x87Depth(int operand) {
        int tied = constraint(operand).tiedOutput();
        return typeOf(operand) != Type.F80
                ? -1
                : constraint(tied >= 0 && tied < count ? tied : operand).x87Depth();
    }

    private void pushX87Inputs() {
        for (int i = 0; i < count; i++) {
            if (values[i] != null && x87Depth(i) >= 0) stack.add(i);
        }
        stack.sort(Comparator.comparingInt(this::x87Depth));
        for (int operand : stack.reversed()) x87.push(requireNonNull(values[operand]));
    }

    private Binding bind(int operand) {
        Type type = typeOf(operand);
        Value value = values[operand];
        int depth = x87Depth(operand);
        if (depth >= 0) return new Binding(Kind.X87, type, NONE, null, value == null ? depth : stack.indexOf(operand));
        if (value == null && choices(operand) != 0) {
            return new Binding(operand == result ? Kind.RESULT : Kind.OUTPUT, type, NONE, fixed[operand], 0);
        }
        if (value == null) throw impossible(operand);
        if (assembly.operands().get(operand).isMemory()) return inMemory(value);
        if (isImmediate(operand)) return new Binding(Kind.IMMEDIATE, type, add(Input.of(value)), null, 0);
        int tied = constraint(operand).tiedOutput();
        int chooser =
                tied >= 0 && tied < count && values[tied] == null && inputTiedTo(tied) == operand ? tied : operand;
        if ((choices(chooser) & AsmConstraint.classOf(type)) == 0) throw impossible(operand);
        return new Binding(Kind.REGISTER, type, add(code.register(value)), fixed[chooser], 0);
    }

    private Binding inMemory(Value address) {
        Value base = address;
        int displacement = 0;
        Instruction sum = address.definedBy(Op.PTRADD);
        if (sum != null && sum.operand(1) instanceof Constant offset && Linking.isSmallOffset(offset.low())) {
            base = sum.operand(0);
            displacement = (int) offset.low();
        }
        boolean direct = base instanceof Slot
                || (base instanceof Address near
                        && Linking.isNear(near.symbol(), code.function().module()));
        return new Binding(
                Kind.MEMORY, Type.PTR, add(direct ? Input.of(base) : code.register(base)), null, displacement);
    }

    private int add(Input input) {
        inputs.add(input);
        return inputs.size() - 1;
    }

    private InlineCode opcode(List<Binding> bindings) {
        long early = clobbered;
        long written = 0;
        for (int i = 0; i < count; i++) {
            Reg register = fixed[i];
            if (register == null || values[i] != null) continue;
            written |= register.bit();
            if (constraint(i).isEarly()) early |= register.bit();
        }
        int tiedInput = result == NONE ? NONE : inputTiedTo(result);
        int tied = tiedInput == NONE ? NONE : bindings.get(tiedInput).operand();
        int spare = Math.min(
                spareRegisters(AsmConstraint.GENERAL, bindings, tied),
                spareRegisters(AsmConstraint.VECTOR, bindings, tied));
        boolean mayShare = result != NONE && tied == NONE && !constraint(result).isEarly();
        if (spare < (mayShare ? -1 : 0)) throw tooFewRegisters();
        // Much code leaves out an `&` and works by luck, so the result shares an input's register only if it must.
        return new InlineCode(assembly, bindings, tied, result != NONE && spare >= 0, early, written);
    }

    /// How many registers of a class are left once the allocator has given each free operand and the result its own.
    private int spareRegisters(long set, List<Binding> bindings, int tied) {
        Set<Value> free = new HashSet<>();
        for (Binding binding : bindings) {
            if (binding.operand() == NONE || binding.operand() == tied || binding.fixed() != null) continue;
            Value value = inputs.get(binding.operand()).value();
            if (value instanceof Register && AsmConstraint.classOf(value.type()) == set) free.add(value);
        }
        int results = result != NONE && AsmConstraint.classOf(typeOf(result)) == set ? 1 : 0;
        return Long.bitCount(set & ~taken & ~reserved) - free.size() - results;
    }

    private void defineOutputs(Instruction machine) {
        @Nullable Register[] outputs = new Register[count];
        if (result != NONE) outputs[result] = machine.result();
        for (int i = 0; i < count; i++) {
            Reg register = fixed[i];
            if (register != null && values[i] == null) outputs[i] = code.resultIn(register, typeOf(i));
        }
        popX87Outputs(outputs);
        for (Use use : instruction.result().uses()) {
            Instruction reader = use.user();
            code.replace(reader, code.copy(reader.type(), requireNonNull(outputs[reader.immediate()])));
        }
    }

    /// The template has popped each input that is tied or clobbered, and pushed the outputs. The rest go here.
    private void popX87Outputs(@Nullable Register[] outputs) {
        for (int depth = 0; depth < 2; depth++) {
            for (int i = 0; i < count; i++) {
                if (values[i] == null && x87Depth(i) == depth) outputs[i] = x87.pop();
            }
        }
        for (int operand : stack) {
            int depth = x87Depth(operand);
            boolean popped = constraint(operand).tiedOutput() >= 0
                    || (depth == 0 && assembly.clobbers().contains("st"))
                    || (depth < 2 && assembly.clobbers().contains("st(" + depth + ")"));
            if (!popped) code.perform(X64.X87_POP, Type.F80);
        }
        for (int i = 0; i < count; i++) {
            if (values[i] == null && outputs[i] == null) throw impossible(i);
        }
    }

    private CompileException impossible(int operand) {
        return problem("cannot meet the constraint '" + constraint(operand).text() + "' of operand " + operand);
    }

    private CompileException tooFewRegisters() {
        return problem("needs more registers than there are");
    }

    private CompileException problem(String predicate) {
        return new CompileException(instruction.position(), "this 'asm' " + predicate);
    }
}
