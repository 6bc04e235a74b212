package dev.whet.lang.c.check;

import static java.util.Objects.requireNonNull;

import dev.whet.lang.c.lex.Name;
import dev.whet.lang.c.lex.Token;
import dev.whet.lang.c.tree.Expr;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A declarator (C17 6.7.6): a name, if any, and the steps that lead from it to the specifiers' type.
///
/// In `int *table[3]`, `table` is an [Array] of [Pointer]s to `int`, so those are its derivations, in that order.
public final class Declarator {
    /// One step: pointer to, array of, or function returning.
    public sealed interface Derivation permits Pointer, Array, Parameters {}

    public record Pointer(int qualifiers) implements Derivation {}

    /// A pair of brackets.
    ///
    /// @param star whether they hold `*`
    /// @param qualifiers those in the brackets, which a parameter's pointer gets
    public record Array(@Nullable Expr length, boolean star, int qualifiers, boolean isStatic, int position)
            implements Derivation {}

    private final List<Derivation> derivations = new ArrayList<>(2);
    private @Nullable Name name;
    private int position;
    private Attributes attributes = Attributes.NONE;
    private @Nullable String asmLabel;
    private @Nullable String visibility;

    public Declarator(int position) {
        this.position = position;
    }

    public void setName(Token token) {
        name = token.name();
        position = token.position();
        visibility = token.visibility();
    }

    public void add(Derivation derivation) {
        derivations.add(derivation);
    }

    public void addAttributes(Attributes more) {
        attributes = attributes.plus(more);
    }

    public void setAsmLabel(String label) {
        asmLabel = label;
    }

    /// The position of the name, or else of the start.
    public int position() {
        return position;
    }

    /// The parameter list, if this declares a function directly rather than through a typedef.
    public @Nullable Parameters parameters() {
        return outermost() instanceof Parameters parameters ? parameters : null;
    }

    /// The step that says what the name itself is.
    @Nullable
    Derivation outermost() {
        return derivations.isEmpty() ? null : derivations.getFirst();
    }

    boolean hasName() {
        return name != null;
    }

    Name name() {
        return requireNonNull(name);
    }

    List<Derivation> derivations() {
        return derivations;
    }

    Attributes attributes() {
        return attributes;
    }

    @Nullable
    String asmLabel() {
        return asmLabel;
    }

    /// The visibility that a pragma gives to the name, if any.
    @Nullable
    String visibility() {
        return visibility;
    }
}
