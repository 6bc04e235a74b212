package dev.whet.ir;

import static dev.whet.ir.Op.Trait.ASSOCIATIVE;
import static dev.whet.ir.Op.Trait.COMMUTATIVE;
import static dev.whet.ir.Op.Trait.COMPARISON;
import static dev.whet.ir.Op.Trait.CONVERSION;
import static dev.whet.ir.Op.Trait.EFFECT;
import static dev.whet.ir.Op.Trait.HIGH_LEVEL;
import static dev.whet.ir.Op.Trait.PINNED;
import static dev.whet.ir.Op.Trait.READS;
import static dev.whet.ir.Op.Trait.TERMINATOR;
import static dev.whet.ir.Op.Trait.TRAPS;
import static dev.whet.ir.Op.Trait.WRITES;

import java.util.Locale;

/// The opcode table. Passes ask it about arity, commutativity, memory and traps, and keep no lists of their own.
///
/// Unless said otherwise, operands and result have one type, and arithmetic on vectors works lane by lane.
public enum Op implements Opcode {
    COPY(1, 0),
    /// Operand `i` arrives from predecessor `i`. A block's phis come first and act simultaneously.
    PHI(Op.ANY_ARITY, PINNED),

    ADD(2, COMMUTATIVE | ASSOCIATIVE),
    SUB(2, 0),
    MUL(2, COMMUTATIVE | ASSOCIATIVE),
    /// Rounds toward zero. Division by zero is undefined and may trap, as is the least integer divided by -1.
    SDIV(2, TRAPS),
    UDIV(2, TRAPS),
    SREM(2, TRAPS),
    UREM(2, TRAPS),
    /// The high half of the double-width product, for `i32` and `i64`.
    SMULH(2, COMMUTATIVE),
    UMULH(2, COMMUTATIVE),
    AND(2, COMMUTATIVE | ASSOCIATIVE),
    OR(2, COMMUTATIVE | ASSOCIATIVE),
    XOR(2, COMMUTATIVE | ASSOCIATIVE),
    /// Shift counts are taken modulo the width, or modulo 32 for narrower types.
    SHL(2, 0),
    LSHR(2, 0),
    ASHR(2, 0),
    ROTL(2, 0),
    ROTR(2, 0),
    NEG(1, 0),
    NOT(1, 0),
    /// Counts leading zeros, for `i32` and `i64`. Like `ctz`, it gives poison for zero.
    CLZ(1, 0),
    CTZ(1, 0),
    POPCOUNT(1, 0),
    BSWAP(1, 0),

    /// Comparisons of integers or pointers give an `i32` that is 0 or 1.
    EQ(2, COMPARISON | COMMUTATIVE),
    NE(2, COMPARISON | COMMUTATIVE),
    SLT(2, COMPARISON),
    SLE(2, COMPARISON),
    SGT(2, COMPARISON),
    SGE(2, COMPARISON),
    ULT(2, COMPARISON),
    ULE(2, COMPARISON),
    UGT(2, COMPARISON),
    UGE(2, COMPARISON),

    FADD(2, COMMUTATIVE),
    FSUB(2, 0),
    FMUL(2, COMMUTATIVE),
    FDIV(2, 0),
    FNEG(1, 0),
    FABS(1, 0),
    /// Leaves `errno` alone.
    FSQRT(1, 0),
    /// With a NaN operand only `fne` and `funordered` hold.
    FEQ(2, COMPARISON | COMMUTATIVE),
    FNE(2, COMPARISON | COMMUTATIVE),
    FLT(2, COMPARISON),
    FLE(2, COMPARISON),
    FGT(2, COMPARISON),
    FGE(2, COMPARISON),
    FUNORDERED(2, COMPARISON | COMMUTATIVE),

