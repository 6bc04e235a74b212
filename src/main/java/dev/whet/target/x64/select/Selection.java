package dev.whet.target.x64.select;

import dev.whet.analysis.CostModel;
import dev.whet.analysis.IntList;
import dev.whet.analysis.Loops;
import dev.whet.ir.Block;
import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Slot;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.source.CompileException;
import dev.whet.target.x64.cpu.Processor;
import dev.whet.target.x64.isa.Condition;
import dev.whet.target.x64.isa.Mode;
import dev.whet.target.x64.isa.Pseudo;
import dev.whet.target.x64.isa.Reg;
import dev.whet.target.x64.isa.X64Opcode;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// What the selectors share: the place where machine code goes, and the ways to turn a value into an operand there.
///
/// Users are selected before definitions. So a selector that absorbs a definition, such as a load, just does not use
/// its result; if no one else does, the definition is dead by the time that its own turn comes.
final class Selection {
    /// How many definitions in a row one operand may look through. Unoptimized code can have chains of any length.
    static final int MAX_CHAIN = 4;

    private static final int TYPE_COUNT = Type.values().length;

    private final Function function;
    private final Processor processor;
    private final CostModel costs;
    private final Builder builder;
    private final AddressMatcher addresses;
    private final Loops loops;
    private final int originalRegisterCount;
    /// By the id of a load's result: the [#epoch] in which it reads.
    private final int[] loadEpochs;
    /// The epoch of each instruction of the block that is still to be selected.
    private final IntList epochs = new IntList();
    /// By type: a temporary that gave way to a result, and can be used again. This keeps register ids dense.
    private final @Nullable Register[] spares = new Register[TYPE_COUNT];

    /// Names the current stretch of one block in which nothing writes to memory.
    private int epoch;

    private int lastEpoch;
    private @Nullable Slot scratch;

    Selection(Function function, Processor processor, CostModel costs) {
        this.costs = costs;
        this.processor = processor;
        this.function = function;
        this.builder = new Builder(function.entry());
        this.loops = Loops.of(function);
        this.addresses = new AddressMatcher(this);
        this.originalRegisterCount = function.registerCount();
        this.loadEpochs = new int[originalRegisterCount];
    }

    Function function() {
        return function;
    }

    CostModel costs() {
        return costs;
    }

    Processor processor() {
        return processor;
    }

    static CompileException withoutWideVectors(Instruction instruction) {
        return new CompileException(instruction.position(), "256-bit vectors need a processor with AVX2; see -march");
    }

    /// The type that integer instructions work in for a value of this type: narrow values are computed in 32 bits, and
    /// what lies above them in a register is undefined.
    static Type wide(Type type) {
        return type.bytes() == Long.BYTES ? Type.I64 : Type.I32;
    }

    /// The type of an instruction that must read or write exactly the bytes of this type.
    static Type exact(Type type) {
        return type == Type.PTR ? Type.I64 : type;
    }

    static CompileException unsupported(Instruction instruction) {
        Type type = instruction.hasResult() || instruction.operandCount() == 0
                ? instruction.type()
                : instruction.operand(0).type();
        return new CompileException(
                instruction.position(),
                "'" + instruction.op().mnemonic() + "' on " + type + " is not supported on x86-64");
    }

    // ---- Position

