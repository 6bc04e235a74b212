package dev.whet.lang.tac;

import dev.whet.ir.Op;
import dev.whet.lang.LineReader;
import dev.whet.lang.LineReader.Word;
import java.util.List;
import java.util.Map;

/// One statement of three-address code.
///
/// @param name the register that is assigned, the label that is defined or jumped to, or the callee; else empty
/// @param op the operation of an assignment, or the comparison of an `if`
/// @param operands names and integers
record Statement(Kind kind, int position, Word name, Op op, List<Word> operands) {
    enum Kind {
        ASSIGN,
        STORE,
        LABEL,
        JUMP,
        IF,
        CALL,
        RETURN
    }

    /// Longer symbols come before their prefixes.
    static final List<Map.Entry<String, Op>> OPERATORS = List.of(
            Map.entry("+", Op.ADD),
            Map.entry("-", Op.SUB),
            Map.entry("*", Op.MUL),
            Map.entry("/", Op.CHECKED_DIV),
            Map.entry("/", Op.SDIV),
            Map.entry("%", Op.CHECKED_REM),
            Map.entry("%", Op.SREM),
            Map.entry("<=", Op.SLE),
            Map.entry(">=", Op.SGE),
            Map.entry("==", Op.EQ),
            Map.entry("!=", Op.NE),
            Map.entry("<", Op.SLT),
            Map.entry(">", Op.SGT));

    static boolean isInteger(Word operand) {
        return operand.text().startsWith("-")
                || LineReader.isDigit(operand.text().charAt(0));
    }
}
