package dev.whet.target.x64.select;

import static java.util.Objects.requireNonNull;

import dev.whet.analysis.CostModel;
import dev.whet.debug.DebugInfo;
import dev.whet.debug.Subprogram;
import dev.whet.ir.Address;
import dev.whet.ir.Block;
import dev.whet.ir.Constant;
import dev.whet.ir.Flag;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.target.x64.cpu.Feature;
import dev.whet.target.x64.cpu.Processor;
import dev.whet.target.x64.isa.Pseudo;
import dev.whet.target.x64.isa.X64;
import org.jspecify.annotations.Nullable;

/// Walks one function backwards, and hands each live instruction to the selector for its kind.
final class Selector {
    private final Selection code;
    private final IntegerSelector integers;
    private final FloatSelector floats;
    private final VectorSelector vectors;
    private final X87Selector x87;
    private final ConditionSelector conditions;
    private final MemorySelector memory;
    private final ControlSelector control;

    Selector(Function function, Processor processor, CostModel costs) {
        code = new Selection(function, processor, costs);
        integers = new IntegerSelector(code);
        floats = new FloatSelector(code);
        vectors = new VectorSelector(code);
        x87 = new X87Selector(code);
        conditions = new ConditionSelector(code, integers, x87);
        memory = new MemorySelector(code, integers);
        control = new ControlSelector(code, x87);
    }

    void run() {
        for (Block block : code.function().reversePostorder().reversed()) {
            code.enter(block);
            Instruction instruction = block.last();
            while (instruction != null) {
                Instruction previous = instruction.previous();
                code.stepTo(instruction);
                if (isDead(instruction)) instruction.remove();
                else if (!goesWith(previous, instruction)) select(instruction);
                instruction = previous;
            }
        }
        control.receiveParameters();
        if (code.function().name().equals("main")) control.setRounding();
    }

    private static boolean isDead(Instruction instruction) {
        return !instruction.hasSideEffects()
                && !(instruction.hasResult() && instruction.result().isUsed());
    }

    /// Whether the instruction will be selected along with the one before it.
    private static boolean goesWith(@Nullable Instruction previous, Instruction instruction) {
        return switch (instruction.op()) {
            case EXTRA_RESULT, ASM_OUTPUT -> true;
            case RETURN -> ControlSelector.isTailCall(previous) && !isDead(requireNonNull(previous));
            default -> previous != null && IntegerSelector.yieldsBoth(previous, instruction) && !isDead(previous);
        };
    }

    private void select(Instruction instruction) {
        switch (instruction.op()) {
            case PHI, COPY, JUMP, TRAP, UNREACHABLE -> {
                return;
            }
            case STORE -> {
                if (instruction.operand(1).type().isWide() && !code.processor().has(Feature.AVX2))
                    throw Selection.withoutWideVectors(instruction);
                if (instruction.operand(1).type() == Type.F80) x87.store(instruction);
                else if (!vectors.storeUpperHalf(instruction)) memory.store(instruction);
            }
            case FENCE -> {
                if (!instruction.has(Flag.ACQ_REL)) code.perform(X64.MFENCE, Type.VOID);
            }
            case PREFETCH -> memory.prefetch(instruction);
            case BARRIER -> markStatement();
            case ASM -> new AsmSelector(code, x87, instruction).select();
            case STACK_RESTORE ->
                code.perform(Pseudo.WRITE_STACK_POINTER, Type.I64, code.register(instruction.operand(0)));
            case CALL -> control.call(instruction);
            case RETURN -> control.returnFrom(instruction);
            case BRANCH -> conditions.branch(instruction);
            case SWITCH -> control.jumpThroughTable(instruction);
            case JUMP_INDIRECT -> control.jumpIndirect(instruction);
            default -> {
                if (!instruction.hasResult()) throw Selection.unsupported(instruction);
                code.define(instruction.result(), compute(instruction));
            }
        }
        instruction.remove();
    }

    private Value compute(Instruction instruction) {
        Type type = instruction.type();
        if (type.isWide() && !code.processor().has(Feature.AVX2)) throw Selection.withoutWideVectors(instruction);
        return switch (instruction.op()) {
            case LOW_HALF, HIGH_HALF, CONCAT -> new WideSelector(code).select(instruction);
            case OPAQUE -> instruction.operand(0);
            case IS_CONSTANT -> Constant.i64(0);
            case STACK_SAVE -> code.compute(Pseudo.READ_STACK_POINTER, Type.I64);
            case THREAD_ADDRESS -> memory.threadAddress((Address) instruction.operand(0));
            case ATOMIC_ADD, ATOMIC_SWAP, ATOMIC_CAS -> memory.atomic(instruction);
            case LOAD -> type == Type.F80 ? x87.select(instruction) : memory.load(instruction);
            case BITCAST -> reinterpret(instruction.operand(0), type);
            case SELECT -> type.isFloat() ? floats.select(instruction) : conditions.select(instruction);
            case SPLAT, EXTRACT_LANE, INSERT_LANE, SHUFFLE -> vectors.select(instruction);
            case INTRINSIC -> new IntrinsicSelector(code).select(instruction);
            default -> arithmetic(instruction);
        };
    }

    private Value arithmetic(Instruction instruction) {
        Type type = instruction.type();
        Type source = instruction.operand(0).type();
        if (instruction.op().isComparison()) {
            if (source.isVector()) throw Selection.unsupported(instruction);
            return conditions.comparison(instruction);
        }
        if (type == Type.F80 || source == Type.F80) return x87.select(instruction);
        if (type.lane().isFloat() || source.lane().isFloat()) return floats.select(instruction);
        if (type.isVector()) return vectors.select(instruction);
        Value lane = instruction.op() == Op.ZEXT ? vectors.extendLane(instruction) : null;
        if (lane != null) return lane;
        Value sum = instruction.op() == Op.ADD || instruction.op() == Op.SUB ? conditions.withCarry(instruction) : null;
        return sum != null ? sum : integers.select(instruction);
    }

    private Value reinterpret(Value value, Type type) {
        if (value instanceof Constant constant) return Constant.ofBits(type, constant.low(), constant.high());
        if (value.type().isIntegerOrPointer() == type.isIntegerOrPointer()) return value;
        return type.isIntegerOrPointer()
                ? vectors.fromVector(code.register(value), Selection.wide(type))
                : vectors.toVector(value, type);
    }

    /// Gives a debugger an instruction to stop at, in a statement that may have no other.
    private void markStatement() {
        Subprogram subprogram = DebugInfo.subprogramOf(code.function());
        if (subprogram != null && subprogram.isSteppable()) code.perform(X64.NOP, Type.VOID);
    }
}
