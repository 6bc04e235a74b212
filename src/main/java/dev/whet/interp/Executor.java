package dev.whet.interp;

import static dev.whet.ir.eval.HardFloat.toDouble;
import static java.util.Objects.requireNonNull;

import dev.whet.interp.Step.Kind;
import dev.whet.ir.Aggregate;
import dev.whet.ir.Instruction;
import dev.whet.ir.Label;
import dev.whet.ir.Module;
import dev.whet.ir.Op;
import dev.whet.ir.Signature;
import dev.whet.ir.Type;
import dev.whet.ir.eval.HardFloat;
import dev.whet.ir.eval.Scalars;
import dev.whet.source.CompileException;
import dev.whet.source.Sources;
import java.util.List;

/// Runs one thread of the program. Its calls and returns only change [#frame], so deep recursion needs no Java stack.
final class Executor {
    /// Roughly what a [Frame] takes on the Java heap, apart from its words.
    private static final int FRAME_OVERHEAD = 64;

    final Program program;
    final Memory memory;
    final ProgramStack stack;
    final NativeCalls nativeCalls;
    final LongJumps longJumps = new LongJumps(this);

    private final RareSteps rareSteps;
    private final Module.Rounding rounding;
    private final Step halt = new Step(Kind.HALT, new Instruction(Op.UNREACHABLE, null));
    private long stepsLeft;
    private int nesting;

    Frame frame = new Frame(new long[0], null, halt, 0);

    /// The call that is being made.
    Step currentCall = halt;

    /// Whether the C library started this thread.
    boolean isCreatedThread;

    Executor(Program program) {
        this.program = program;
        this.memory = program.memory();
        this.stack = new ProgramStack(memory);
        this.nativeCalls = new NativeCalls(program);
        this.rareSteps = new RareSteps(this);
        this.rounding = program.module().rounding();
        this.stepsLeft = program.stepLimit();
    }

    /// Whether the program is running on this thread, perhaps beneath the C library.
    boolean isRunning() {
        return nesting > 0;
    }

    /// Calls from outside the program, and returns the result words.
    long[] invoke(Callee callee, Arguments arguments) {
        if (nesting == 0) stack.open();
        nesting++;
        Frame outer = frame;
        Step outerCall = currentCall;
        Frame base = new Frame(new long[FrameLayout.RESULT_WORDS], null, halt, stack.pointer);
        try {
            frame = base;
            currentCall = halt;
            runToHalt(start(callee, arguments, halt));
            return base.words;
        } finally {
            frame = outer;
            currentCall = outerCall;
            stack.pointer = base.callerStack;
            if (--nesting == 0) stack.close();
        }
    }

    private void runToHalt(Step first) {
        for (Step step = first; step.kind != Kind.HALT; ) {
            try {
                step = run(step);
            } catch (LongJumps.Jump jump) {
                step = longJumps.land(jump, nesting == 1);
            }
        }
    }

    /// Runs steps until the one that halts, and returns that.
    private Step run(Step first) {
        Memory memory = this.memory;
        long[] words = frame.words;
        Step step = first;
        try {
            while (true) {
                long a = words[step.a];
                long b = words[step.b];
                switch (step.kind) {
                    case NOTHING -> {}
                    case MOVE -> words[step.result] = a;
                    case NARROW_32 -> words[step.result] = (int) a;
                    case ADD_32 -> words[step.result] = (int) (a + b);
                    case ADD_64 -> words[step.result] = a + b;
                    case SUB_32 -> words[step.result] = (int) (a - b);
                    case SUB_64 -> words[step.result] = a - b;
                    case MUL_32 -> words[step.result] = (int) (a * b);
                    case MUL_64 -> words[step.result] = a * b;
                    case AND -> words[step.result] = a & b;
                    case OR -> words[step.result] = a | b;
                    case XOR -> words[step.result] = a ^ b;
                    case SHL_32 -> words[step.result] = (int) (a << (b & 31));
                    case SHL_64 -> words[step.result] = a << b;
                    case LSHR_32 -> words[step.result] = (int) (Integer.toUnsignedLong((int) a) >>> (b & 31));
                    case LSHR_64 -> words[step.result] = a >>> b;
                    case ASHR_32 -> words[step.result] = a >> (b & 31);
                    case ASHR_64 -> words[step.result] = a >> b;
                    case EQ -> words[step.result] = a == b ? 1 : 0;
                    case NE -> words[step.result] = a != b ? 1 : 0;
                    case SLT -> words[step.result] = a < b ? 1 : 0;
                    case SLE -> words[step.result] = a <= b ? 1 : 0;
                    case ULT -> words[step.result] = Long.compareUnsigned(a, b) < 0 ? 1 : 0;
                    case ULE -> words[step.result] = Long.compareUnsigned(a, b) <= 0 ? 1 : 0;
                    case FADD_64 -> words[step.result] = HardFloat.result(toDouble(a) + toDouble(b), a, b);
                    case FSUB_64 -> words[step.result] = HardFloat.result(toDouble(a) - toDouble(b), a, b);
                    case FMUL_64 -> words[step.result] = HardFloat.result(toDouble(a) * toDouble(b), a, b);
                    case FDIV_64 -> words[step.result] = HardFloat.result(toDouble(a) / toDouble(b), a, b);
                    case SELECT -> words[step.result] = a != 0 ? b : words[step.c];
                    case SCALAR -> words[step.result] = scalar(step.source, a, b);
                    case LOAD_8 -> words[step.result] = memory.getByte(a + step.c);
                    case LOAD_16 -> words[step.result] = memory.getShort(a + step.c);
                    case LOAD_32 -> words[step.result] = memory.getInt(a + step.c);
                    case LOAD_64 -> words[step.result] = memory.getLong(a + step.c);
                    case LOAD_F32 -> words[step.result] = Integer.toUnsignedLong(memory.getInt(a + step.c));
                    case STORE_8 -> memory.putByte(a + step.c, (byte) b);
                    case STORE_16 -> memory.putShort(a + step.c, (short) b);
                    case STORE_32 -> memory.putInt(a + step.c, (int) b);
                    case STORE_64 -> memory.putLong(a + step.c, b);
                    case COUNT -> count(requireNonNull(step.tally));
                    case RARE -> rareSteps.run(step, words);
                    case BRANCH -> {
                        step = a != 0 ? step.taken : step.next;
                        continue;
                    }
                    case SWITCH -> {
                        step = step.targets[chooseTarget(step.source, a)];
                        continue;
                    }
                    case CALL, RETURN, RETURN_WORDS -> {
                        step = step.kind == Kind.CALL ? call(step, words, a) : leave(step, words, a);
                        words = frame.words;
                        continue;
                    }
                    case HALT -> {
                        return step;
                    }
                }
                step = step.next;
            }
        } catch (ProgramStop stop) {
            throw stop.at(step.source.position());
        } catch (CompileException refusal) {
            if (refusal.position() != Sources.NONE) throw refusal;
            throw new CompileException(step.source.position(), requireNonNull(refusal.getMessage()));
        }
    }

