package dev.whet.lang.c.tree;

import dev.whet.ir.Constant;

/// What a constant expression evaluates to.
public sealed interface ConstantValue {
    /// An integer, a real floating value, or a pointer made from an integer.
    record Scalar(Constant value) implements ConstantValue {}

    /// A complex value.
    record Complex(Constant real, Constant imaginary) implements ConstantValue {}

    /// A value that only the linker knows.
    sealed interface Relocatable extends ConstantValue {
        /// The bytes that it takes.
        default int size() {
            return Long.BYTES;
        }
    }

    /// The address of a function or of a static object that is not thread-local, plus `addend` bytes.
    record Address(Symbol symbol, long addend) implements Relocatable {}

    /// The address of a label, plus `addend` bytes.
    record LabelAddress(Label label, long addend) implements Relocatable {}

    /// `&&to - &&from + addend`, as an integer of `size` bytes.
    record LabelDistance(Label from, Label to, long addend, int size) implements Relocatable {}
}
