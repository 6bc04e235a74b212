package dev.whet.ir;

import java.nio.charset.StandardCharsets;

/// The limits of high-level operations and the words for their errors, which are the same however a program runs.
/// A `%d` stands for the offending number.
public final class RunTimeErrors {
    public static final int MAX_CALL_DEPTH = 100_000;

    public static final String DIVISION_BY_ZERO = "division by zero";
    public static final String NO_INPUT = "there is no more input to read";
    public static final String BAD_INPUT = "the input is not a 32-bit integer";
    public static final String NO_ARGUMENT = "the call passed no argument $%d";
    public static final String TOO_DEEP = "calls are nested more than " + MAX_CALL_DEPTH + " deep";
    public static final String NO_MEMORY = "the arrays do not fit in memory";

    private RunTimeErrors() {}

    public static String badIndex(Slot array) {
        String name = array.name() == null ? "the array" : "'" + array.name().replace("%", "%%") + "'";
        return "index %d is out of range: " + name + " goes from 0 to " + (array.size() / Integer.BYTES - 1);
    }

    /// The text that a `print_text` or a `fail` names.
    public static String textOf(Instruction instruction) {
        Global global = (Global) ((Address) instruction.operand(0)).symbol();
        return global.isDefined() ? new String(global.leadingBytes(), StandardCharsets.UTF_8).replace("\0", "") : "";
    }
}
