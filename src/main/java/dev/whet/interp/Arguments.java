package dev.whet.interp;

import dev.whet.ir.Signature;
import java.util.Arrays;

/// The arguments of one call, as the words that the ABI puts in registers and on the stack.
final class Arguments {
    static final int INTEGER_REGISTERS = 6;
    static final int FLOAT_REGISTERS = 8;

    private static final long[] NO_WORDS = {};

    private final int fixedCount;
    private final long[] registers = new long[INTEGER_REGISTERS + FLOAT_REGISTERS];
    private long[] upperHalves = NO_WORDS;
    private long[] stack = NO_WORDS;
    private int registerCount;
    private int floatRegisters;
    private int stackCount;
    private int stackAlignment = ProgramStack.ALIGNMENT;
    private int argumentCount;
    private int fixedRegisterCount;

    Arguments(int fixedCount) {
        this.fixedCount = fixedCount;
    }

    static Arguments ofIntegers(long... values) {
        Arguments arguments = new Arguments(Signature.NOT_VARIADIC);
        for (long value : values) arguments.add(Passing.INTEGER, value, 0);
        return arguments;
    }

    /// Adds a value of at most two words.
    void add(Passing passing, long low, long high) {
        int floats = Integer.bitCount(floatRegisters);
        if (passing.fitsAfter(registerCount - floats, floats)) {
            if (passing.mode() == Passing.Mode.VECTOR) keepUpperHalf(high);
            for (int i = 0; i < passing.registers(); i++) {
                if (passing.isFloatWord(i)) floatRegisters |= 1 << registerCount;
                registers[registerCount++] = i == 0 ? low : high;
            }
        } else if (!passing.isPadding()) {
            int first = reserveStack(passing);
            for (int i = 0; i < passing.words(); i++) stack[first + i] = i == 0 ? low : high;
        }
        finishArgument();
    }

    void addAggregate(Passing passing, Memory memory, long address) {
        long[] words = new long[Math.max(2, passing.words())];
        memory.getWords(address, passing.size(), words);
        if (passing.words() <= 2 || passing.isPadding()) {
            add(passing, words[0], words[1]);
            return;
        }
        int first = reserveStack(passing);
        System.arraycopy(words, 0, stack, first, words.length);
        finishArgument();
    }

    private void keepUpperHalf(long high) {
        upperHalves = Arrays.copyOf(upperHalves, registers.length);
        upperHalves[registerCount] = high;
    }

    private int reserveStack(Passing passing) {
        stackAlignment = Math.max(stackAlignment, passing.alignment());
        int first = (int) Memory.alignUp(stackCount, Math.max(1, passing.alignment() / Long.BYTES));
        stackCount = first + passing.words();
        if (stackCount > stack.length) stack = Arrays.copyOf(stack, stackCount * 2);
        return first;
    }

    private void finishArgument() {
        if (++argumentCount == fixedCount) fixedRegisterCount = registerCount;
    }

    /// The words in registers are numbered in the order of their arguments, whatever their class.
    long register(int index) {
        return registers[index];
    }

    /// The rest of a vector register.
    long upperHalf(int index) {
        return index < upperHalves.length ? upperHalves[index] : 0;
    }

    boolean hasVectors() {
        return upperHalves.length > 0;
    }

    int registerCount() {
        return registerCount;
    }

    /// A bit for each [#register] that is a floating-point one.
    int floatRegisters() {
        return floatRegisters;
    }

    /// How many of the registers hold arguments from before the `...`, or [Signature#NOT_VARIADIC].
    int fixedRegisterCount() {
        return fixedCount == Signature.NOT_VARIADIC ? fixedCount : fixedRegisterCount;
    }

    long stackWord(int index) {
        return stack[index];
    }

    int stackCount() {
        return stackCount;
    }

    int stackAlignment() {
        return stackAlignment;
    }
}
