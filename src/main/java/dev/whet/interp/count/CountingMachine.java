package dev.whet.interp.count;

import static java.util.Objects.requireNonNull;

import dev.whet.analysis.EvaluationCosts;
import dev.whet.analysis.IntList;
import dev.whet.interp.count.Outcome.Ending;
import dev.whet.ir.Address;
import dev.whet.ir.Block;
import dev.whet.ir.Function;
import dev.whet.ir.Global;
import dev.whet.ir.Instruction;
import dev.whet.ir.Module;
import dev.whet.ir.Op;
import dev.whet.ir.RunTimeErrors;
import dev.whet.ir.Slot;
import dev.whet.ir.Symbol;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Runs a module that a teaching language's front end made, optimized or not, once it is out of SSA.
///
/// The common steps run in one tight loop, which leaves for anything else. Calls use no Java stack.
public final class CountingMachine {
    private static final int PAGE_BITS = 10;
    /// The most words that the frames, arrays and pages of a run may hold at once.
    private static final long MAX_WORDS = 1L << 28;

    private static final class Frame {
        final Routine routine;
        final @Nullable Frame caller;
        final int depth;
        final int[] values;
        final int[][] arrays;
        final int[] arguments;
        long words;
        int at;

        Frame(Routine routine, @Nullable Frame caller, int[] arguments) {
            this.routine = routine;
            this.caller = caller;
            this.arguments = arguments;
            depth = caller == null ? 0 : caller.depth + 1;
            values = routine.newFrame();
            arrays = new int[routine.function.slotCount()][];
        }

        Instruction instruction() {
            return routine.origins.get(at / Routine.WIDTH);
        }

        int operand(int field) {
            return values[routine.code[at + field]];
        }

        void finishStep(int result) {
            values[routine.code[at + 1]] = result;
            at += Routine.WIDTH;
        }
    }

    /// Unwinds the machine at a run-time error.
    private static final class Failure extends Exception {
        private static final long serialVersionUID = 1;

        Failure(String format, int number) {
            super(String.format(Locale.ROOT, format, number), null, false, false);
        }
    }

    private final EvaluationCosts costs;
    private final Console console;
    private final long maxSteps;
    private final Map<Function, Routine> routines = new HashMap<>();
    private final Map<Symbol, int[]> globals = new HashMap<>();
    private final Map<Integer, int[]> pages = new HashMap<>();
    private final IntList queue = new IntList();
    private long evaluations;
    private long steps;
    private long words;

    public CountingMachine(EvaluationCosts costs, InputStream in, OutputStream out, long maxSteps) {
        this.costs = costs;
        this.console = new Console(in, out);
        this.maxSteps = maxSteps;
    }

