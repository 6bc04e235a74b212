package dev.whet.lang.c.check;

import dev.whet.lang.c.lex.Name;
import dev.whet.lang.c.lex.Token;
import dev.whet.lang.c.type.CType;
import org.jspecify.annotations.Nullable;

/// The open scopes (C17 6.2.1), with their ordinary identifiers, tags and GNU local labels.
public final class Scopes {
    final Namespace<Meaning> ordinary = new Namespace<>(this);
    final Namespace<CType> tags = new Namespace<>(this);
    final Namespace<Token> localLabels = new Namespace<>(this);
    private int depth;

    Scopes() {}

    public void enter() {
        depth++;
    }

    void leaveTo(int outerDepth) {
        if (depth == outerDepth) return;
        depth = outerDepth;
        ordinary.unbindDeeperThan(depth);
        tags.unbindDeeperThan(depth);
        localLabels.unbindDeeperThan(depth);
    }

    int depth() {
        return depth;
    }

    public boolean isFileScope() {
        return depth == 0;
    }

    public boolean isDeclared(Name name) {
        return ordinary.find(name) != null;
    }

    /// The type that `name` stands for, or null if it is not a typedef name.
    public @Nullable CType typedef(Name name) {
        return ordinary.meaning(name) instanceof Meaning.TypeName typedef ? typedef.type() : null;
    }
}
