package dev.whet.rules;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// What the rules about one kind of code may mention.
public interface Vocabulary {
    /// The types of an operation. Each is one of [#types], [#UNTYPED], or any other word, which stands for one type
    /// throughout the shape.
    ///
    /// @param mirror the opcode that does the same with its two operands exchanged; patterns are tried both ways
    record Shape(
            List<String> operands, String result, @Nullable String mirror) {}

    /// In a [Shape], a place whose type rules need not state.
    String UNTYPED = "";

    /// The word that chooses this vocabulary in a file, as in `for ir`.
    String name();

    /// The shape of an opcode, or null if rules cannot mention it.
    @Nullable
    Shape shape(String opcode);

    List<String> types();

    /// The flags of operations. A [Rewriter] gets flag `i` as bit `i`.
    List<String> flags();

    /// The questions that guards may ask about matched values.
    List<Primitive> primitives();

    /// Whether rules replace adjacent instructions, rather than a value that nested operations compute.
    boolean rewritesSequences();

    /// Whether a commutative operation always has its constant on the right, so that patterns need not look left.
    default boolean keepsConstantsRight() {
        return true;
    }
}
