package dev.whet.lang.c.check;

import dev.whet.lang.c.lex.Token;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.EnumType;
import dev.whet.lang.c.type.Types;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The list of an enumeration (C17 6.7.2.2), as it is read.
///
/// As in gcc, values may lie outside `int`. The underlying type is unsigned unless some value is negative.
public final class EnumDefinition {
    private record Wide(Token name, long value) {}

    private final Checker checker;
    private final EnumType type;
    /// The enumerators that do not fit in `int`, and so take the enumeration's type once it is complete.
    private final List<Wide> wide = new ArrayList<>();

    private long previous = -1;
    private CType previousType = BasicType.INT;
    private boolean negative;
    private int magnitudeBits;

    public EnumDefinition(Checker checker, EnumType type) {
        this.checker = checker;
        this.type = type;
    }

    public void add(Token name, @Nullable Expr value) {
        Expr.IntegerConstant given = value == null ? null : checker.constants.integer(value, "an enumerator's value");
        if (given != null) {
            previous = given.value();
            previousType = given.type();
        } else {
            increment(name);
        }
        type.enumerators().add(new EnumType.Enumerator(name.spelling(), previous));
        boolean below = previous < 0 && previousType.isSigned();
        negative |= below;
        magnitudeBits = Math.max(magnitudeBits, Long.SIZE - Long.numberOfLeadingZeros(below ? ~previous : previous));
        if (previous == (int) previous && (below || previous >= 0)) previousType = BasicType.INT;
        else wide.add(new Wide(name, previous));
        checker.declarations.bindOnce(name.name(), new Meaning.Enumerator(previous, previousType), name.position());
    }

    private void increment(Token name) {
        long next = Arithmetic.wrap(previous + 1, previousType);
        if (previousType.isSigned() ? next < previous : next == 0) {
            checker.error(name.position(), "the value of '%s' is too large for '%s'", name, previousType);
        }
        previous = next;
    }

    public CType finish(Attributes attributes, int position) {
        int bits = magnitudeBits + (negative ? 1 : 0);
        if (bits > Long.SIZE) checker.warn(position, "no integer type holds all the values of '%s'", type);
        int size = attributes.has(AttributeKind.PACKED) ? 1 : 4;
        while (8 * size < Math.min(bits, Long.SIZE)) size *= 2;
        BasicType underlying = BasicType.integer(size, negative);
        Attributes.Attribute mode = attributes.find(AttributeKind.MODE);
        if (mode != null) underlying = Types.realPart(checker.declaredTypes.withMode(underlying, mode));
        type.complete(underlying);
        checker.typeDefinitions.put(type, position);
        for (Wide enumerator : wide) {
            Token name = enumerator.name();
            var meaning = new Meaning.Enumerator(enumerator.value(), underlying.size() > 8 ? BasicType.LONG : type);
            checker.scopes.ordinary.bind(name.name(), meaning, name.position());
        }
        return type;
    }
}
