package dev.whet.interp;

import dev.whet.ir.Aggregate;
import dev.whet.ir.Constant;
import dev.whet.ir.Type;

/// A System V `va_list` (section 3.5.7) in the program's memory, which `vprintf` can read as well as `va_arg`.
record VaList(Memory memory, long address) {
    static final int SIZE = 24;

    private static final int INTEGER_OFFSET = 0;
    private static final int FLOAT_OFFSET = 4;
    private static final int OVERFLOW_AREA = 8;
    private static final int SAVE_AREA = 16;
    private static final int VECTOR_SIZE = 16;
    private static final int FIRST_FLOAT = Arguments.INTEGER_REGISTERS * Long.BYTES;
    private static final int SAVE_AREA_SIZE = FIRST_FLOAT + Arguments.FLOAT_REGISTERS * VECTOR_SIZE;

    /// Puts the arguments on the stack, with a list that starts at the first of them.
    static VaList spill(Arguments arguments, Memory memory, ProgramStack stack) {
        long overflow = stack.push((long) arguments.stackCount() * Long.BYTES, arguments.stackAlignment());
        for (int i = 0; i < arguments.stackCount(); i++) {
            memory.putLong(overflow + (long) i * Long.BYTES, arguments.stackWord(i));
        }
        long saveArea = stack.push(SAVE_AREA_SIZE + SIZE, VECTOR_SIZE);
        long nextInteger = saveArea;
        long nextFloat = saveArea + FIRST_FLOAT;
        for (int i = 0; i < arguments.registerCount(); i++) {
            if (((arguments.floatRegisters() >> i) & 1) == 0) {
                memory.putLong(nextInteger, arguments.register(i));
                nextInteger += Long.BYTES;
            } else {
                memory.putLong(nextFloat, arguments.register(i));
                memory.putLong(nextFloat + Long.BYTES, arguments.upperHalf(i));
                nextFloat += VECTOR_SIZE;
            }
        }
        long list = saveArea + SAVE_AREA_SIZE;
        memory.putInt(list + INTEGER_OFFSET, 0);
        memory.putInt(list + FLOAT_OFFSET, FIRST_FLOAT);
        memory.putLong(list + OVERFLOW_AREA, overflow);
        memory.putLong(list + SAVE_AREA, saveArea);
        return new VaList(memory, list);
    }

    Constant next(Type type) {
        long[] words = nextWords(Passing.of(type));
        return Constant.ofBits(type, words[0], words[1]);
    }

    void next(Aggregate aggregate, long destination) {
        memory.putWords(destination, aggregate.size(), nextWords(Passing.of(aggregate)));
    }

    private long[] nextWords(Passing passing) {
        long[] words = new long[Math.max(2, passing.words())];
        int integersUsed = memory.getInt(address + INTEGER_OFFSET) / Long.BYTES;
        int floatsUsed = (memory.getInt(address + FLOAT_OFFSET) - FIRST_FLOAT) / VECTOR_SIZE;
        if (!passing.fitsAfter(integersUsed, floatsUsed)) {
            if (passing.isPadding()) return words;
            long source = Memory.alignUp(memory.getLong(address + OVERFLOW_AREA), passing.alignment());
            memory.putLong(address + OVERFLOW_AREA, source + (long) passing.words() * Long.BYTES);
            memory.getWords(source, passing.size(), words);
        } else if (passing.mode() == Passing.Mode.VECTOR) {
            memory.getWords(nextRegister(true), VECTOR_SIZE, words);
        } else {
            for (int i = 0; i < passing.words(); i++) words[i] = memory.getLong(nextRegister(passing.isFloatWord(i)));
        }
        return words;
    }

    private long nextRegister(boolean isFloat) {
        long field = address + (isFloat ? FLOAT_OFFSET : INTEGER_OFFSET);
        int offset = memory.getInt(field);
        memory.putInt(field, offset + (isFloat ? VECTOR_SIZE : Long.BYTES));
        return memory.getLong(address + SAVE_AREA) + offset;
    }
}
