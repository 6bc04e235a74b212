package dev.whet.interp;

import dev.whet.interp.Step.Kind;
import dev.whet.ir.Address;
import dev.whet.ir.Block;
import dev.whet.ir.Constant;
import dev.whet.ir.Edge;
import dev.whet.ir.Flag;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Module;
import dev.whet.ir.Op;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.ir.eval.Scalars;
import dev.whet.source.CompileException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// Turns a function into steps. Each step knows its successor, so jumps cost nothing, and phis become moves on edges.
final class Decoder {
    private final Program program;
    private final Function function;
    private final FrameLayout layout;
    private final Step[] blockStarts;
    private final List<Step> steps = new ArrayList<>();
    private final List<Code.Tally> tallies = new ArrayList<>();
    private Instruction instruction;
    private Step last;

    Decoder(Program program, Function function) {
        this.program = program;
        this.function = function;
        this.layout = new FrameLayout(program, function);
        this.blockStarts = new Step[function.blockCount()];
        for (Block block : function.blocks()) blockStarts[block.id()] = new Step(Kind.NOTHING, block.terminator());
        this.last = blockStarts[0];
        this.instruction = last.source;
    }

    Code decode() {
        for (Block block : function.blocks()) decode(block);
        for (Step step : steps) {
            step.next = skipNothing(step.next);
            step.taken = skipNothing(step.taken);
            for (int i = 0; i < step.targets.length; i++) step.targets[i] = skipNothing(step.targets[i]);
        }
        return new Code(skipNothing(blockStarts[0]), layout, function.signature(), tallies);
    }

    /// Empty blocks can form a loop, so this looks only a little way ahead.
    private static Step skipNothing(Step start) {
        Step step = start;
        for (int skipped = 0; skipped < 8 && step.kind == Kind.NOTHING; skipped++) step = step.next;
        return step;
    }

    private void decode(Block block) {
        last = blockStarts[block.id()];
        for (Instruction each = block.first(); each != null; each = each.next()) {
            instruction = each;
            if (hasWideVector(each)) {
                throw new CompileException(each.position(), "the interpreter has no 256-bit vectors; leave out -march");
            }
            if (program.stepLimit() != Program.UNCOUNTED) count();
            if (each.isTerminator()) terminator(block);
            else if (each.op().isPure() && each.op() != Op.THREAD_ADDRESS) pure();
            else effect();
        }
    }

    private static boolean hasWideVector(Instruction instruction) {
        return instruction.type().isWide()
                || (instruction.operandCount() > 0
                        && instruction
                                .operand(instruction.operandCount() - 1)
                                .type()
                                .isWide());
    }

    /// A call may return never or twice, so what follows it is counted apart.
    private void count() {
        Instruction previous = instruction.previous();
        if (previous == null || previous.op() == Op.CALL) {
            tallies.add(new Code.Tally());
            add(new Step(Kind.COUNT, instruction)).tally = tallies.getLast();
        }
        tallies.getLast().instructions.add(instruction);
    }

    private void pure() {
        Type type = instruction.type();
        Type operandType = instruction.operand(0).type();
        Op op = instruction.op();
        if (op == Op.COPY) {
            move(result(), operand(0), type);
        } else if (!Scalars.covers(type) || !Scalars.covers(operandType)) {
            rare();
        } else if (op == Op.SELECT) {
            add(new Step(Kind.SELECT, instruction, result(), operand(0), operand(1), operand(2)));
        } else if (op == Op.ZEXT) {
            add(Kind.AND, result(), operand(0), layout.placeOf(Constant.i64(operandType.mask())));
        } else if (op == Op.SGT || op == Op.SGE || op == Op.UGT || op == Op.UGE) {
            add(kindOf(op.swapped(), type), result(), operand(1), operand(0));
        } else {
            add(kindOf(op, type), result(), operand(0), operand(instruction.operandCount() - 1));
        }
    }

