package dev.whet.prove;

import java.util.Arrays;
import java.util.List;

/// SMT-LIB's Boolean terms. Known answers are folded, so that a guard about types alone rules a case out unasked.
final class Logic {
    static final String TRUE = "true";
    static final String FALSE = "false";

    private Logic() {}

    static String call(String function, String... arguments) {
        return "(" + function + " " + String.join(" ", arguments) + ")";
    }

    static String assertion(String term) {
        return call("assert", term) + "\n";
    }

    static String of(boolean truth) {
        return truth ? TRUE : FALSE;
    }

    static String not(String term) {
        return switch (term) {
            case TRUE -> FALSE;
            case FALSE -> TRUE;
            default -> call("not", term);
        };
    }

    static String and(String... terms) {
        return join("and", TRUE, terms);
    }

    static String or(String... terms) {
        return join("or", FALSE, terms);
    }

    /// A choice between terms of any sort.
    static String choose(String condition, String ifTrue, String ifFalse) {
        if (condition.equals(TRUE) || ifTrue.equals(ifFalse)) return ifTrue;
        return condition.equals(FALSE) ? ifFalse : call("ite", condition, ifTrue, ifFalse);
    }

    static String equal(String left, String right) {
        return left.equals(right) ? TRUE : call("=", left, right);
    }

    private static String join(String connective, String neutral, String... terms) {
        String[] rest =
                Arrays.stream(terms).filter(term -> !term.equals(neutral)).toArray(String[]::new);
        if (List.of(rest).contains(not(neutral))) return not(neutral);
        return switch (rest.length) {
            case 0 -> neutral;
            case 1 -> rest[0];
            default -> call(connective, rest);
        };
    }
}
