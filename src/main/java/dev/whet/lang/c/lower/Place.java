package dev.whet.lang.c.lower;

import dev.whet.ir.Register;
import dev.whet.ir.Value;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.Field;

/// Where an lvalue is, once the expressions that locate it have been evaluated.
sealed interface Place {
    CType type();

    record InRegister(Register register, CType type) implements Place {}

    /// The object `offset` bytes from `base`.
    ///
    /// @param alignment what `base + offset` is a multiple of
    /// @param member as in [Access], or [#PUNNED]
    /// @param scope as in [Access]
    record InMemory(Value base, long offset, CType type, int alignment, int member, int scope) implements Place {
        /// The object may be read as another type than it was written as, like a member of a union.
        static final int PUNNED = -1;

        /// An object that the compiler itself moves about, and about which it promises nothing but alignment.
        static InMemory raw(Value base, CType type) {
            return new InMemory(base, 0, type, type.alignment(), PUNNED, 0);
        }

        /// A piece of this object.
        InMemory part(long bytes, CType partType) {
            int partAlignment = (int) Long.lowestOneBit(alignment | bytes);
            return new InMemory(base, offset + bytes, partType, partAlignment, member, scope);
        }

        /// The same place as a member, unless it is already punned.
        InMemory asMember(int newMember) {
            return member == PUNNED ? this : new InMemory(base, offset, type, alignment, newMember, scope);
        }
    }

    /// A bit-field.
    ///
    /// @param unit the bytes that hold the field, which have the field's declared type
    record InBits(InMemory unit, Field field) implements Place {
        @Override
        public CType type() {
            return unit.type();
        }
    }
}