    private long scalar(Instruction instruction, long a, long b) {
        Op op = instruction.op();
        Type operandType = instruction.operand(0).type();
        if (op.mayTrap() && Scalars.divisionTraps(op, operandType, a, b)) throw divisionFault(b == 0);
        return Scalars.evaluate(op, instruction.type(), operandType, rounding, a, b);
    }

    static ProgramStop divisionFault(boolean byZero) {
        return ProgramStop.fault(
                ProgramStop.SIGFPE, byZero ? "division by zero" : "division of the least integer by -1 overflows");
    }

    private void count(Code.Tally tally) {
        stepsLeft -= tally.instructions.size();
        if (stepsLeft < 0) throw ProgramStop.stepLimit(program.stepLimit());
        tally.count++;
    }

    private int chooseTarget(Instruction terminator, long value) {
        if (terminator.op() == Op.SWITCH) return terminator.cases().successorFor(value);
        List<Label> labels = terminator.block().function().labels();
        long index = labels.isEmpty() ? -1 : value - program.addressOf(labels.getFirst());
        if (index < 0 || index >= terminator.block().successorCount()) {
            throw ProgramStop.fault(ProgramStop.SIGSEGV, "jump to an address that is no label of this function");
        }
        return (int) index;
    }

    /// Returns the next step, which belongs to [#frame].
    private Step call(Step step, long[] words, long address) {
        CallSite site = requireNonNull(step.site);
        CallSite.Target target = site.resolve(program, address);
        if (!target.plain()) return callThroughAbi(step, site, target.callee());
        Code code = ((Routine) target.callee()).code(program);
        long[] calleeWords = enter(code, step.next, stack.pointer);
        int place = code.layout.firstParameter;
        for (int argument : site.argumentWords) calleeWords[place++] = words[argument];
        return code.entry;
    }

    private Step callThroughAbi(Step step, CallSite site, Callee callee) {
        currentCall = step;
        if (callee instanceof Callee.Native external) {
            nativeCalls.call(external, site, frame.words);
            return step.next;
        }
        return start(callee, site.gather(frame.words, memory, 0), step.next);
    }

    private Step start(Callee callee, Arguments arguments, Step continuation) {
        switch (callee) {
            case Routine routine -> {
                return receive(routine.code(program), arguments, continuation);
            }
            case Callee.Builtin builtin -> frame.words[FrameLayout.RESULT] = builtin.call(this, arguments);
            case Callee.Native external -> frame.words[FrameLayout.RESULT] = nativeCalls.call(external, arguments);
        }
        return continuation;
    }

    /// Reads the parameters as `va_arg` would. That also gives an old-style call, whose arguments need not match them,
    /// the meaning that it has natively.
    private Step receive(Code code, Arguments arguments, Step continuation) {
        long callerStack = stack.pointer;
        VaList list = VaList.spill(arguments, memory, stack);
        long[] words = enter(code, continuation, callerStack);
        int place = code.layout.firstParameter;
        for (Signature.Parameter parameter : code.signature.parameters()) {
            Aggregate aggregate = parameter.byValue();
            if (aggregate == null) {
                FrameLayout.write(words, place, list.next(parameter.type()));
            } else {
                words[place] = stack.push(aggregate.size(), aggregate.alignment());
                list.next(aggregate, words[place]);
            }
            place += FrameLayout.wordsIn(parameter.type());
        }
        frame.variadicArguments = list.address();
        return code.entry;
    }

    private long[] enter(Code code, Step continuation, long callerStack) {
        FrameLayout layout = code.layout;
        long[] words = code.initialWords.clone();
        long heapCharge = FRAME_OVERHEAD + (long) words.length * Long.BYTES;
        long bottom = stack.push(layout.memorySize + heapCharge, layout.memoryAlignment);
        for (int i = 0; i < layout.slotOffsets.length; i++) {
            words[FrameLayout.FIRST_SLOT + i] = bottom + layout.slotOffsets[i];
        }
        frame = new Frame(words, frame, continuation, callerStack);
        return words;
    }

    private Step leave(Step step, long[] words, long result) {
        Frame finished = frame;
        frame = requireNonNull(finished.caller);
        stack.pointer = finished.callerStack;
        frame.words[FrameLayout.RESULT] = result;
        for (int i = 0; i < step.operands.length; i++) frame.words[FrameLayout.RESULT + i] = words[step.operands[i]];
        return finished.continuation;
    }
}