    SEXT(1, CONVERSION),
    ZEXT(1, CONVERSION),
    TRUNC(1, CONVERSION),
    /// From one floating-point type to another. Between `f64x2` and four lanes, this, `sitof` and `ftosi` read or
    /// write the lower two, and clear the rest.
    FCONVERT(1, CONVERSION),
    /// The integer side of these four is `i32` or wider. Converting a number that is out of range gives poison.
    SITOF(1, CONVERSION),
    UITOF(1, CONVERSION),
    FTOSI(1, CONVERSION),
    FTOUI(1, CONVERSION),
    /// The same bits as another type of the same width, such as `ptr` and `i64`.
    BITCAST(1, CONVERSION),

    /// `select condition, a, b` is `a` if the integer `condition` is not zero, else `b`.
    SELECT(3, 0),
    /// `ptradd pointer, i64`. The result reaches only the object that `pointer` does.
    PTRADD(2, 0),
    /// This thread's copy of the thread-local global that the operand names.
    THREAD_ADDRESS(1, 0),

    /// A vector with the operand in every lane.
    SPLAT(1, 0),
    /// `extract_lane vector`; the immediate is the lane.
    EXTRACT_LANE(1, 0),
    /// `insert_lane vector, scalar`; the immediate is the lane.
    INSERT_LANE(2, 0),
    /// `shuffle a, b, order` picks each byte from among the 32 of `a` and `b`; see [Shuffles].
    SHUFFLE(3, 0),
    /// The halves of a wide vector, and the wide vector of two halves, the lower first.
    LOW_HALF(1, 0),
    HIGH_HALF(1, 0),
    CONCAT(2, 0),
    /// These compare vectors, as signed or floating-point numbers. A lane is all ones if it passes, and else zero.
    MASK_EQ(2, COMMUTATIVE),
    MASK_GT(2, 0),
    MASK_GE(2, 0),
    /// In each lane of two vectors, `a < b ? a : b`, as signed or floating-point numbers.
    MIN(2, 0),
    /// In each lane, `a > b ? a : b`.
    MAX(2, 0),
    UMIN(2, COMMUTATIVE),
    UMAX(2, COMMUTATIVE),
    /// An operation that only x86 has; the immediate names the [Intrinsic].
    INTRINSIC(Op.ANY_ARITY, 0),

    /// `load address`; the immediate is added to the address and the detail is an [Access].
    LOAD(1, READS | TRAPS),
    /// `store address, value`; immediate and detail as for `load`.
    STORE(2, WRITES | TRAPS),
    /// `memcopy to, from, i64 size`. The two ranges are disjoint or the same.
    MEMCOPY(3, READS | WRITES | TRAPS),
    MEMMOVE(3, READS | WRITES | TRAPS),
    /// `memset to, i8 byte, i64 size`.
    MEMSET(3, WRITES | TRAPS),
    /// `atomic_add address, value` gives the old contents, as do the next two. All are sequentially consistent.
    ATOMIC_ADD(2, READS | WRITES | TRAPS),
    ATOMIC_SWAP(2, READS | WRITES | TRAPS),
    /// `atomic_cas address, expected, replacement`.
    ATOMIC_CAS(3, READS | WRITES | TRAPS),
    FENCE(0, READS | WRITES),
    /// Emits nothing, but passes must assume that it reads and writes memory and keeps its operands.
    BARRIER(Op.ANY_ARITY, READS | WRITES),
    /// A copy that passes cannot see through.
    OPAQUE(1, PINNED),
    /// `prefetch address, i32 locality`: the address, which need not be valid, will be read soon. The locality says how
    /// long to keep it cached, from 0 to 3.
    PREFETCH(2, EFFECT),
    /// 1 if the optimizer has found the value of its `i64` operand, and else 0.
    IS_CONSTANT(1, PINNED),
    /// Text for the system assembler; the detail is an [InlineAssembly]. The `i32` result only names the instruction.
    ASM(Op.ANY_ARITY, READS | WRITES),
    /// The output of an `asm` in the same block whose number is the immediate.
    ASM_OUTPUT(1, PINNED),

