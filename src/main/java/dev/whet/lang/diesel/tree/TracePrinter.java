package dev.whet.lang.diesel.tree;

import dev.whet.lang.diesel.tree.DieselNode.Literal;
import dev.whet.lang.diesel.tree.DieselNode.RoutineBlock;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Prints trees, a node to a line.
///
///     Assignment (left, right)
///     +-Id (I) [INTEGER]
///     +-Unary minus (expr) [INTEGER]
///       +-Integer [3]
public final class TracePrinter {
    private static final int SIGNIFICANT_DIGITS = 6;

    /// An outline gives a greater depth as a number, so that its size stays linear.
    private static final int MAX_OUTLINE_INDENT = 100;

    private final Consumer<String> out;
    private final boolean leansLeft;
    private final StringBuilder prefix = new StringBuilder();

    private TracePrinter(Consumer<String> out, boolean leansLeft) {
        this.out = out;
        this.leansLeft = leansLeft;
    }

    /// Prints as the course does: a list has two children, the list of all its earlier items and its last item.
    public static void trace(DieselNode tree, Consumer<String> out) {
        new TracePrinter(out, true).print(tree, null);
    }

    /// The same, but with the items of a list side by side.
    public static String outline(DieselNode tree) {
        var text = new StringBuilder();
        new TracePrinter(text::append, false).print(tree, null);
        return text.toString();
    }

    /// @param margin what the node adds to the prefix of its descendants, or null at the root
    private void print(DieselNode node, @Nullable String margin) {
        List<DieselNode> children = node.children();
        boolean isList = leansLeft && node.kind().isList();
        line(isList && children.isEmpty() ? "NULL" : label(node), margin == null);
        int outer = prefix.length();
        if (margin != null) prefix.append(margin);
        if (isList) {
            printLeaning(node);
        } else if (leansLeft && node.kind() == DieselKind.RETURN && children.isEmpty()) {
            line("NULL", false);
        } else {
            for (int i = 0; i < children.size(); i++) {
                print(children.get(i), i + 1 < children.size() ? "| " : "  ");
            }
        }
        prefix.setLength(outer);
    }

    private void printLeaning(DieselNode list) {
        if (list.children().isEmpty()) return;
        int outer = prefix.length();
        for (int i = 1; i < list.children().size(); i++) {
            line(list.kind().label(), false);
            prefix.append("| ");
        }
        line("NULL", false);
        for (DieselNode item : list.children()) {
            print(item, "  ");
            prefix.setLength(Math.max(outer, prefix.length() - 2));
        }
    }

    private void line(String label, boolean isRoot) {
        if (isRoot) out.accept(label + "\n");
        else if (leansLeft || prefix.length() <= 2 * MAX_OUTLINE_INDENT) out.accept(prefix + "+-" + label + "\n");
        else out.accept("(depth " + (prefix.length() / 2 + 1) + ") " + label + "\n");
    }

    private String label(DieselNode node) {
        DieselKind kind = node.kind();
        return switch (node) {
            case RoutineBlock block -> "Block (" + block.routine().name() + ")";
            case DieselNode.Id id -> "Id (" + id.entity().name() + ") [" + id.type() + "]";
            case Literal literal -> kind.label() + " [" + text(literal) + "]";
            default -> {
                if (kind.isList() && !leansLeft)
                    yield kind.label().substring(0, kind.label().indexOf(" ("));
                boolean showsType = kind.isExpression() && kind != DieselKind.INDEXED;
                yield showsType ? kind.label() + " [" + node.type() + "]" : kind.label();
            }
        };
    }

    /// An integer in full, or a real as C's `%g` has it.
    public static String text(Literal literal) {
        if (literal.type() == DieselType.INTEGER) return Long.toString(literal.bits());
        return (literal.bits() < 0 ? "-" : "") + magnitude(Math.abs(Double.longBitsToDouble(literal.bits())));
    }

    private static String magnitude(double value) {
        if (Double.isNaN(value)) return "nan";
        if (Double.isInfinite(value)) return "inf";
        BigDecimal rounded = new BigDecimal(value)
                .round(new MathContext(SIGNIFICANT_DIGITS, RoundingMode.HALF_EVEN))
                .stripTrailingZeros();
        int exponent = rounded.precision() - rounded.scale() - 1;
        if (exponent >= -4 && exponent < SIGNIFICANT_DIGITS) return rounded.toPlainString();
        String mantissa = rounded.scaleByPowerOfTen(-exponent).toPlainString();
        return mantissa + (exponent < 0 ? "e-" : "e+") + (Math.abs(exponent) < 10 ? "0" : "") + Math.abs(exponent);
    }
}
