package dev.whet.lang.c.tree;

import dev.whet.lang.c.type.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The initial contents of an object, flattened: braces and designators are resolved into byte offsets.
///
/// A static object's entries are [Bytes] and [Relocation]s, disjoint and in ascending order. An automatic object's are
/// [Bytes] and [Store]s, to be carried out in order; they may overlap. A lone expression is one [Store] at offset 0.
///
/// @param size the number of bytes initialized
/// @param zeroFill whether the entries leave gaps, so that the object must be cleared first
public record Initializer(List<Entry> entries, long size, boolean zeroFill) {
    /// One part of the contents.
    public sealed interface Entry {
        /// In bytes from the start of the object.
        long offset();
    }

    /// Evaluates `value` and stores it, as an object of its type.
    ///
    /// @param bitField if not null, the bit-field that takes the value; `offset` is then that of its unit, and
    ///     already includes [Field#offset]
    public record Store(long offset, @Nullable Field bitField, Expr value) implements Entry {}

    /// Bytes that the linker fills in.
    public record Relocation(long offset, ConstantValue.Relocatable value) implements Entry {}

    /// A run of known bytes.
    public static final class Bytes implements Entry {
        private final long offset;
        private final byte[] data;

        public Bytes(long offset, byte[] data) {
            this.offset = offset;
            this.data = data;
        }

        @Override
        public long offset() {
            return offset;
        }

        /// The array itself, which must not be changed.
        public byte[] data() {
            return data;
        }
    }
}