    /// `alloca i64 size` extends the frame; the immediate is the alignment.
    ALLOCA(1, EFFECT),
    STACK_SAVE(0, EFFECT),
    /// The frame pointer. It points at the caller's, and the return address is in the word after that.
    FRAME_POINTER(0, EFFECT),
    /// Frees what `alloca` took since the `stack_save` that made the operand.
    STACK_RESTORE(1, READS | WRITES),

    /// `call callee, arguments...`; the detail is a [Signature].
    CALL(Op.ANY_ARITY, READS | WRITES | TRAPS),
    /// The second result of the call whose first result is the operand. It directly follows that call.
    EXTRA_RESULT(1, PINNED),
    /// `va_start list` fills the target's `va_list` at that address.
    VA_START(1, READS | WRITES),
    /// `va_arg list` gives a scalar; `va_arg list, to`, whose detail is an [Aggregate], copies one to `to`.
    VA_ARG(Op.ANY_ARITY, READS | WRITES),

    /// The teaching languages' operations, on `i32`. These three give 0 or 1, and read any non-zero operand as true.
    LOGICAL_AND(2, HIGH_LEVEL | COMMUTATIVE),
    LOGICAL_OR(2, HIGH_LEVEL | COMMUTATIVE),
    LOGICAL_NOT(1, HIGH_LEVEL),
    /// As `sdiv`, but the least integer divided by -1 wraps, and division by zero is a run-time error.
    CHECKED_DIV(2, HIGH_LEVEL | TRAPS | EFFECT),
    CHECKED_REM(2, HIGH_LEVEL | TRAPS | EFFECT),
    /// `load_element slot, index`. The slot is an array that starts as zeros; a bad index is a run-time error.
    LOAD_ELEMENT(2, HIGH_LEVEL | READS | TRAPS | EFFECT),
    /// `store_element slot, index, value`.
    STORE_ELEMENT(3, HIGH_LEVEL | WRITES | TRAPS),
    /// `load_word address`, in a separate space that has a word, zero at first, for every `i32`.
    LOAD_WORD(1, HIGH_LEVEL | READS),
    /// `store_word address, value`.
    STORE_WORD(2, HIGH_LEVEL | WRITES),
    /// The next integer of the input. If there is none, that is a run-time error.
    READ(0, HIGH_LEVEL | TRAPS | EFFECT),
    /// Prints an integer and a newline.
    PRINT(1, HIGH_LEVEL | EFFECT),
    /// Prints the zero-terminated text in a global.
    PRINT_TEXT(1, HIGH_LEVEL | EFFECT),
    /// A run-time error, whose message is the text in a global.
    FAIL(1, HIGH_LEVEL | TRAPS | EFFECT),
    /// Queues a value for the next call, which empties the queue.
    PARAM(1, HIGH_LEVEL | WRITES),
    /// `argument n` is the value that was queued `n`th for this call. If there is none, that is a run-time error.
    ARGUMENT(1, HIGH_LEVEL | TRAPS | EFFECT),

    JUMP(0, TERMINATOR),
    /// Goes to successor 0 if the integer operand is not zero, else to successor 1.
    BRANCH(1, TERMINATOR),
    /// Selects a successor by an `i32` or `i64`; the detail is the [Cases].
    SWITCH(1, TERMINATOR),
    /// Goes to the successor whose [Label] the operand is.
    JUMP_INDIRECT(1, TERMINATOR),
    /// Has an operand for each result in the function's signature.
    RETURN(Op.ANY_ARITY, TERMINATOR),
    /// Stops the program abnormally.
    TRAP(0, TERMINATOR),
    /// Is never reached.
    UNREACHABLE(0, TERMINATOR),

    /// Stands for every opcode of a target; [Instruction#opcode] says which.
    MACHINE(Op.ANY_ARITY, READS | WRITES | TRAPS);

