package dev.whet.rules;

import dev.whet.tree.TreeShape;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What rules may mention of one language's syntax tree, and how its expressions are read and made.
///
/// @param <N> a node
/// @param <T> a type; equal ones are `equals`
public interface TreeVocabulary<N, T> extends Vocabulary {
    TreeShape<N> treeShape();

    int positionOf(N node);

    /// The [TreeShape#kind] of the nodes that `opcode` stands for. Their children are its operands.
    Object kindOf(String opcode);

    /// Whether rules look at this operation; they leave alone those on types that they cannot name.
    default boolean isVisible(N operation) {
        return true;
    }

    T typeNamed(String name);

    T typeOf(N expression);

    /// The value of an integer constant.
    @Nullable
    Long integerValue(N expression);

    /// Whether this is the floating-point constant `value`.
    boolean isReal(N expression, double value);

    /// The answer to one of the [#primitives]; 1 or 0 for a condition.
    long ask(String primitive, N expression);

    /// Whether evaluating the node, its children apart, can do more than give a value.
    boolean hasOwnEffect(N node);

    /// Whether the moment at which this operand is evaluated depends on its operator, and not only on its order.
    default boolean isEvaluatedOutOfTurn(N operand) {
        return false;
    }

    /// Whether the operation may leave an operand unevaluated.
    default boolean isLazy(String opcode) {
        return false;
    }

    /// A constant at the position of `place`. An integer type wraps the number, and a floating one converts it.
    N constant(N place, T type, long number);

    N real(N place, T type, double value);

    N make(N place, Object kind, T type, List<N> operands);

    /// How a node that was just made breaks the language's rules of typing, if it does.
    @Nullable
    String problemWith(N node);

    @Override
    default List<String> flags() {
        return List.of();
    }

    @Override
    default boolean rewritesSequences() {
        return false;
    }

    @Override
    default boolean keepsConstantsRight() {
        return false;
    }
}
