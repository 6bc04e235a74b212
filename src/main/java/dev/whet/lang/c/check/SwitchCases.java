package dev.whet.lang.c.check;

import dev.whet.ir.Constant;
import dev.whet.lang.c.tree.BinaryOperator;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.Label;
import dev.whet.lang.c.tree.Relation;
import dev.whet.lang.c.tree.Stmt;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.EnumType;
import dev.whet.source.Warning;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// The controlling value and the cases of one `switch` (C17 6.8.4.2).
public final class SwitchCases {
    private record Range(BigInteger low, BigInteger high, Label label, int position) {}

    private final Checker checker;
    private final @Nullable EnumType enumeration;
    private final Expr value;
    /// By the lowest value.
    private final NavigableMap<BigInteger, Range> cases = new TreeMap<>();

    private @Nullable Label defaultLabel;
    private int defaultPosition;
    private @Nullable Label latest;

    SwitchCases(Checker checker, Expr operand) {
        this.checker = checker;
        enumeration = operand.type().unqualified() instanceof EnumType type && ConstantEvaluator.scalar(operand) == null
                ? type
                : null;
        value = controllingValue(checker, checker.conversions.value(operand));
    }

    private static Expr controllingValue(Checker checker, Expr value) {
        CType type = value.type();
        int position = value.position();
        if (!type.isInteger()) return checker.reject(value, position, "'switch' needs an integer, not '%s'", type);

        return Conversions.promote(value);
    }

    void add(Expr first, @Nullable Expr last, Label label, int position) {
        latest = label;
        BigInteger low = caseValue(first);
        BigInteger high = last == null ? low : caseValue(last);
        if (low == null || high == null) return;
        if (high.compareTo(low) < 0) {
            checker.warn(position, "this range is empty");
            return;
        }
        Map.Entry<BigInteger, Range> below = cases.floorEntry(high);
        if (below != null && below.getValue().high().compareTo(low) >= 0) {
            checker.conflict(
                    position, below.getValue().position(), "there are two cases for %s", low.max(below.getKey()));
            return;
        }
        cases.put(low, new Range(low, high, label, position));
    }

    /// A case's constant, converted to the controlling type.
    private @Nullable BigInteger caseValue(Expr expression) {
        CType type = value.type();
        Expr given = checker.conversions.value(expression);
        Constant constant = checker.constants.wideInteger(given, "a case's value");
        if (constant == null || type.isInvalid()) return null;
        Constant bits = Arithmetic.convert(Arithmetic.convert(constant, given.type(), type), type, BasicType.INT128);
        return checker.wideBitFields.convertLike(value, numberOf(bits, type));
    }

    private static BigInteger numberOf(Constant bits, CType type) {
        if (bits.is(bits.low()) && (type.isSigned() || bits.low() >= 0)) return BigInteger.valueOf(bits.low());
        byte[] bytes =
                ByteBuffer.allocate(16).putLong(bits.high()).putLong(bits.low()).array();
        return type.isSigned() ? new BigInteger(bytes) : new BigInteger(1, bytes);
    }

    void addDefault(Label label, int position) {
        if (defaultLabel != null) checker.conflict(position, defaultPosition, "this 'switch' has two defaults");
        latest = label;
        defaultLabel = label;
        defaultPosition = position;
    }

    /// Whether `label` is that of the last case so far.
    boolean isLatest(Label label) {
        return label == latest;
    }

    private void checkEnumerators(EnumType type, int position) {
        for (EnumType.Enumerator enumerator : type.enumerators()) {
            BigInteger key = BigInteger.valueOf(enumerator.value());
            Map.Entry<BigInteger, Range> below = cases.floorEntry(key);
            boolean wraps = enumerator.value() < 0 && !type.isSigned();
            if (!wraps && (below == null || below.getValue().high().compareTo(key) < 0)) {
                checker.warn(Warning.SWITCH, position, "this 'switch' has no case for '%s'", enumerator.name());
            }
        }
    }

    public Stmt finish(Stmt body, int position) {
        if (enumeration != null && defaultLabel == null && checker.mayWarn(Warning.SWITCH))
            checkEnumerators(enumeration, position);
        List<Stmt.Case> ranges = new ArrayList<>(cases.size());
        if (value.type().size() > Long.BYTES)
            return new Stmt.Switch(caseNumber(ranges), ranges, defaultLabel, body, position);
        for (Range range : cases.values())
            ranges.add(new Stmt.Case(range.low().longValue(), range.high().longValue(), range.label()));
        return new Stmt.Switch(value, ranges, defaultLabel, body, position);
    }

    /// Numbers the cases of a 128-bit `switch` into `numbered`, and returns the number of the one that matches, or -1.
    private Expr caseNumber(List<Stmt.Case> numbered) {
        List<Range> ranges = new ArrayList<>(cases.values());
        for (Range range : ranges) numbered.add(new Stmt.Case(numbered.size(), numbered.size(), range.label()));
        List<Expr> steps = new ArrayList<>();
        return Synthesis.sequence(steps, search(checker.synthesis.save(value, steps), ranges, 0, ranges.size()));
    }

    private static Expr search(Expr key, List<Range> ranges, int from, int to) {
        int middle = (from + to) >>> 1;
        Expr number = Synthesis.integer(from == to ? -1 : middle, BasicType.INT, key.position());
        if (from == to) return number;
        Expr below = Synthesis.compare(
                Relation.LESS, key, constant(ranges.get(middle).low(), key));
        Expr above = Synthesis.compare(
                Relation.GREATER, key, constant(ranges.get(middle).high(), key));
        return Synthesis.choose(
                below,
                search(key, ranges, from, middle),
                Synthesis.choose(above, search(key, ranges, middle + 1, to), number));
    }

    private static Expr constant(BigInteger number, Expr key) {
        Expr high =
                Synthesis.integer(number.shiftRight(Long.SIZE).longValue(), BasicType.UNSIGNED_INT128, key.position());
        Expr low = Synthesis.integer(number.longValue(), BasicType.UNSIGNED_LONG, key.position());
        return Synthesis.binary(BinaryOperator.OR, Synthesis.binary(BinaryOperator.SHIFT_LEFT, high, Long.SIZE), low);
    }
}
