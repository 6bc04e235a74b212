package dev.whet.rules;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// A part of a pattern, a guard or a replacement.
///
/// A `type` is one of the vocabulary's or the name of a variable, which stands for that variable's type. In a pattern
/// it is a condition. In a replacement everything that is made has one, written or inferred, unless the vocabulary has
/// no types.
public sealed interface Term {
    /// The type of the value that is being replaced.
    String ROOT_TYPE = "<root>";

    /// Any value; with a name that starts with `#`, any constant, which expressions read as its signed value. A name
    /// that appears twice in a pattern is the same value both times, except for `_`.
    record Variable(String name, @Nullable String type) implements Term {
        public boolean isConstant() {
            return name.startsWith("#");
        }

        public boolean isWildcard() {
            return name.equals("_");
        }
    }

    record Whole(long value) implements Term {}

    /// A floating-point constant. In a pattern the sign of zero counts.
    record Real(double value, @Nullable String type) implements Term {}

    /// An operation to match or to make.
    ///
    /// @param label the variable that a pattern binds to the result
    /// @param flags those that must be set, or are set
    /// @param keptFlags those written with `?`: set in the replacement if they were set wherever the pattern asked
    /// @param once whether a pattern requires that nothing else uses the result
    record Operation(
            String opcode,
            List<Term> operands,
            @Nullable String type,
            @Nullable String label,
            List<String> flags,
            List<String> keptFlags,
            boolean once)
            implements Term {
        public Operation with(String newOpcode, List<Term> newOperands) {
            return new Operation(newOpcode, newOperands, type, label, flags, keptFlags, once);
        }
    }

    /// A step in a guard or in the computation of a constant.
    record Call(Primitive primitive, List<Term> arguments) implements Term {}

    /// In a replacement, the constant that holds an expression's value, wrapped to the type's width.
    record Computed(Term expression, @Nullable String type) implements Term {}
}