    public static final int ANY_ARITY = -1;

    /// The columns of the table.
    static final class Trait {
        static final int COMMUTATIVE = 1;
        static final int ASSOCIATIVE = 1 << 1;
        static final int COMPARISON = 1 << 2;
        static final int CONVERSION = 1 << 3;
        static final int READS = 1 << 4;
        static final int WRITES = 1 << 5;
        static final int TRAPS = 1 << 6;
        static final int EFFECT = 1 << 7;
        static final int PINNED = 1 << 8;
        static final int TERMINATOR = 1 << 9;
        static final int HIGH_LEVEL = 1 << 10;

        private Trait() {}
    }

    private final int arity;
    private final int traits;
    private final String mnemonic = name().toLowerCase(Locale.ROOT);

    Op(int arity, int traits) {
        this.arity = arity;
        this.traits = traits;
    }

    @Override
    public String mnemonic() {
        return mnemonic;
    }

    /// The number of operands, or [#ANY_ARITY].
    public int arity() {
        return arity;
    }

    public boolean isCommutative() {
        return has(COMMUTATIVE);
    }

    public boolean isAssociative() {
        return has(ASSOCIATIVE);
    }

    public boolean isComparison() {
        return has(COMPARISON);
    }

    public boolean isIntegerComparison() {
        return ordinal() >= EQ.ordinal() && ordinal() <= UGE.ordinal();
    }

    /// Whether the operation exists only for vectors.
    public boolean isForVectors() {
        return ordinal() >= SPLAT.ordinal() && ordinal() <= INTRINSIC.ordinal();
    }

    /// Whether the result's type is independent of the one operand's.
    public boolean isConversion() {
        return has(CONVERSION);
    }

    public boolean readsMemory() {
        return has(READS);
    }

    public boolean writesMemory() {
        return has(WRITES);
    }

    /// Whether some operands make the operation trap.
    public boolean mayTrap() {
        return has(TRAPS);
    }

    @Override
    public boolean isTerminator() {
        return has(TERMINATOR);
    }

    /// Whether the operation belongs to the teaching languages, and must be lowered before a target sees it.
    public boolean isHighLevel() {
        return has(HIGH_LEVEL);
    }

    public boolean isCheckedDivision() {
        return this == CHECKED_DIV || this == CHECKED_REM;
    }

    public boolean isLogical() {
        return this == LOGICAL_AND || this == LOGICAL_OR || this == LOGICAL_NOT;
    }

    /// Whether the operation must run even if its result is unused.
    public boolean hasSideEffects() {
        return has(WRITES | EFFECT | TERMINATOR);
    }

    /// Whether the result depends on the operands alone, so that equal operations give equal results anywhere.
    public boolean isPure() {
        return !has(READS | WRITES | EFFECT | PINNED | TERMINATOR);
    }

    /// The comparison that gives the same answer with its operands exchanged.
    public Op swapped() {
        return switch (this) {
            case SLT -> SGT;
            case SLE -> SGE;
            case SGT -> SLT;
            case SGE -> SLE;
            case ULT -> UGT;
            case ULE -> UGE;
            case UGT -> ULT;
            case UGE -> ULE;
            case FLT -> FGT;
            case FLE -> FGE;
            case FGT -> FLT;
            case FGE -> FLE;
            default -> this;
        };
    }

    /// The integer comparison that gives the opposite answer.
    public Op negated() {
        return switch (this) {
            case EQ -> NE;
            case NE -> EQ;
            case SLT -> SGE;
            case SLE -> SGT;
            case SGT -> SLE;
            case SGE -> SLT;
            case ULT -> UGE;
            case ULE -> UGT;
            case UGT -> ULE;
            case UGE -> ULT;
            default -> throw new IllegalStateException(mnemonic + " has no opposite");
        };
    }

    private boolean has(int anyOf) {
        return (traits & anyOf) != 0;
    }
}
