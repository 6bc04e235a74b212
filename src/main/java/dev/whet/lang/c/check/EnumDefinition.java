package dev.whet.lang.c.check;

import dev.whet.lang.c.lex.Dialect;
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
    private record Enumerator(Token name, long value, boolean fitsInInt) {}

    private final Checker checker;
    private final EnumType type;

    /// Whether the source states the underlying type, which every value must then fit in.
    private final boolean fixed;
    private final List<Enumerator> enumerators = new ArrayList<>();

    private long previous = -1;
    private CType previousType = BasicType.INT;
    private boolean negative;
    private int magnitudeBits;

    public EnumDefinition(Checker checker, EnumType type) {
        this.checker = checker;
        this.type = type;
        fixed = type.isComplete();
    }

    /// Gives an enumeration the underlying type that C23's `enum tag : type` states.
    public static void fix(Checker checker, EnumType type, CType underlying, int position) {
        if (!(underlying.unqualified() instanceof BasicType basic) || !basic.isInteger() || basic.size() > 8) {
            if (!underlying.isInvalid()) checker.error(position, "an enumeration cannot be based on '%s'", underlying);
        } else if (type.isComplete() && type.basic() != basic) {
            checker.error(position, "'%s' is already based on '%s'", type, type.basic());
        } else {
            type.complete(basic);
        }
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
        boolean fitsInInt = previous == (int) previous && (below || previous >= 0);
        if (fixed) {
            if (type.wrap(previous) != previous || (previous < 0 && below != type.isSigned())) {
                checker.error(name.position(), "the value of '%s' does not fit in '%s'", name, type.basic());
            }
            previousType = type;
        } else if (fitsInInt) {
            previousType = BasicType.INT;
        }
        enumerators.add(new Enumerator(name, previous, fitsInInt));
        checker.declarations.bindOnce(name.name(), new Meaning.Enumerator(previous, previousType), name.position());
    }

    private void increment(Token name) {
        if (fixed || checker.names.dialect().isC23()) previousType = widened(previousType);
        long next = previousType.wrap(previous + 1);
        if (previousType.isSigned() ? next < previous : next == 0) {
            checker.error(name.position(), "the value of '%s' is too large for '%s'", name, previousType);
        }
        previous = next;
    }

    /// A type with room for the next value, if there is one.
    private CType widened(CType current) {
        boolean full = current.size() < 8 && current.wrap(previous + 1) != previous + 1;
        return full ? BasicType.integer(8, current.isSigned()) : current;
    }

    public CType finish(Attributes attributes, int position) {
        if (fixed) return type;
        int bits = magnitudeBits + (negative ? 1 : 0);
        if (bits > Long.SIZE) checker.warn(position, "no integer type holds all the values of '%s'", type);
        boolean packed =
                attributes.has(AttributeKind.PACKED) || checker.names.dialect().has(Dialect.Variant.SHORT_ENUMS);
        int size = packed ? 1 : 4;
        while (8 * size < Math.min(bits, Long.SIZE)) size *= 2;
        BasicType underlying = BasicType.integer(size, negative);
        Attributes.Attribute mode = attributes.find(AttributeKind.MODE);
        if (mode != null) underlying = Types.realPart(checker.declaredTypes.withMode(underlying, mode));
        type.complete(underlying);
        checker.typeDefinitions.put(type, position);
        // A value outside `int` takes the enumeration's type. In C23 it takes all the others with it.
        boolean all = checker.names.dialect().isC23() && magnitudeBits >= Integer.SIZE;
        for (Enumerator enumerator : enumerators) {
            if (enumerator.fitsInInt() && !all) continue;
            Token name = enumerator.name();
            var meaning = new Meaning.Enumerator(enumerator.value(), underlying.size() > 8 ? BasicType.LONG : type);
            checker.scopes.ordinary.bind(name.name(), meaning, name.position());
        }
        return type;
    }
}
