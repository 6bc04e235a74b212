package dev.whet.target.x64.isa;

import dev.whet.ir.Type;
import java.util.List;

/// Hands out the registers that carry a call's arguments or results, in order (System V x86-64 ABI, section 3.2.3).
public final class RegisterSequence {
    private final List<Reg> integers;
    private final List<Reg> vectors;
    private int integerCount;
    private int vectorCount;

    private RegisterSequence(List<Reg> integers, List<Reg> vectors) {
        this.integers = integers;
        this.vectors = vectors;
    }

    public static RegisterSequence forArguments() {
        return new RegisterSequence(Reg.INTEGER_ARGUMENTS, Reg.VECTOR_ARGUMENTS);
    }

    public static RegisterSequence forResults() {
        return new RegisterSequence(Reg.INTEGER_RESULTS, Reg.VECTOR_RESULTS);
    }

    /// Whether a register is left for a value of this type.
    public boolean hasRoomFor(Type type) {
        if (type == Type.F80) return false;
        return type.isIntegerOrPointer() ? integerCount < integers.size() : vectorCount < vectors.size();
    }

    public Reg next(Type type) {
        return type.isIntegerOrPointer() ? integers.get(integerCount++) : vectors.get(vectorCount++);
    }

    public int integerCount() {
        return integerCount;
    }

    public int vectorCount() {
        return vectorCount;
    }
}
