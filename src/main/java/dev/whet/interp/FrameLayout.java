package dev.whet.interp;

import dev.whet.ir.Address;
import dev.whet.ir.Constant;
import dev.whet.ir.Function;
import dev.whet.ir.Slot;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.ir.eval.Scalars;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/// Gives each value of a function its place in the frame's array of words, so that every operand is an index.
///
/// The array starts with the results of the last call, then the addresses of the slots, then the parameters. Registers
/// and constants follow. A value wider than 64 bits takes two words, the low one first.
final class FrameLayout {
    /// Where a call leaves its first and second result.
    static final int RESULT = 0;

    static final int EXTRA_RESULT = 2;
    static final int RESULT_WORDS = 4;
    static final int FIRST_SLOT = RESULT_WORDS;

    /// Each slot's offset from the bottom of the frame's memory, which has the given size and alignment.
    final long[] slotOffsets;

    final long memorySize;
    final int memoryAlignment;
    final int firstParameter;

    private final Program program;
    private final Map<Value, Integer> places = new HashMap<>();
    private long[] words = new long[32];
    private int wordCount = RESULT_WORDS;

    FrameLayout(Program program, Function function) {
        this.program = program;
        slotOffsets = new long[function.slots().size()];
        long size = 0;
        int alignment = ProgramStack.ALIGNMENT;
        for (Slot slot : function.slots()) {
            size = Memory.alignUp(size, Math.max(1, slot.alignment()));
            slotOffsets[placeOf(slot) - FIRST_SLOT] = size;
            size += Math.max(1, slot.size());
            alignment = Math.max(alignment, slot.alignment());
        }
        memorySize = size;
        memoryAlignment = alignment;
        firstParameter = wordCount;
        function.parameters().forEach(this::placeOf);
    }

    static int wordsIn(Type type) {
        return Scalars.covers(type) ? 1 : 2;
    }

    int placeOf(Value value) {
        Integer known = places.get(value);
        if (known != null) return known;
        int place = reserve(value.type());
        places.put(value, place);
        if (value instanceof Address address) words[place] = program.valueOf(address);
        if (value instanceof Constant constant) write(words, place, constant);
        return place;
    }

    /// A place that no value has.
    int reserve(Type type) {
        int place = wordCount;
        wordCount += wordsIn(type);
        if (wordCount > words.length) words = Arrays.copyOf(words, wordCount * 2);
        return place;
    }

    /// The constants in their places, and zero elsewhere.
    long[] initialWords() {
        return Arrays.copyOf(words, wordCount);
    }

    static Constant read(long[] words, int place, Type type) {
        return Constant.ofBits(type, words[place], Scalars.covers(type) ? 0 : words[place + 1]);
    }

    static void write(long[] words, int place, Constant value) {
        words[place] = value.low();
        if (!Scalars.covers(value.type())) words[place + 1] = value.high();
    }
}
