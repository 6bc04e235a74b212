package dev.whet.lang.c.lower;

import dev.whet.ir.Block;
import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Flag;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Module.Rounding;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Slot;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.ir.eval.Evaluator;
import dev.whet.lang.c.debug.FunctionDescription;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.Types;
import dev.whet.source.CompileException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Appends code to a function in source order. Operations on constants are folded at once, so that code under a
/// constant condition is unreachable at every optimization level.
final class Emitter {
    private static final Rounding ROUNDING = Rounding.NEAREST;

    final Builder builder;
    private final Function function;
    private final List<Block> layout = new ArrayList<>();
    private final Map<Block, CompileException> refusals = new HashMap<>();

    /// What the debugger is told, under `-g`.
    @Nullable
    FunctionDescription description;

    Emitter(Function function) {
        this.function = function;
        this.builder = new Builder(function.define());
        layout.add(builder.block());
    }

    /// Gives the instructions that follow this source position.
    void at(int position) {
        builder.setPosition(position);
        if (description != null) description.at(position);
    }

    Block newBlock() {
        return function.newBlock();
    }

    Register newRegister(Type type) {
        return function.newRegister(type);
    }

    /// Goes on in `block`, falling into it if the current block is still open.
    void enter(Block block) {
        if (!builder.block().isTerminated()) builder.jump(block);
        layout.add(block);
        builder.moveToEnd(block);
    }

    /// Goes on after a terminator, in a block that nothing reaches.
    void enterDeadCode() {
        enter(newBlock());
    }

    /// Ends the current block. [#enter] must come next, as after [#branch].
    void jump(Block target) {
        builder.jump(target);
    }

    void branch(Value condition, Block ifTrue, Block ifFalse) {
        if (condition instanceof Constant constant) jump(constant.isZero() ? ifFalse : ifTrue);
        else builder.branch(condition, ifTrue, ifFalse);
    }

    /// Branches to a rarely run block and enters it. Returns the block where the two paths meet.
    Block enterRarelyIf(Value condition) {
        Block rare = newBlock();
        Block join = newBlock();
        branch(condition, rare, join);
        if (rare.predecessorCount() > 0) rare.inEdge(0).setUnlikely(true);
        enter(rare);
        return join;
    }

    /// Ends the program's path here with `trap` or `unreachable`.
    void stop(Op terminator) {
        builder.emit(terminator, Type.VOID);
        enterDeadCode();
    }

    /// Notes that the code here cannot be compiled, which matters only if it can be reached.
    void refuse(String feature, int position) {
        refusals.putIfAbsent(builder.block(), new CompileException(position, feature + " is not supported"));
    }

    /// Lays out the reachable blocks, and returns the first refusal among them.
    @Nullable
    CompileException finish() {
        function.reorderBlocks(layout);
        function.removeUnreachableBlocks();
        if (refusals.isEmpty()) return null;
        for (Block block : function.blocks()) {
            if (refusals.containsKey(block)) return refusals.get(block);
        }
        return null;
    }

    Value unary(Op op, Value operand) {
        return convert(op, operand.type(), operand);
    }

    Value convert(Op op, Type type, Value operand) {
        Constant folded =
                operand instanceof Constant constant ? Evaluator.evaluate(op, type, 0, ROUNDING, constant) : null;
        return folded != null ? folded : builder.convert(op, type, operand);
    }

    Value binary(Op op, Value left, Value right) {
        if (left instanceof Constant a && right instanceof Constant b) {
            Constant folded = Evaluator.evaluate(op, op.isComparison() ? Type.I32 : a.type(), 0, ROUNDING, a, b);
            if (folded != null) return folded;
        }
        return builder.binary(op, left, right);
    }

    Value binary(Op op, Value left, long right) {
        return binary(op, left, Constant.of(left.type(), right));
    }

    Value shift(Op op, Value value, int count) {
        return count == 0 ? value : binary(op, value, count);
    }

    /// Sets a flag on the instruction that has just computed `result`, unless that was folded away.
    Value flag(Value result, Flag flag) {
        Instruction definition = result.definition();
        if (definition != null) definition.set(flag, true);
        return result;
    }

    Value resize(Value integer, Type type, boolean signed) {
        if (integer.type() == type) return integer;
        return convert(type.bits() < integer.type().bits() ? Op.TRUNC : signed ? Op.SEXT : Op.ZEXT, type, integer);
    }

    Value bitcast(Value value, Type type) {
        return value.type() == type ? value : convert(Op.BITCAST, type, value);
    }

    /// The value as it is now, safe from later assignments to the variable that holds it.
    Value snapshot(Value value) {
        return value instanceof Register register && register.name() != null ? builder.unary(Op.COPY, value) : value;
    }

    /// Assigns to a variable, and returns what to use for `value` from now on. If the last instruction computed the
    /// value for this purpose alone, it writes the variable itself.
    Value assign(Register variable, Value value) {
        Instruction last = builder.block().last();
        if (value instanceof Register temporary
                && temporary.name() == null
                && !temporary.isUsed()
                && last != null
                && last.equals(temporary.definition())) {
            last.setResult(variable);
            return variable;
        }
        builder.assign(variable, value);
        return value;
    }

    Slot newSlot(long size, int alignment, @Nullable String name) {
        if (size > IrTypes.MAX_OBJECT_SIZE) refuse("a local object of more than 1 GiB", builder.position());
        return function.newSlot(Math.clamp(size, 1, (int) IrTypes.MAX_OBJECT_SIZE), alignment, name);
    }

    Slot newTemporary(CType type) {
        Slot slot = newSlot(type.size(), type.alignment(), null);
        slot.setBuffer(Types.containsArray(type));
        return slot;
    }

    void copy(Value to, Value from, CType type) {
        if (type.size() == 0 || to.equals(from)) return;
        builder.copyMemory(to, from, type.size()).set(Flag.VOLATILE, type.has(CType.VOLATILE));
    }

    Slot copyToTemporary(Value from, CType type) {
        Slot temporary = newTemporary(type);
        copy(temporary, from, type);
        return temporary;
    }
}
