package dev.whet.lang.c.check;

import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.Label;
import dev.whet.lang.c.tree.Stmt;
import dev.whet.lang.c.type.CType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// The controlling value and the cases of one `switch` (C17 6.8.4.2).
public final class SwitchCases {
    private record Placed(Stmt.Case range, int position) {}

    private final Checker checker;
    private final Expr value;
    /// By [#order] of the lowest value.
    private final NavigableMap<Long, Placed> cases = new TreeMap<>();

    private @Nullable Label defaultLabel;
    private int defaultPosition;
    private @Nullable Label latest;

    SwitchCases(Checker checker, Expr operand) {
        this.checker = checker;
        value = controllingValue(checker, checker.conversions.value(operand));
    }

    private static Expr controllingValue(Checker checker, Expr value) {
        CType type = value.type();
        int position = value.position();
        if (!type.isInteger()) return checker.reject(value, position, "'switch' needs an integer, not '%s'", type);
        if (type.size() > 8) return checker.error(position, "'switch' on '%s' is not supported", type);
        return Conversions.promote(value);
    }

    /// Maps values to signed numbers that sort as the controlling type does.
    private long order(long number) {
        return value.type().isSigned() ? number : number ^ Long.MIN_VALUE;
    }

    void add(Expr first, @Nullable Expr last, Label label, int position) {
        latest = label;
        Expr.IntegerConstant from = checker.constants.integer(first, "a case's value");
        Expr.IntegerConstant to = last == null ? from : checker.constants.integer(last, "a case's value");
        if (from == null || to == null || value.type().isInvalid()) return;
        long low = Arithmetic.wrap(from.value(), value.type());
        long high = Arithmetic.wrap(to.value(), value.type());
        if (order(high) < order(low)) {
            checker.warn(position, "this range is empty");
            return;
        }
        Map.Entry<Long, Placed> below = cases.floorEntry(order(high));
        if (below != null && order(below.getValue().range().high()) >= order(low)) {
            long shared = below.getKey() > order(low) ? below.getValue().range().low() : low;
            String number = value.type().isSigned() ? Long.toString(shared) : Long.toUnsignedString(shared);
            checker.conflict(position, below.getValue().position(), "there are two cases for %s", number);
            return;
        }
        cases.put(order(low), new Placed(new Stmt.Case(low, high, label), position));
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

    public Stmt finish(Stmt body, int position) {
        List<Stmt.Case> ranges = new ArrayList<>(cases.size());
        for (Placed placed : cases.values()) ranges.add(placed.range());
        return new Stmt.Switch(value, ranges, defaultLabel, body, position);
    }
}
