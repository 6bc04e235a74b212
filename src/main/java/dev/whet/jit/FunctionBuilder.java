package dev.whet.jit;

import static java.util.Objects.requireNonNull;

import dev.whet.analysis.Dominators;
import dev.whet.ir.Access;
import dev.whet.ir.Block;
import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Detail;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Local;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Signature;
import dev.whet.ir.Slot;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.ir.Verifier;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Writes the body of one function, in the order in which it runs. [ModuleBuilder#function] makes one.
///
/// Every value has a [Type], and nothing is converted implicitly. An operation on the wrong types throws
/// `IllegalArgumentException` at once, and adds nothing. Arithmetic wraps, integers are taken as signed, and a
/// comparison gives an `i32` that is 0 or 1. What follows a jump or a return, before [#moveTo], is dropped.
public final class FunctionBuilder {
    private final Function function;
    private final Builder out;
    private final Set<Value> locals = Collections.newSetFromMap(new IdentityHashMap<>());
    private final BitSet variables = new BitSet();
    private boolean finished;

    FunctionBuilder(Function function) {
        this.function = function;
        out = new Builder(function.define());
        locals.addAll(function.parameters());
    }

    /// The function itself: to call, to take the address of, or to give a linkage or an attribute.
    public Function function() {
        return function;
    }

    /// The argument at `index`, from 0.
    public Value parameter(int index) {
        return function.parameters().get(index);
    }

    /// A new variable, which is assigned `initial` here.
    public Variable variable(Value initial) {
        Register register = function.newRegister(initial.type());
        variables.set(register.id());
        write(register, initial);
        return new Variable(this, register);
    }

    /// The address of `size` bytes in the frame, aligned for any scalar, which last until the function returns.
    public Value stackSlot(int size) {
        if (size < 1 || size > 1 << 30) throw misuse("a stack slot must have from 1 byte to 1 GiB");
        Slot slot = function.newSlot(size, Type.I128.alignment(), null);
        locals.add(slot);
        return slot;
    }

    /// The sum of two integers or two floating-point numbers.
    public Value add(Value left, Value right) {
        return apply(choose(left, Op.ADD, Op.FADD), left, right);
    }

    /// `left - right`.
    public Value subtract(Value left, Value right) {
        return apply(choose(left, Op.SUB, Op.FSUB), left, right);
    }

    /// `left * right`.
    public Value multiply(Value left, Value right) {
        return apply(choose(left, Op.MUL, Op.FMUL), left, right);
    }

    /// `left / right`. As in C, an integer divisor must not be zero, nor -1 with the least integer.
    public Value divide(Value left, Value right) {
        return apply(choose(left, Op.SDIV, Op.FDIV), left, right);
    }

    /// `left % right` for integers, under the rules of [#divide].
    public Value remainder(Value left, Value right) {
        return apply(Op.SREM, left, right);
    }

    /// `-operand`.
    public Value negate(Value operand) {
        return apply(choose(operand, Op.NEG, Op.FNEG), operand);
    }

    /// `left == right`.
    public Value equal(Value left, Value right) {
        return apply(choose(left, Op.EQ, Op.FEQ), left, right);
    }

    /// `left != right`.
    public Value notEqual(Value left, Value right) {
        return apply(choose(left, Op.NE, Op.FNE), left, right);
    }

    /// `left < right`.
    public Value less(Value left, Value right) {
        return apply(choose(left, Op.SLT, Op.FLT), left, right);
    }

    /// `left <= right`.
    public Value lessOrEqual(Value left, Value right) {
        return apply(choose(left, Op.SLE, Op.FLE), left, right);
    }

    /// `left > right`.
    public Value greater(Value left, Value right) {
        return apply(choose(left, Op.SGT, Op.FGT), left, right);
    }

    /// `left >= right`.
    public Value greaterOrEqual(Value left, Value right) {
        return apply(choose(left, Op.SGE, Op.FGE), left, right);
    }

    /// Any comparison, or any operation whose result has its first operand's type, such as `XOR`, `ULT` or `FSQRT`.
    public Value apply(Op op, Value first, Value... others) {
        if (op.isTerminator() || op.isConversion()) throw misuse("'" + op.mnemonic() + "' has a method of its own");
        return emit(op, op.isComparison() ? Type.I32 : first.type(), prepend(first, others));
    }

    /// A conversion such as `ZEXT`, `UITOF` or `BITCAST`.
    public Value convert(Op op, Type type, Value operand) {
        return emit(op, type, operand);
    }

    /// A signed integer or a floating-point number as another such type, as a cast in C would give it.
    public Value convert(Type type, Value operand) {
        Type from = operand.type();
        if (from == type) return operand;
        if (from.isFloat()) return convert(type.isFloat() ? Op.FCONVERT : Op.FTOSI, type, operand);
        if (type.isFloat())
            return convert(Op.SITOF, type, from.bits() < Integer.SIZE ? convert(Type.I32, operand) : operand);
        return convert(type.bits() < from.bits() ? Op.TRUNC : Op.SEXT, type, operand);
    }

    /// `ifTrue` unless `condition` is zero. Both have been computed.
    public Value select(Value condition, Value ifTrue, Value ifFalse) {
        return emit(Op.SELECT, ifTrue.type(), condition, ifTrue, ifFalse);
    }

    /// The address of element `index`, a signed integer, in an array of `type`.
    public Value element(Type type, Value array, Value index) {
        return apply(Op.PTRADD, array, multiply(convert(Type.I64, index), Constant.i64(type.alignment())));
    }

    /// Reads memory, at any alignment.
    public Value load(Type type, Value address) {
        return append(Op.LOAD, type, Access.ANY, address).result();
    }

    /// Writes memory, at any alignment.
    public void store(Value address, Value value) {
        append(Op.STORE, Type.VOID, Access.ANY, address, value);
    }

    /// Calls a function of this module that has a result.
    public Value call(Function callee, Value... arguments) {
        if (callee.signature().result() == Type.VOID) throw misuse(callee + " has no result, so it needs callVoid");
        return addCall(callee, arguments).result();
    }

    /// Calls a function of this module, and drops any result.
    public void callVoid(Function callee, Value... arguments) {
        addCall(callee, arguments);
    }

    /// Calls through a pointer to a function whose parameters have the arguments' types.
    ///
    /// @return the result, or null if `result` is `VOID`
    public @Nullable Value callPointer(Type result, Value pointer, Value... arguments) {
        Signature signature = Signature.of(result, typesOf(arguments));
        Instruction call = append(Op.CALL, result, signature, prepend(pointer, arguments));
        return call.hasResult() ? call.result() : null;
    }

    /// Returns the function's result; with no argument, from a function that has none.
    public void returnWith(Value... result) {
        append(Op.RETURN, Type.VOID, null, result);
    }

    /// Writes code that runs unless `condition` is zero.
    public void ifThen(Value condition, Runnable then) {
        ifElse(condition, then, () -> {});
    }

    /// Writes code for when `condition` is not zero, and for when it is.
    public void ifElse(Value condition, Runnable then, Runnable otherwise) {
        Block ifTrue = newBlock();
        Block ifFalse = newBlock();
        Block after = newBlock();
        branch(condition, ifTrue, ifFalse);
        fill(ifTrue, then, after);
        fill(ifFalse, otherwise, after);
        moveTo(after);
    }

    /// Writes a loop that runs `body` until `condition` gives zero. Each is called once, to write its code.
    public void whileLoop(Supplier<Value> condition, Runnable body) {
        Block test = newBlock();
        Block inside = newBlock();
        Block after = newBlock();
        jump(test);
        moveTo(test);
        branch(condition.get(), inside, after);
        fill(inside, body, test);
        moveTo(after);
    }

    /// A block for [#jump] and [#branch] to lead to, and [#moveTo] to fill.
    public Block newBlock() {
        return function.newBlock();
    }

    /// Goes on writing at the end of `block`.
    public void moveTo(Block block) {
        out.moveToEnd(own(block));
    }

    /// Ends this block by going to `target`.
    public void jump(Block target) {
        own(target);
        append(Op.JUMP, Type.VOID, null).block().addSuccessor(target);
    }

    /// Ends this block by going to `ifTrue` unless `condition` is zero.
    public void branch(Value condition, Block ifTrue, Block ifFalse) {
        own(ifTrue);
        own(ifFalse);
        Block block = append(Op.BRANCH, Type.VOID, null, condition).block();
        block.addSuccessor(ifTrue);
        block.addSuccessor(ifFalse);
    }

    Value read(Register variable) {
        locals.add(variable);
        return emit(Op.COPY, variable.type(), variable);
    }

    void write(Register variable, Value value) {
        if (value.type() != variable.type())
            throw misuse("a variable of " + variable.type() + " cannot hold " + value.type());
        insert(Op.COPY, variable, null, value);
    }

    void finish() {
        if (finished) return;
        function.removeUnreachableBlocks();
        for (Block block : function.blocks()) {
            if (block.isTerminated()) continue;
            if (function.signature().result() != Type.VOID) {
                throw new IllegalStateException(function + " can reach its end without returning a result");
            }
            new Builder(block).returnWith();
        }
        checkDominance();
        finished = true;
    }

    /// Outside SSA such a value would silently be zero.
    private void checkDominance() {
        Dominators dominators = Dominators.of(function);
        var homes = new Block[function.registerCount()];
        for (Register parameter : function.parameters()) homes[parameter.id()] = function.entry();
        for (Block block : function.reversePostorder()) {
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                for (int i = 0; i < instruction.operandCount(); i++) {
                    if (!(instruction.operand(i) instanceof Register used) || variables.get(used.id())) continue;
                    if (homes[used.id()] == null || !dominators.dominates(homes[used.id()], block)) {
                        throw new IllegalStateException(function + " uses a value at '" + instruction
                                + "' that some path has not computed; carry it in a Variable");
                    }
                }
                if (instruction.hasResult()) homes[instruction.result().id()] = block;
            }
        }
    }

    private void fill(Block block, Runnable code, Block next) {
        moveTo(block);
        code.run();
        if (!out.block().isTerminated()) jump(next);
    }

    private Instruction addCall(Function callee, Value... arguments) {
        if (callee.module() != function.module()) throw misuse(callee + " belongs to another module; declare it here");
        Signature declared = callee.signature();
        Signature passed = Signature.of(declared.result(), typesOf(arguments));
        int count = declared.parameters().size();
        boolean fits = declared.isVariadic() ? arguments.length >= count : arguments.length == count;
        for (int i = 0; fits && i < count; i++)
            fits = declared.parameters().get(i).type() == arguments[i].type();
        if (!fits) throw misuse(callee + " is " + Carriers.spell(declared) + ", not " + Carriers.spell(passed));
        var signature = new Signature(passed.results(), null, passed.parameters(), declared.fixedCount());
        return append(Op.CALL, declared.result(), signature, prepend(callee.address(), arguments));
    }

    private Value emit(Op op, Type type, Value... operands) {
        if (op == Op.PHI || op == Op.CALL || op == Op.MACHINE || op == Op.ASM || type == Type.VOID) {
            throw misuse("'" + op.mnemonic() + "' cannot be written this way");
        }
        return append(op, type, null, operands).result();
    }

    private Instruction append(Op op, Type type, @Nullable Detail detail, Value... operands) {
        return insert(op, type == Type.VOID ? null : function.newRegister(type), detail, operands);
    }

    private Instruction insert(Op op, @Nullable Register result, @Nullable Detail detail, Value... operands) {
        if (finished) throw new IllegalStateException(function + " has been built");
        for (Value operand : operands) {
            if (requireNonNull(operand) instanceof Local && !locals.contains(operand)) {
                throw misuse("a value of another function cannot be used");
            }
        }
        if (op.arity() != Op.ANY_ARITY && op.arity() != operands.length) {
            throw misuse("'" + op.mnemonic() + "' takes " + op.arity() + " operands");
        }
        if (out.block().isTerminated()) out.moveToEnd(newBlock());
        Instruction instruction = out.insert(new Instruction(op, result, operands));
        instruction.setDetail(detail);
        String problem = op == Op.JUMP || op == Op.BRANCH
                ? problemWithCondition(operands)
                : Verifier.problemWithTypes(instruction);
        if (problem != null) {
            instruction.remove();
            throw misuse("'" + op.mnemonic() + "' of " + Arrays.toString(typesOf(operands)) + ": " + problem);
        }
        if (result != null) locals.add(result);
        return instruction;
    }

    private static @Nullable String problemWithCondition(Value... condition) {
        return condition.length == 0 || condition[0].type() == Type.I32 ? null : "a condition must be an i32";
    }

    private Block own(Block block) {
        if (block.function() != function) throw misuse("a block of another function cannot be used");
        return block;
    }

    private IllegalArgumentException misuse(String problem) {
        return new IllegalArgumentException(problem + ", in " + function);
    }

    private static Op choose(Value operand, Op forIntegers, Op forFloats) {
        return operand.type().lane().isFloat() ? forFloats : forIntegers;
    }

    private static Type[] typesOf(Value... values) {
        var types = new Type[values.length];
        Arrays.setAll(types, i -> values[i].type());
        return types;
    }

    private static Value[] prepend(Value first, Value... others) {
        var all = new Value[others.length + 1];
        all[0] = first;
        System.arraycopy(others, 0, all, 1, others.length);
        return all;
    }
}
