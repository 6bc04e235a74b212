package dev.whet.ir;

import dev.whet.source.CompileException;

/// The IR breaks one of its rules. That is the user's error if the user wrote the IR, and otherwise a fault in Whet.
public final class InvalidIrException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int position;
    private final String problem;

    public InvalidIrException(Symbol symbol, String problem) {
        this(symbol.position(), problem, "in " + symbol);
    }

    public InvalidIrException(Instruction instruction, String problem) {
        this(instruction.position(), problem, "at '" + instruction + "' in " + place(instruction));
    }

    private InvalidIrException(int position, String problem, String place) {
        super(problem + ", " + place);
        this.position = position;
        this.problem = problem;
    }

    private static String place(Instruction instruction) {
        return instruction.isInBlock()
                ? instruction.block() + " of " + instruction.block().function()
                : "no block";
    }

    /// What is wrong, without the place.
    String problem() {
        return problem;
    }

    /// The same complaint, about IR that the user wrote.
    public CompileException asUserError() {
        return new CompileException(position, problem);
    }
}