    /// Runs `main`.
    ///
    /// @throws UncheckedIOException if the input or the output does
    public Outcome run(Module module) {
        try {
            return runMain(module);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /// How often [#run] entered a block.
    public long entriesOf(Block block) {
        Routine routine = routines.get(block.function());
        return routine == null ? 0 : routine.entries[block.id()];
    }

    private Routine routineOf(Function function) {
        return routines.computeIfAbsent(function, _ -> new Routine(function, costs));
    }

    private Outcome runMain(Module module) throws IOException {
        Frame frame = new Frame(routineOf((Function) requireNonNull(module.find("main"))), null, new int[0]);
        try {
            while (true) {
                runCommonSteps(frame);
                if (steps > maxSteps) {
                    return new Outcome(
                            Ending.OUT_OF_STEPS,
                            evaluations,
                            steps,
                            "",
                            frame.instruction().position());
                }
                Frame next = runOtherStep(frame);
                if (next == null) {
                    return new Outcome(Ending.FINISHED, evaluations, steps, "", 0);
                }
                frame = next;
            }
        } catch (Failure failure) {
            return new Outcome(
                    Ending.FAILED,
                    evaluations,
                    steps,
                    requireNonNull(failure.getMessage()),
                    frame.instruction().position());
        } finally {
            console.flush();
        }
    }

    /// Stops at a step that is uncommon or would fail, or when the steps run out.
    private void runCommonSteps(Frame frame) {
        int[] code = frame.routine.code;
        int[] values = frame.values;
        long[] entries = frame.routine.entries;
        long evaluated = evaluations;
        long stepsLeft = maxSteps - steps;
        int at = frame.at;
        running:
        while (true) {
            int target = code[at + 1];
            int first = code[at + 2];
            int second = code[at + 3];
            switch (code[at]) {
                case Routine.ENTER -> {
                    entries[target]++;
                    evaluated += first;
                    stepsLeft -= second;
                    if (stepsLeft < 0) break running;
                }
                case Routine.COPY -> values[target] = values[first];
                case Routine.ADD -> values[target] = values[first] + values[second];
                case Routine.SUBTRACT -> values[target] = values[first] - values[second];
                case Routine.MULTIPLY -> values[target] = values[first] * values[second];
                case Routine.DIVIDE -> {
                    if (values[second] == 0) break running;
                    values[target] = values[first] / values[second];
                }
                case Routine.REMAINDER -> {
                    if (values[second] == 0) break running;
                    values[target] = values[first] % values[second];
                }
                case Routine.EQUAL -> values[target] = values[first] == values[second] ? 1 : 0;
                case Routine.UNEQUAL -> values[target] = values[first] != values[second] ? 1 : 0;
                case Routine.LESS -> values[target] = values[first] < values[second] ? 1 : 0;
                case Routine.AT_MOST -> values[target] = values[first] <= values[second] ? 1 : 0;
                case Routine.AND -> values[target] = values[first] != 0 && values[second] != 0 ? 1 : 0;
                case Routine.OR -> values[target] = (values[first] | values[second]) != 0 ? 1 : 0;
                case Routine.BRANCH -> at = (values[target] != 0 ? first : second) - Routine.WIDTH;
                case Routine.LOAD_ELEMENT -> {
                    if (!holds(frame.arrays[first], values[second])) break running;
                    values[target] = frame.arrays[first][values[second]];
                }
                case Routine.STORE_ELEMENT -> {
                    if (!holds(frame.arrays[first], values[second])) break running;
                    frame.arrays[first][values[second]] = values[target];
                }
                default -> {
                    break running;
                }
            }
            at += Routine.WIDTH;
        }
        frame.at = at;
        evaluations = evaluated;
        steps = maxSteps - stepsLeft;
    }

    private static boolean holds(int[] array, int index) {
        return index >= 0 && index < array.length;
    }

    /// Returns the frame to go on in, or null when `main` has returned.
    private @Nullable Frame runOtherStep(Frame frame) throws IOException, Failure {
        Instruction instruction = frame.instruction();
        boolean indexes = instruction.op() == Op.LOAD_ELEMENT || instruction.op() == Op.STORE_ELEMENT;
        int first = frame.operand(indexes ? 3 : 2);
        switch (instruction.op()) {
            case CALL -> {
                return call(requireNonNull(instruction.callee()), frame);
            }
            case RETURN -> {
                words -= frame.words;
                if (frame.caller != null) {
                    frame.caller.finishStep(first);
                }
                return frame.caller;
            }
            case SWITCH ->
                frame.at = frame.routine
                        .starts[
                        instruction
                                .block()
                                .successor(instruction.cases().successorFor(first))
                                .id()];
            case ARGUMENT -> {
                check(first < frame.arguments.length, RunTimeErrors.NO_ARGUMENT, first);
                frame.finishStep(frame.arguments[first]);
            }
            case READ -> frame.finishStep(read());
            case LOAD -> frame.finishStep(global(instruction)[0]);
            case LOAD_WORD -> frame.finishStep(page(first)[offsetInPage(first)]);
            default -> {
                perform(instruction, first, frame);
                frame.at += Routine.WIDTH;
            }
        }
        return frame;
    }

    private void perform(Instruction instruction, int first, Frame frame) throws IOException, Failure {
        switch (instruction.op()) {
            case PRINT -> console.print(first + "\n");
            case PRINT_TEXT -> console.print(RunTimeErrors.textOf(instruction));
            case PARAM -> {
                // No `argument` can reach further than this.
                if (queue.size() <= Character.MAX_VALUE) queue.add(first);
            }
            case STORE -> global(instruction)[0] = frame.operand(3);
            case STORE_WORD -> page(first)[offsetInPage(first)] = frame.operand(3);
            case MEMSET -> Arrays.fill(frame.arrays[((Slot) instruction.operand(0)).id()], 0);
            case LOAD_ELEMENT, STORE_ELEMENT ->
                throw new Failure(RunTimeErrors.badIndex((Slot) instruction.operand(0)), first);
            case CHECKED_DIV, CHECKED_REM -> throw new Failure(RunTimeErrors.DIVISION_BY_ZERO, 0);
            case FAIL -> throw new Failure(RunTimeErrors.textOf(instruction).replace("%", "%%"), 0);
            default ->
                throw new IllegalStateException(
                        "no teaching language has '" + instruction.op().mnemonic() + "'");
        }
    }

    private int read() throws IOException, Failure {
        long value = console.read();
        check(value != Console.NO_INPUT, RunTimeErrors.NO_INPUT, 0);
        check(value != Console.BAD_INPUT, RunTimeErrors.BAD_INPUT, 0);
        return (int) value;
    }

    private Frame call(Function callee, Frame caller) throws Failure {
        check(caller.depth < RunTimeErrors.MAX_CALL_DEPTH, RunTimeErrors.TOO_DEEP, 0);
        Frame frame = new Frame(routineOf(callee), caller, queue.toArray());
        queue.clear();
        frame.words = frame.values.length;
        for (Slot array : callee.slots()) {
            frame.words += array.size() / Integer.BYTES;
        }
        reserve(frame.words);
        for (Slot array : callee.slots()) {
            frame.arrays[array.id()] = new int[array.size() / Integer.BYTES];
        }
        return frame;
    }

    private void reserve(long more) throws Failure {
        words += more;
        check(words <= MAX_WORDS, RunTimeErrors.NO_MEMORY, 0);
    }

    private int[] global(Instruction access) {
        return globals.computeIfAbsent(((Address) access.operand(0)).symbol(), symbol -> {
            byte[] contents = Arrays.copyOf(((Global) symbol).leadingBytes(), Integer.BYTES);
            return new int[] {
                ByteBuffer.wrap(contents).order(ByteOrder.LITTLE_ENDIAN).getInt()
            };
        });
    }

    private int[] page(int address) throws Failure {
        int[] page = pages.get(address >> PAGE_BITS);
        if (page == null) {
            reserve(1 << PAGE_BITS);
            page = new int[1 << PAGE_BITS];
            pages.put(address >> PAGE_BITS, page);
        }
        return page;
    }

    private static int offsetInPage(int address) {
        return address & ((1 << PAGE_BITS) - 1);
    }

    private static void check(boolean isRight, String format, int number) throws Failure {
        if (!isRight) {
            throw new Failure(format, number);
        }
    }
}
