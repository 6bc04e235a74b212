package dev.whet.interp;

import dev.whet.ir.Instruction;
import org.jspecify.annotations.Nullable;

/// One decoded operation. Unless its kind says otherwise, `result`, `a`, `b` and `c` are places in a frame's words.
final class Step {
    /// The common operations have a kind of their own, which is only a short cut to what [Scalars] would give.
    enum Kind {
        /// Stands for the start of a block until the steps are linked past it.
        NOTHING,
        MOVE,
        /// Moves and sign-extends from 32 bits.
        NARROW_32,
        ADD_32,
        ADD_64,
        SUB_32,
        SUB_64,
        MUL_32,
        MUL_64,
        AND,
        OR,
        XOR,
        SHL_32,
        SHL_64,
        LSHR_32,
        LSHR_64,
        ASHR_32,
        ASHR_64,
        EQ,
        NE,
        SLT,
        SLE,
        ULT,
        ULE,
        FADD_64,
        FSUB_64,
        FMUL_64,
        FDIV_64,
        SELECT,
        /// Any other pure operation on single words.
        SCALAR,
        /// Accesses are at `a` plus the number `c`. Loads sign-extend, but for `LOAD_F32`; stores write `b`.
        LOAD_8,
        LOAD_16,
        LOAD_32,
        LOAD_64,
        LOAD_F32,
        STORE_8,
        STORE_16,
        STORE_32,
        STORE_64,
        /// Goes to `taken` if `a` is not zero.
        BRANCH,
        /// Goes to the one of `targets` that `a` selects.
        SWITCH,
        CALL,
        /// Hands back the word `a`.
        RETURN,
        /// Hands back `operands`, a word each.
        RETURN_WORDS,
        /// Adds one to `tally`.
        COUNT,
        /// Anything else: [RareSteps] works from the instruction and the places of its `operands`.
        RARE,
        /// Ends [Executor#invoke].
        HALT
    }

    private static final int[] NO_OPERANDS = {};
    private static final Step[] NO_TARGETS = {};

    final Kind kind;
    final Instruction source;
    final int result;
    final int a;
    final int b;
    final int c;

    Step next = this;
    Step taken = this;
    Step[] targets = NO_TARGETS;
    int[] operands = NO_OPERANDS;

    @Nullable
    CallSite site;

    Code.@Nullable Tally tally;

    Step(Kind kind, Instruction source, int result, int a, int b, int c) {
        this.kind = kind;
        this.source = source;
        this.result = result;
        this.a = a;
        this.b = b;
        this.c = c;
    }

    Step(Kind kind, Instruction source) {
        this(kind, source, 0, 0, 0, 0);
    }
}
