package dev.whet.analysis;

import dev.whet.ir.Constant;
import dev.whet.ir.Op;
import dev.whet.ir.Type;

/// All that the optimizer knows of a target: which operations it has and what they cost.
public interface CostModel {
    /// Whether the target does this operation on this type without a branch or a call.
    boolean supports(Op op, Type type);

    /// The cost of one operation, where an integer addition costs 1.
    int cost(Op op, Type type);

    /// The total cost of needless work that is worth doing to be rid of one branch.
    int speculationBudget();

    /// The widest type that one load or store can move.
    Type widestMove();

    /// A type of the widest vectors that the target computes with, or a scalar type if it has none.
    default Type widestVector() {
        return widestMove();
    }

    /// How many values of this type fit in registers at once.
    int registerCount(Type type);

    /// Whether the cost is an exact count, which no pass may raise on any run, rather than an estimate of time.
    default boolean isExact() {
        return false;
    }

    /// Whether a `select` of this type needs no branch when a comparison of the same type decides it.
    default boolean selectsByMask(Type type) {
        return false;
    }

    /// Whether the constant can be an operand at no cost.
    default boolean hasConstant(Constant constant) {
        return true;
    }
}
