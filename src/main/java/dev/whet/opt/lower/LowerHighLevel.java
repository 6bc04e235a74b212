package dev.whet.opt.lower;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.Access;
import dev.whet.ir.Address;
import dev.whet.ir.Block;
import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Module;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.RunTimeErrors;
import dev.whet.ir.Slot;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.source.Sources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/// Replaces the teaching languages' operations by plain IR with explicit checks.
///
///     x = load_element a, i     =>     if i >=u length: fail "file:line:column: ..."; x = load a + 4 * i
///
/// It runs late, so that until then the program can still be written back in its own language. It keeps SSA form.
public final class LowerHighLevel {
    /// Larger arrays go on the heap, so that the stack is sure to hold the deepest calls allowed.
    private static final int MAX_FRAME_ARRAY_BYTES = 256;

    private final Module module;
    private final Sources sources;
    private final RunTime runTime;
    private final Address queue;
    private final Address queueLength;
    private final Address depth;
    /// One more than the greatest `n` in any `argument n`. Values that are queued past that are not kept.
    private final int queueCapacity;

    private LowerHighLevel(Module module, Sources sources, int queueCapacity) {
        this.module = module;
        this.sources = sources;
        this.queueCapacity = queueCapacity;
        runTime = new RunTime(module);
        queue = runTime.variable("queue", (queueCapacity + 1) * Integer.BYTES);
        queueLength = runTime.variable("queue_length", Integer.BYTES);
        depth = runTime.variable("depth", Integer.BYTES);
    }

    /// Lowers every function. A module that needs nothing is left as it is.
    ///
    /// @param limitsCalls whether calls that are nested too deeply are a run-time error, rather than undefined
    public static void run(Module module, Sources sources, boolean limitsCalls) {
        List<Function> functions = module.definedFunctions();
        boolean needed = limitsCalls;
        int queueCapacity = 0;
        for (Function function : functions) {
            for (Instruction instruction : instructionsOf(function)) {
                needed |= instruction.op().isHighLevel();
                queueCapacity =
                        Math.max(queueCapacity, instruction.op() == Op.ARGUMENT ? argumentIndex(instruction) + 1 : 0);
            }
        }
        if (needed) {
            LowerHighLevel lowering = new LowerHighLevel(module, sources, queueCapacity);
            functions.forEach(function -> lowering.new Body(function, limitsCalls).lower());
        }
    }