    /// Gets ready to go through the block from its end.
    void enter(Block block) {
        lastEpoch++;
        for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
            epochs.add(lastEpoch);
            // A load that moved past the step of a loop's variable might keep the old value alive.
            if (instruction.writesMemory() || Preparation.isIncrement(instruction)) lastEpoch++;
            else if (instruction.op() == Op.LOAD)
                loadEpochs[instruction.result().id()] = lastEpoch;
        }
    }

    /// Steps back to the next instruction to select. New code goes before it.
    void stepTo(Instruction instruction) {
        epoch = epochs.pop();
        builder.moveBefore(instruction);
    }

    void insertBefore(Instruction instruction) {
        builder.moveBefore(instruction);
    }

    boolean isInThisBlock(Instruction instruction) {
        return instruction.block().equals(builder.block());
    }

    /// Whether doing an instruction's work here would do it about as often as where it stands.
    boolean isInThisLoop(Instruction instruction) {
        return Objects.equals(loops.innermostAround(instruction.block()), loops.innermostAround(builder.block()));
    }

    // ---- Matching

    /// The definition of a value that has no other use, if its work can be done here instead.
    @Nullable
    Instruction sole(Value value) {
        Instruction definition = value.definition();
        return definition != null && definition.result().hasOneUse() && isInThisLoop(definition) ? definition : null;
    }

    @Nullable
    Instruction sole(Value value, Op op) {
        return value.definedBy(op) == null ? null : sole(value);
    }

    /// The load that defines a value that has no other use, if it would read the same here.
    @Nullable
    Instruction foldableLoad(Value value) {
        Instruction load = value.definedBy(Op.LOAD);
        return load != null
                        && load.result().hasOneUse()
                        && loadEpochs[load.result().id()] == epoch
                ? load
                : null;
    }

    /// Whether [#registerOrMemory] would give memory.
    boolean isInMemory(Value value) {
        if (value instanceof Constant) return !value.type().isIntegerOrPointer();
        Instruction load = foldableLoad(value);
        Type type = value.type();
        boolean needsAlignment = type.isVector() && !type.isWide();
        return load != null && (needsAlignment ? load.access().alignment() >= type.bytes() : type.bytes() >= 4);
    }

    // ---- Operands

    /// The value in a register. An instruction reads only the bits that it needs, so truncation costs nothing.
    Input register(Value value) {
        Value source = value;
        for (int i = 0; i < MAX_CHAIN; i++) {
            Instruction cast = source.definition();
            if (cast == null || !keepsLowBits(cast) || !(cast.operand(0) instanceof Register)) break;
            source = cast.operand(0);
        }
        return Input.of(source instanceof Register ? source : copy(source.type(), source));
    }

    static boolean keepsLowBits(Instruction instruction) {
        return (instruction.op() == Op.TRUNC || instruction.op() == Op.BITCAST)
                && instruction.type().isIntegerOrPointer()
                && instruction.operand(0).type().isIntegerOrPointer();
    }

    Input registerOrImmediate(Value value) {
        return value instanceof Constant constant && constant.fitsInt() ? Input.of(value) : register(value);
    }

    /// An operand for an instruction that reads at least 32 bits. A floating-point constant stands for its literal.
    Input registerOrMemory(Value value) {
        if (!isInMemory(value)) return register(value);
        Instruction load = value.definition();
        return load == null ? Input.of(value) : memory(load);
    }

    /// An operand for an integer instruction that reads no more than the value's own bytes.
    Input exactRegisterOrMemory(Value value) {
        Instruction load = foldableLoad(value);
        return load == null ? register(value) : memory(load);
    }

    Input anywhere(Value value) {
        return value instanceof Constant constant && constant.fitsInt() ? Input.of(value) : registerOrMemory(value);
    }

    /// The memory that a load, store or atomic operation accesses.
    Input memory(Instruction access) {
        return addresses.forAccess(access.operand(0), access.immediate());
    }

    AddressMatcher addresses() {
        return addresses;
    }

    /// A place in sixteen bytes of the frame, for values that change between register files by way of memory.
    Input scratch(int offset) {
        if (scratch == null) scratch = function.newSlot(16, 16, "scratch");
        return Input.memory(scratch, offset);
    }

    // ---- Machine code

    /// Adds an instruction whose result has the type that it works in.
    Register compute(X64Opcode opcode, Type type, Input... inputs) {
        return emit(opcode, type, null, type, inputs).result();
    }

    Register computeAs(Type resultType, X64Opcode opcode, Type type, Input... inputs) {
        return emit(opcode, type, null, resultType, inputs).result();
    }

    /// Adds an instruction that has no result.
    void perform(X64Opcode opcode, Type type, Input... inputs) {
        emit(opcode, type, null, Type.VOID, inputs);
    }

    Instruction emit(X64Opcode opcode, Type type, @Nullable Condition condition, Type resultType, Input... inputs) {
        Value[] operands = new Value[inputs.length];
        int memory = Mode.NO_MEMORY;
        for (int i = 0; i < inputs.length; i++) {
            operands[i] = inputs[i].value();
            if (inputs[i].isMemory()) memory = i;
        }
        Instruction instruction =
                new Instruction(opcode, resultType == Type.VOID ? null : temporary(resultType), operands);
        int scale = 0;
        if (memory != Mode.NO_MEMORY) {
            Value index = inputs[memory].index();
            if (index != null) instruction.addOperand(index);
            instruction.setImmediate(inputs[memory].displacement());
            scale = inputs[memory].scale();
        }
        instruction.setDetail(new Mode(type, memory, scale, condition));
        return builder.insert(instruction);
    }

    /// Names what the last instruction, or the caller, left in a register.
    Register resultIn(Reg register, Type type) {
        Instruction instruction = emit(Pseudo.RESULT_IN, type, null, type);
        instruction.setImmediate(register.number());
        return instruction.result();
    }

    Register copy(Type type, Value value) {
        return builder.assign(temporary(type), value).result();
    }

    /// Has the machine code that computed `value` define an instruction's result, and deletes the instruction.
    void replace(Instruction original, Value value) {
        define(original.result(), value);
        original.remove();
    }

    void define(Register result, Value value) {
        Instruction definition = value.definition();
        if (definition != null && definition.op() == Op.MACHINE && isUnusedTemporary(definition.result())) {
            spares[value.type().ordinal()] = definition.result();
            definition.setResult(result);
        } else {
            boolean converts = value.type() != result.type() && !(value instanceof Register);
            builder.assign(result, converts ? copy(value.type(), value) : value);
        }
    }

    private boolean isUnusedTemporary(Register register) {
        return register.id() >= originalRegisterCount && !register.isUsed();
    }

    private Register temporary(Type type) {
        Register spare = spares[type.ordinal()];
        spares[type.ordinal()] = null;
        return spare == null ? function.newRegister(type) : spare;
    }
}
