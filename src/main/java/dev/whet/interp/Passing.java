package dev.whet.interp;

import dev.whet.ir.Aggregate;
import dev.whet.ir.Signature;
import dev.whet.ir.Type;
import dev.whet.ir.eval.Scalars;

/// How the System V ABI (section 3.2.3) passes a value: in memory, or each eight bytes in a register of some class.
/// The interpreter needs this for `va_list`, which the C library reads too, and for calls across that boundary.
///
/// @param floatWords a bit for each word that takes a floating-point register
/// @param isPadding whether it holds no value, and so takes registers but never the stack
record Passing(int size, int alignment, Mode mode, int floatWords, boolean isAggregate, boolean isPadding) {
    enum Mode {
        REGISTERS,
        /// Both words in one vector register.
        VECTOR,
        MEMORY,
        /// Passed in memory, but returned on the x87's stack.
        X87
    }

    static final Passing INTEGER = new Passing(Long.BYTES, Long.BYTES, Mode.REGISTERS, 0, false);
    static final Passing FLOAT = new Passing(Long.BYTES, Long.BYTES, Mode.REGISTERS, 1, false);

    private static final int REGISTER_LIMIT = 16;

    private Passing(int size, int alignment, Mode mode, int floatWords, boolean isAggregate) {
        this(size, alignment, mode, floatWords, isAggregate, false);
    }

    static Passing of(Signature.Parameter parameter) {
        Aggregate aggregate = parameter.byValue();
        return aggregate == null ? of(parameter.type()) : of(aggregate);
    }

    static Passing of(Type type) {
        if (Scalars.covers(type)) return type.isFloat() ? FLOAT : INTEGER;
        if (type.isVector()) return new Passing(REGISTER_LIMIT, REGISTER_LIMIT, Mode.VECTOR, 1, false);
        return new Passing(REGISTER_LIMIT, REGISTER_LIMIT, type == Type.F80 ? Mode.X87 : Mode.REGISTERS, 0, false);
    }

    static Passing of(Aggregate aggregate) {
        int integerWords = 0;
        int floatWords = 0;
        Mode mode = modeOf(aggregate);
        for (Aggregate.Field field : aggregate.fields()) {
            int words = (Scalars.covers(field.type()) ? 1 : 3) << (field.offset() / Long.BYTES);
            if (field.type().isIntegerOrPointer()) integerWords |= words;
            else floatWords |= words;
        }
        if (mode == Mode.VECTOR && integerWords != 0) mode = Mode.REGISTERS;
        int floats = mode == Mode.VECTOR ? 1 : floatWords & ~integerWords & 3;
        return new Passing(
                aggregate.size(),
                aggregate.alignment(),
                mode,
                floats,
                true,
                aggregate.form() == Aggregate.Form.PADDING);
    }

    private static Mode modeOf(Aggregate aggregate) {
        if (aggregate.size() > REGISTER_LIMIT) return aggregate.complex() ? Mode.X87 : Mode.MEMORY;
        Mode mode = Mode.REGISTERS;
        for (Aggregate.Field field : aggregate.fields()) {
            if (field.offset() % field.type().alignment() != 0) return Mode.MEMORY;
            if (field.type() == Type.F80) return aggregate.fields().size() == 1 ? Mode.X87 : Mode.MEMORY;
            if (field.type().isVector()) mode = Mode.VECTOR;
        }
        return mode;
    }

    /// Two results are returned as a structure of both would be.
    static Passing ofResults(Signature signature) {
        Aggregate aggregate = signature.returnedAggregate();
        if (aggregate != null) return of(aggregate);
        Passing first = of(signature.result());
        if (signature.results().size() < 2 || first.words() > 1) return first;
        Passing second = of(signature.results().getLast());
        return new Passing(REGISTER_LIMIT, Long.BYTES, second.mode, first.floatWords | (second.floatWords << 1), false);
    }

    int words() {
        return Math.ceilDiv(size, Long.BYTES);
    }

    boolean isFloatWord(int index) {
        return ((floatWords >> index) & 1) != 0;
    }

    /// The number of registers that it takes when it is passed in them.
    int registers() {
        return mode == Mode.VECTOR ? 1 : words();
    }

    boolean fitsAfter(int integersUsed, int floatsUsed) {
        int floats = Integer.bitCount(floatWords);
        return (mode == Mode.REGISTERS || mode == Mode.VECTOR)
                && integersUsed + registers() - floats <= Arguments.INTEGER_REGISTERS
                && floatsUsed + floats <= Arguments.FLOAT_REGISTERS;
    }
}
