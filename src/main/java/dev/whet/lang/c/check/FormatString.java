package dev.whet.lang.c.check;

import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.PointerType;
import dev.whet.lang.c.type.Types;
import dev.whet.source.Warning;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Checks one format against its arguments (C17 7.21.6), with the extensions of POSIX and glibc. As in gcc, types that
/// differ only in sign match.
final class FormatString {
    private static final List<String> LENGTHS = List.of("hh", "h", "ll", "l", "L", "q", "j", "z", "Z", "t");

    private final Checker checker;
    private final String text;
    private final int position;

    /// Null if the arguments cannot be seen.
    private final @Nullable List<Expr> arguments;

    private int start;
    private int cursor;
    private int used;

    /// Whether it is still clear which argument comes next.
    private boolean inStep = true;

    FormatString(Checker checker, String text, int position, @Nullable List<Expr> arguments) {
        this.checker = checker;
        this.text = text;
        this.position = position;
        this.arguments = arguments;
    }

    /// @param alone whether this is the only format that the call may pass, so that it should use every argument
    void check(boolean scans, boolean alone) {
        for (start = text.indexOf('%'); start >= 0 && inStep; start = text.indexOf('%', cursor)) {
            cursor = start + 1;
            if (accept("%")) continue;
            if (scans) scanConversion();
            else printConversion();
        }
        if (alone && inStep && arguments != null && used < arguments.size()) {
            checker.warn(
                    Warning.FORMAT_EXTRA_ARGS, arguments.get(used).position(), "the format does not use this argument");
        }
    }

    private void printConversion() {
        int index = explicitIndex();
        skip("-+ #0'I");
        amount();
        if (accept(".")) amount();
        String length = length();
        char letter = letter();
        switch (letter) {
            case 'd', 'i', 'o', 'u', 'x', 'X', 'b', 'B' -> expect(index, Types.promote(integer(length, letter)));
            case 'a', 'A', 'e', 'E', 'f', 'F', 'g', 'G' ->
                expect(index, length.equals("L") ? BasicType.LONG_DOUBLE : BasicType.DOUBLE);
            case 'c', 'C' -> expect(index, BasicType.INT);
            case 's', 'S' -> expect(index, new PointerType(character(length, letter)));
            case 'p' -> expect(index, PointerType.TO_VOID);
            case 'n' -> expect(index, new PointerType(integer(length, letter)));
            case 'm' -> {}
            default -> unknownConversion();
        }
    }

    /// A width or a precision.
    private void amount() {
        if (accept("*")) expect(explicitIndex(), BasicType.INT);
        else number();
    }

    private void scanConversion() {
        int index = explicitIndex();
        boolean stored = !accept("*");
        skip("'I0123456789");
        boolean allocates = accept("m");
        String length = length();
        char letter = letter();
        CType target = switch (letter) {
            case 'd', 'i', 'o', 'u', 'x', 'X', 'b', 'n' -> integer(length, letter);
            case 'a', 'A', 'e', 'E', 'f', 'F', 'g', 'G' ->
                length.isEmpty() ? BasicType.FLOAT : length.equals("l") ? BasicType.DOUBLE : BasicType.LONG_DOUBLE;
            case 'c', 'C', 's', 'S', '[' -> character(length, letter);
            case 'p' -> PointerType.TO_VOID;
            default -> null;
        };
        if (target == null || (letter == '[' && !skipSet())) unknownConversion();
        else if (stored) expect(index, new PointerType(allocates ? new PointerType(target) : target));
    }

    /// A `]` that comes first is a member of the set.
    private boolean skipSet() {
        accept("^");
        int end = text.indexOf(']', cursor + 1);
        if (end >= 0) cursor = end + 1;
        return end >= 0;
    }

    private static BasicType integer(String length, char letter) {
        BasicType type = switch (length) {
            case "" -> BasicType.INT;
            case "hh" -> BasicType.SIGNED_CHAR;
            case "h" -> BasicType.SHORT;
            case "ll", "L", "q" -> BasicType.LONG_LONG;
            default -> BasicType.LONG;
        };
        return "din".indexOf(letter) >= 0 ? type : type.toUnsigned();
    }

    private CType character(String length, char letter) {
        return length.equals("l") || Character.isUpperCase(letter) ? BasicType.INT : checker.plainChar;
    }

    /// The index of the argument that `N$` names here, or -1.
    private int explicitIndex() {
        int before = cursor;
        int number = number();
        if (number > 0 && accept("$")) return number - 1;
        cursor = before;
        return -1;
    }

    private int number() {
        long value = 0;
        while (cursor < text.length() && text.charAt(cursor) >= '0' && text.charAt(cursor) <= '9') {
            value = Math.min(10 * value + text.charAt(cursor++) - '0', Integer.MAX_VALUE);
        }
        return (int) value;
    }

    private String length() {
        for (String length : LENGTHS) {
            if (accept(length)) return length;
        }
        return "";
    }

    private char letter() {
        return cursor < text.length() ? text.charAt(cursor++) : '\0';
    }

    private boolean accept(String word) {
        boolean found = text.startsWith(word, cursor);
        if (found) cursor += word.length();
        return found;
    }

    private void skip(String characters) {
        while (cursor < text.length() && characters.indexOf(text.charAt(cursor)) >= 0) cursor++;
    }

    private void unknownConversion() {
        checker.warn(Warning.FORMAT, position, "'%s' is not a valid conversion", text.substring(start, cursor));
        inStep = false;
    }

    private void expect(int explicitIndex, CType wanted) {
        if (arguments == null || !inStep) return;
        int index = explicitIndex >= 0 ? explicitIndex : used;
        used = Math.max(used, index + 1);
        String conversion = text.substring(start, cursor);
        if (index >= arguments.size()) {
            checker.warn(Warning.FORMAT, position, "format '%s' expects '%s', but has no argument", conversion, wanted);
            inStep = false;
            return;
        }
        Expr argument = arguments.get(index);
        if (!argument.type().isInvalid() && !matches(argument.type(), wanted)) {
            String format = "format '%s' expects '%s', but the argument is '%s'";
            checker.warn(Warning.FORMAT, argument.position(), format, conversion, wanted, argument.type());
        }
    }

    private static boolean matches(CType given, CType wanted) {
        CType target = wanted.pointee();
        CType givenTarget = given.pointee();
        if (target != null) return givenTarget != null && (target.isVoid() || matches(givenTarget, target));
        return given.basic() == wanted.basic() || Conversions.differOnlyInSign(given, wanted);
    }
}
