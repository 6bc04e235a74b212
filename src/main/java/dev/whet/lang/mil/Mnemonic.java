package dev.whet.lang.mil;

import dev.whet.ir.Op;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// MIL's instructions, and the operands that each takes.
enum Mnemonic {
    DECLARE(".", null, "name"),
    DECLARE_ARRAY(".[]", null, "name, length"),
    COPY("=", Op.COPY, "target, value"),
    NOT("!", Op.LOGICAL_NOT, "target, value"),
    LOAD("=[]", Op.LOAD_ELEMENT, "target, array, index"),
    STORE("[]=", Op.STORE_ELEMENT, "array, index, value"),
    READ(".<", Op.READ, "target"),
    READ_ELEMENT(".[]<", null, "array, index"),
    PRINT(".>", Op.PRINT, "value"),
    PRINT_ELEMENT(".[]>", null, "array, index"),
    ADD("+", Op.ADD),
    SUBTRACT("-", Op.SUB),
    MULTIPLY("*", Op.MUL),
    DIVIDE("/", Op.CHECKED_DIV),
    REMAINDER("%", Op.CHECKED_REM),
    LESS("<", Op.SLT),
    AT_MOST("<=", Op.SLE),
    EQUAL("==", Op.EQ),
    UNEQUAL("!=", Op.NE),
    AT_LEAST(">=", Op.SGE),
    GREATER(">", Op.SGT),
    AND("&&", Op.LOGICAL_AND),
    OR("||", Op.LOGICAL_OR),
    LABEL(":", null, "label"),
    JUMP(":=", null, "label"),
    BRANCH("?:=", null, "label, value"),
    FUNCTION("func", null, "name"),
    END_FUNCTION("endfunc", null, ""),
    PARAM("param", Op.PARAM, "value"),
    CALL("call", null, "function, target"),
    RETURN("ret", null, "value");

    private static final Map<String, Mnemonic> BY_TEXT = new LinkedHashMap<>();
    private static final Map<Op, Mnemonic> BY_OP = new EnumMap<>(Map.of(Op.SDIV, DIVIDE, Op.SREM, REMAINDER));

    static {
        for (Mnemonic mnemonic : values()) {
            BY_TEXT.put(mnemonic.text, mnemonic);
            if (mnemonic.op != null) BY_OP.put(mnemonic.op, mnemonic);
        }
    }

    final String text;
    /// The operation that takes the same operands in the same order, with the target as its result.
    final @Nullable Op op;
    final String operands;
    final int operandCount;

    Mnemonic(String text, Op op) {
        this(text, op, "target, left, right");
    }

    Mnemonic(String text, @Nullable Op op, String operands) {
        this.text = text;
        this.op = op;
        this.operands = operands;
        operandCount = operands.isEmpty() ? 0 : operands.split(",", -1).length;
    }

    static @Nullable Mnemonic spelled(String text) {
        return BY_TEXT.get(text);
    }

    static Set<String> spellings() {
        return BY_TEXT.keySet();
    }

    static @Nullable Mnemonic of(Op op) {
        return BY_OP.get(op);
    }

    boolean hasTarget() {
        return operands.startsWith("target");
    }

    boolean needsFunctions() {
        return compareTo(FUNCTION) >= 0;
    }
}