    private Kind kindOf(Op op, Type type) {
        boolean nativeDouble = type == Type.F64 && program.module().rounding() == Module.Rounding.NEAREST;
        return switch (op) {
            case ADD, PTRADD -> byWidth(type, Kind.ADD_32, Kind.ADD_64);
            case SUB -> byWidth(type, Kind.SUB_32, Kind.SUB_64);
            case MUL -> byWidth(type, Kind.MUL_32, Kind.MUL_64);
            case SHL -> byWidth(type, Kind.SHL_32, Kind.SHL_64);
            case LSHR -> byWidth(type, Kind.LSHR_32, Kind.LSHR_64);
            case ASHR -> byWidth(type, Kind.ASHR_32, Kind.ASHR_64);
            case TRUNC, BITCAST -> byWidth(type, Kind.NARROW_32, Kind.MOVE);
            case SEXT -> Kind.MOVE;
            case AND -> Kind.AND;
            case OR -> Kind.OR;
            case XOR -> Kind.XOR;
            case EQ -> Kind.EQ;
            case NE -> Kind.NE;
            case SLT -> Kind.SLT;
            case SLE -> Kind.SLE;
            case ULT -> Kind.ULT;
            case ULE -> Kind.ULE;
            case FADD -> nativeDouble ? Kind.FADD_64 : Kind.SCALAR;
            case FSUB -> nativeDouble ? Kind.FSUB_64 : Kind.SCALAR;
            case FMUL -> nativeDouble ? Kind.FMUL_64 : Kind.SCALAR;
            case FDIV -> nativeDouble ? Kind.FDIV_64 : Kind.SCALAR;
            default -> Kind.SCALAR;
        };
    }

    private static Kind byWidth(Type type, Kind for32, Kind for64) {
        if (type == Type.I32) return for32;
        return type.bits() == Long.SIZE ? for64 : Kind.SCALAR;
    }

    private void effect() {
        switch (instruction.op()) {
            case PHI, BARRIER, PREFETCH -> {}
            case OPAQUE -> move(result(), operand(0), instruction.type());
            case LOAD -> access(loadKind(instruction.type()));
            case STORE -> access(storeKind(instruction.operand(1).type()));
            case CALL -> call();
            case EXTRA_RESULT -> takeResult(FrameLayout.EXTRA_RESULT);
            case MACHINE -> throw new IllegalArgumentException(function + " holds machine instructions");
            default -> rare();
        }
    }

    private static Kind loadKind(Type type) {
        return switch (type) {
            case I8 -> Kind.LOAD_8;
            case I16 -> Kind.LOAD_16;
            case I32 -> Kind.LOAD_32;
            case F32 -> Kind.LOAD_F32;
            case I64, PTR, F64 -> Kind.LOAD_64;
            default -> Kind.RARE;
        };
    }

    private static Kind storeKind(Type type) {
        return switch (type) {
            case I8 -> Kind.STORE_8;
            case I16 -> Kind.STORE_16;
            case I32, F32 -> Kind.STORE_32;
            case I64, PTR, F64 -> Kind.STORE_64;
            default -> Kind.RARE;
        };
    }

    private void access(Kind kind) {
        if (kind == Kind.RARE || instruction.has(Flag.ATOMIC)) {
            rare();
        } else {
            int value = operand(instruction.operandCount() - 1);
            add(new Step(kind, instruction, result(), operand(0), value, instruction.immediate()));
        }
    }

    private void call() {
        Callee direct = instruction.operand(0) instanceof Address address
                        && address.offset() == 0
                        && address.symbol() instanceof Function callee
                ? program.callee(callee)
                : null;
        // Giving a function an address is costly, so a direct call does without.
        Step step = add(Kind.CALL, 0, direct == null ? operand(0) : 0, 0);
        step.site = new CallSite(instruction.signature(), direct, operands(1));
        if (instruction.hasResult()) takeResult(FrameLayout.RESULT);
    }