    private static List<Instruction> instructionsOf(Function function) {
        List<Instruction> all = new ArrayList<>();
        for (Block block : function.blocks()) {
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                all.add(instruction);
            }
        }
        return all;
    }

    private static int argumentIndex(Instruction argument) {
        return (int) ((Constant) argument.operand(0)).low();
    }

    private Address message(int position, String format) {
        String place = sources.contains(position) ? sources.locate(position).toString() : module.name();
        return runTime.text(place.replace("%", "%%") + ": error: " + format + "\n");
    }

    private static Register loadInt(Builder builder, Value address) {
        return builder.load(Type.I32, address, 0, Access.aligned(Integer.BYTES)).result();
    }

    private static void storeInt(Builder builder, Value address, Value value) {
        builder.store(address, 0, value, Access.aligned(Integer.BYTES));
    }

    private final class Body {
        private final Function function;
        private final boolean limitsCalls;
        private final Map<Integer, Register> arguments = new HashMap<>();
        private final Map<Slot, Value> arrays = new LinkedHashMap<>();
        private Value argumentCount = Constant.i32(0);

        Body(Function function, boolean limitsCalls) {
            this.function = function;
            this.limitsCalls = limitsCalls;
        }

        void lower() {
            List<Instruction> instructions = instructionsOf(function);
            ahead(instructions.getFirst(), builder -> enter(builder, instructions));
            // Last first, so that splitting a block moves each instruction only once.
            for (Instruction instruction : instructions.reversed()) {
                if (instruction.op().isHighLevel()) {
                    replace(instruction);
                } else if (instruction.op() == Op.CALL && limitsCalls) {
                    limit(instruction);
                } else if (instruction.op() == Op.RETURN) {
                    freeArrays(Builder.before(instruction));
                }
            }
            arrays.forEach(Slot::replaceUsesWith);
        }

        /// Puts code that may branch ahead of an instruction.
        private void ahead(Instruction instruction, Consumer<Builder> code) {
            Builder builder = new Builder(instruction.block());
            builder.setPosition(instruction.position());
            Block rest = instruction.block().splitBefore(instruction);
            code.accept(builder);
            builder.jump(rest);
        }

        private void enter(Builder builder, List<Instruction> instructions) {
            if (limitsCalls && function.name().equals("main")) {
                runTime.growStack(builder);
            }
            if (queueCapacity > 0) {
                argumentCount = loadInt(builder, queueLength);
                storeInt(builder, queueLength, Constant.i32(0));
            }
            int frameBytes = 0;
            for (Instruction instruction : instructions) {
                Op op = instruction.op();
                if (op == Op.ARGUMENT) {
                    arguments.computeIfAbsent(
                            argumentIndex(instruction),
                            index -> loadInt(builder, queue.plus((long) index * Integer.BYTES)));
                } else if ((op == Op.LOAD_ELEMENT || op == Op.STORE_ELEMENT || (op == Op.MEMSET && limitsCalls))
                        && instruction.operand(0) instanceof Slot array
                        && !arrays.containsKey(array)) {
                    if (array.size() > MAX_FRAME_ARRAY_BYTES - frameBytes) {
                        arrays.put(
                                array,
                                runTime.allocate(
                                        builder,
                                        array.size(),
                                        message(instruction.position(), RunTimeErrors.NO_MEMORY)));
                        function.slots().remove(array);
                    } else {
                        frameBytes += array.size();
                        builder.clearMemory(array, array.size());
                        arrays.put(array, array);
                    }
                }
            }
        }

        private void freeArrays(Builder builder) {
            for (Value memory : arrays.values()) {
                if (memory instanceof Register) {
                    builder.callLibrary("free", Type.VOID, memory);
                }
            }
        }

        private void limit(Instruction call) {
            Builder after = Builder.before(requireNonNull(call.next()));
            storeInt(after, depth, after.binary(Op.SUB, loadInt(after, depth), 1));
            ahead(call, builder -> {
                Register deeper = builder.binary(Op.ADD, loadInt(builder, depth), 1);
                check(
                        builder,
                        builder.binary(Op.SGT, deeper, RunTimeErrors.MAX_CALL_DEPTH),
                        RunTimeErrors.TOO_DEEP,
                        deeper);
                storeInt(builder, depth, deeper);
            });
        }

        private void check(Builder builder, Value isWrong, String format, Value number) {
            runTime.failIf(builder, isWrong, message(builder.position(), format), number);
        }

        private void replace(Instruction instruction) {
            ahead(instruction, builder -> {
                if (instruction.hasResult()) {
                    Value value = compute(instruction, builder);
                    Register result = instruction.result();
                    instruction.remove();
                    if (function.isSsa()) {
                        result.replaceUsesWith(value);
                    } else {
                        builder.assign(result, value);
                    }
                } else {
                    perform(instruction, builder);
                    instruction.remove();
                }
            });
        }

        private Value compute(Instruction instruction, Builder builder) {
            int position = instruction.position();
            return switch (instruction.op()) {
                case LOGICAL_NOT -> builder.binary(Op.EQ, instruction.operand(0), 0);
                case LOGICAL_AND, LOGICAL_OR ->
                    builder.binary(
                            instruction.op() == Op.LOGICAL_AND ? Op.AND : Op.OR,
                            builder.binary(Op.NE, instruction.operand(0), 0),
                            builder.binary(Op.NE, instruction.operand(1), 0));
                case CHECKED_DIV, CHECKED_REM -> divide(instruction, builder);
                case READ ->
                    runTime.read(
                            builder,
                            message(position, RunTimeErrors.NO_INPUT),
                            message(position, RunTimeErrors.BAD_INPUT));
                case ARGUMENT -> {
                    Value index = instruction.operand(0);
                    check(builder, builder.binary(Op.SLE, argumentCount, index), RunTimeErrors.NO_ARGUMENT, index);
                    yield requireNonNull(arguments.get(argumentIndex(instruction)));
                }
                default -> loadInt(builder, place(instruction, builder));
            };
        }

        private void perform(Instruction instruction, Builder builder) {
            Value last = instruction.operand(instruction.operandCount() - 1);
            switch (instruction.op()) {
                case PRINT -> runTime.printf(builder, "%d\n", last);
                case PRINT_TEXT -> runTime.printf(builder, "%s", last);
                case FAIL ->
                    runTime.fail(
                            builder,
                            message(
                                    instruction.position(),
                                    RunTimeErrors.textOf(instruction).replace("%", "%%")),
                            Constant.i32(0));
                case PARAM -> {
                    Register length = loadInt(builder, queueLength);
                    storeInt(builder, RunTime.element(builder, queue, length, Integer.BYTES), last);
                    storeInt(
                            builder,
                            queueLength,
                            builder.binary(Op.ADD, length, builder.binary(Op.SLT, length, queueCapacity)));
                }
                default -> storeInt(builder, place(instruction, builder), last);
            }
        }

        /// The machine traps on the least integer divided by -1, so that case divides the negated dividend by 1.
        private Value divide(Instruction division, Builder builder) {
            Value dividend = division.operand(0);
            Value divisor = division.operand(1);
            check(builder, builder.binary(Op.EQ, divisor, 0), RunTimeErrors.DIVISION_BY_ZERO, divisor);
            Register negates = builder.binary(Op.EQ, divisor, -1);
            return builder.binary(
                    division.op() == Op.CHECKED_DIV ? Op.SDIV : Op.SREM,
                    builder.select(negates, builder.unary(Op.NEG, dividend), dividend),
                    builder.select(negates, Constant.i32(1), divisor));
        }

        private Value place(Instruction access, Builder builder) {
            if (!(access.operand(0) instanceof Slot array)) {
                return runTime.word(builder, access.operand(0), message(access.position(), RunTimeErrors.NO_MEMORY));
            }
            Value index = access.operand(1);
            check(
                    builder,
                    builder.binary(Op.UGE, index, array.size() / Integer.BYTES),
                    RunTimeErrors.badIndex(array),
                    index);
            return RunTime.element(builder, array, index, Integer.BYTES);
        }
    }
}
