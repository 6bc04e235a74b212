package dev.whet.interp;

import dev.whet.ir.Address;
import dev.whet.ir.Aggregate;
import dev.whet.ir.Alias;
import dev.whet.ir.Constant;
import dev.whet.ir.Global;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.eval.Evaluator;
import dev.whet.ir.eval.Intrinsics;
import dev.whet.source.CompileException;
import dev.whet.source.Sources;
import java.lang.invoke.VarHandle;
import java.util.HashMap;
import java.util.Map;

/// The operations that are too rare to earn a place in the executor's loop.
final class RareSteps {
    private final Executor executor;
    private final Program program;
    private final Memory memory;
    private final Map<Global, Long> threadLocals = new HashMap<>();

    RareSteps(Executor executor) {
        this.executor = executor;
        this.program = executor.program;
        this.memory = executor.memory;
    }

    void run(Step step, long[] words) {
        Instruction instruction = step.source;
        int[] operands = step.operands;
        ProgramStack stack = executor.stack;
        switch (instruction.op()) {
            case LOAD, STORE, ATOMIC_ADD, ATOMIC_SWAP, ATOMIC_CAS -> accessInOrder(step, words);
            case MEMCOPY, MEMMOVE -> memory.copy(words[operands[0]], words[operands[1]], words[operands[2]]);
            case MEMSET -> memory.fill(words[operands[0]], (byte) words[operands[1]], words[operands[2]]);
            case FENCE -> VarHandle.fullFence();
            case IS_CONSTANT -> words[step.result] = 0;
            case THREAD_ADDRESS -> words[step.result] = threadAddress((Address) instruction.operand(0));
            case ALLOCA -> words[step.result] = stack.push(words[operands[0]], instruction.immediate());
            case STACK_SAVE, FRAME_POINTER -> words[step.result] = stack.pointer;
            case STACK_RESTORE -> stack.pointer = words[operands[0]];
            case VA_START -> memory.copy(words[operands[0]], executor.frame.variadicArguments, VaList.SIZE);
            case VA_ARG -> nextArgument(step, words);
            case ASM -> throw new CompileException(step.source.position(), "inline assembly cannot be interpreted");
            case TRAP -> throw ProgramStop.fault(ProgramStop.SIGILL, "the program reached a trap");
            case UNREACHABLE ->
                throw ProgramStop.fault(ProgramStop.SIGILL, "the program reached a place that it says is unreachable");
            default -> FrameLayout.write(words, step.result, evaluate(step, words));
        }
    }

    private Constant evaluate(Step step, long[] words) {
        Instruction instruction = step.source;
        Constant[] operands = new Constant[step.operands.length];
        for (int i = 0; i < operands.length; i++) operands[i] = operand(step, words, i);
        if (instruction.op() == Op.INTRINSIC) {
            return Intrinsics.evaluate(instruction.immediate(), operands[0], operands[operands.length - 1]);
        }
        Constant result = Evaluator.evaluate(
                instruction.op(),
                instruction.type(),
                instruction.immediate(),
                program.module().rounding(),
                operands);
        if (result == null) throw Executor.divisionFault(!operands[1].is(-1));
        return result;
    }

    /// One lock makes all atomic operations indivisible and sequentially consistent.
    private void accessInOrder(Step step, long[] words) {
        synchronized (program.atomicsLock()) {
            Instruction instruction = step.source;
            long address = words[step.operands[0]] + instruction.immediate();
            if (instruction.op() == Op.STORE) {
                memory.put(address, operand(step, words, 1));
                return;
            }
            Constant old = memory.get(address, instruction.type());
            switch (instruction.op()) {
                case ATOMIC_ADD -> memory.put(address, Constant.of(old.type(), old.low() + words[step.operands[1]]));
                case ATOMIC_SWAP -> memory.put(address, operand(step, words, 1));
                case ATOMIC_CAS -> {
                    if (old.equals(operand(step, words, 1))) memory.put(address, operand(step, words, 2));
                }
                default -> {}
            }
            FrameLayout.write(words, step.result, old);
        }
    }

    private void nextArgument(Step step, long[] words) {
        VaList list = new VaList(memory, words[step.operands[0]]);
        if (step.source.detail() instanceof Aggregate aggregate) list.next(aggregate, words[step.operands[1]]);
        else FrameLayout.write(words, step.result, list.next(step.source.type()));
    }

    private long threadAddress(Address address) {
        Global global = (Global) (address.symbol() instanceof Alias alias ? alias.finalTarget() : address.symbol());
        return threadLocals.computeIfAbsent(global, this::newCopy) + address.offset();
    }

    private long newCopy(Global global) {
        if (!global.isDefined()) {
            throw new CompileException(
                    Sources.NONE,
                    "the interpreter cannot reach the thread-local '" + global.name() + "' of another module");
        }
        long address = memory.allocate(global.size(), global.alignment());
        program.initialize(global, address);
        return address;
    }

    private static Constant operand(Step step, long[] words, int index) {
        return FrameLayout.read(
                words, step.operands[index], step.source.operand(index).type());
    }
}