    /// The callee may have left other bits above those of the type.
    private void takeResult(int place) {
        Type type = instruction.type();
        if (type.bits() >= Long.SIZE) {
            move(result(), place, type);
        } else if (type == Type.I32) {
            add(Kind.NARROW_32, result(), place, 0);
        } else if (type == Type.F32) {
            add(Kind.AND, result(), place, layout.placeOf(Constant.i64(type.mask())));
        } else {
            int unused = layout.placeOf(Constant.i64((long) Long.SIZE - type.bits()));
            add(Kind.SHL_64, result(), place, unused);
            add(Kind.ASHR_64, result(), result(), unused);
        }
    }

    private void terminator(Block block) {
        switch (instruction.op()) {
            case JUMP -> follow(block.outEdge(0));
            case BRANCH -> {
                Step branch = add(Kind.BRANCH, 0, condition(), 0);
                branch.taken = stepsAlong(block.outEdge(0));
                branch.next = stepsAlong(block.outEdge(1));
            }
            case SWITCH, JUMP_INDIRECT -> {
                Step choice = add(Kind.SWITCH, 0, operand(0), 0);
                choice.targets = new Step[block.successorCount()];
                Arrays.setAll(choice.targets, i -> stepsAlong(block.outEdge(i)));
            }
            case RETURN -> returnValues();
            default -> rare();
        }
    }

    private int condition() {
        if (instruction.operand(0).type() != Type.I128) return operand(0);
        int either = layout.reserve(Type.I64);
        add(Kind.OR, either, operand(0), operand(0) + 1);
        return either;
    }

    private void returnValues() {
        int count = instruction.operandCount();
        if (count == 0 || (count == 1 && Scalars.covers(instruction.operand(0).type()))) {
            add(Kind.RETURN, 0, count == 0 ? layout.placeOf(Constant.i64(0)) : operand(0), 0);
            return;
        }
        int[] words = new int[2 * count];
        Arrays.setAll(
                words,
                i -> operand(i / 2)
                        + i % FrameLayout.wordsIn(instruction.operand(i / 2).type()));
        add(new Step(Kind.RETURN_WORDS, instruction)).operands = words;
    }

    private Step stepsAlong(Edge edge) {
        Step first = new Step(Kind.NOTHING, instruction);
        last = first;
        follow(edge);
        return first;
    }

    /// Phis act at once, so an operand that one of them overwrites is saved first.
    private void follow(Edge edge) {
        List<Instruction> phis = new ArrayList<>();
        for (Instruction phi = edge.target().first(); phi != null && phi.isPhi(); phi = phi.next()) phis.add(phi);
        Set<Value> overwritten = new HashSet<>();
        int[] sources = new int[phis.size()];
        for (int i = 0; i < sources.length; i++) {
            Value value = phis.get(i).operand(edge.index());
            sources[i] = overwritten.contains(value) ? save(value) : layout.placeOf(value);
            overwritten.add(phis.get(i).result());
        }
        for (int i = 0; i < sources.length; i++) {
            move(layout.placeOf(phis.get(i).result()), sources[i], phis.get(i).type());
        }
        last.next = blockStarts[edge.target().id()];
    }

    private int save(Value value) {
        int copy = layout.reserve(value.type());
        move(copy, layout.placeOf(value), value.type());
        return copy;
    }

    private void move(int to, int from, Type type) {
        for (int i = 0; i < FrameLayout.wordsIn(type); i++) add(Kind.MOVE, to + i, from + i, 0);
    }

    private void rare() {
        boolean hasNoValue = instruction.op() == Op.THREAD_ADDRESS;
        add(Kind.RARE, result(), 0, 0).operands = operands(hasNoValue ? 1 : 0);
    }

    private int result() {
        return instruction.hasResult() ? layout.placeOf(instruction.result()) : 0;
    }

    private int operand(int index) {
        return layout.placeOf(instruction.operand(index));
    }

    private int[] operands(int first) {
        int[] places = new int[instruction.operandCount() - first];
        Arrays.setAll(places, i -> operand(first + i));
        return places;
    }

    private Step add(Kind kind, int result, int a, int b) {
        return add(new Step(kind, instruction, result, a, b, 0));
    }

    private Step add(Step step) {
        steps.add(step);
        last.next = step;
        last = step;
        return step;
    }
}
