package dev.whet.ir;

import static dev.whet.ir.Type.F32X4;
import static dev.whet.ir.Type.F64X2;
import static dev.whet.ir.Type.I16X8;
import static dev.whet.ir.Type.I32;
import static dev.whet.ir.Type.I32X4;
import static dev.whet.ir.Type.I64;
import static dev.whet.ir.Type.I64X2;
import static dev.whet.ir.Type.I8X16;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// The pure operations that only x86 has, by the names of their SSE and SSE2 instructions. An [Op#INTRINSIC] is one of
/// them. The columns are the types of the result and of the operands.
public enum Intrinsic {
    PADDSB(I8X16, I8X16, I8X16),
    PADDSW(I16X8, I16X8, I16X8),
    PADDUSB(I8X16, I8X16, I8X16),
    PADDUSW(I16X8, I16X8, I16X8),
    PSUBSB(I8X16, I8X16, I8X16),
    PSUBSW(I16X8, I16X8, I16X8),
    PSUBUSB(I8X16, I8X16, I8X16),
    PSUBUSW(I16X8, I16X8, I16X8),
    PAVGB(I8X16, I8X16, I8X16),
    PAVGW(I16X8, I16X8, I16X8),
    PMULHW(I16X8, I16X8, I16X8),
    PMULHUW(I16X8, I16X8, I16X8),
    PMULUDQ(I64X2, I32X4, I32X4),
    PMADDWD(I32X4, I16X8, I16X8),
    PSADBW(I64X2, I8X16, I8X16),
    PACKSSWB(I8X16, I16X8, I16X8),
    PACKUSWB(I8X16, I16X8, I16X8),
    PACKSSDW(I16X8, I32X4, I32X4),

    // The count of a shift is the low lane of its second operand, and is not taken modulo anything.
    PSLLW(I16X8, I16X8, I64X2),
    PSLLD(I32X4, I32X4, I64X2),
    PSLLQ(I64X2, I64X2, I64X2),
    PSRLW(I16X8, I16X8, I64X2),
    PSRLD(I32X4, I32X4, I64X2),
    PSRLQ(I64X2, I64X2, I64X2),
    PSRAW(I16X8, I16X8, I64X2),
    PSRAD(I32X4, I32X4, I64X2),
    PMOVMSKB(I32, I8X16),
    MOVMSKPS(I32, F32X4),
    MOVMSKPD(I32, F64X2),

    // These have a control, which is the instruction's predicate.
    CMPPS(F32X4, F32X4, F32X4),
    CMPPD(F64X2, F64X2, F64X2),
    CMPSS(F32X4, F32X4, F32X4),
    CMPSD(F64X2, F64X2, F64X2),

    // These change only the lowest lane of their first operand.
    ADDSS(F32X4, F32X4, F32X4),
    SUBSS(F32X4, F32X4, F32X4),
    MULSS(F32X4, F32X4, F32X4),
    DIVSS(F32X4, F32X4, F32X4),
    MINSS(F32X4, F32X4, F32X4),
    MAXSS(F32X4, F32X4, F32X4),
    SQRTSS(F32X4, F32X4, F32X4),
    ADDSD(F64X2, F64X2, F64X2),
    SUBSD(F64X2, F64X2, F64X2),
    MULSD(F64X2, F64X2, F64X2),
    DIVSD(F64X2, F64X2, F64X2),
    MINSD(F64X2, F64X2, F64X2),
    MAXSD(F64X2, F64X2, F64X2),
    SQRTSD(F64X2, F64X2, F64X2),
    CVTTSS2SI(I32, F32X4),
    CVTTSS2SIQ(I64, F32X4),
    CVTTSD2SI(I32, F64X2),
    CVTTSD2SIQ(I64, F64X2),

    // From here on the result depends on the rounding mode or on the processor.
    CVTSS2SI(I32, F32X4),
    CVTSS2SIQ(I64, F32X4),
    CVTSD2SI(I32, F64X2),
    CVTSD2SIQ(I64, F64X2),
    CVTPS2DQ(I32X4, F32X4),
    CVTPD2DQ(I32X4, F64X2),
    RCPPS(F32X4, F32X4),
    RSQRTPS(F32X4, F32X4),
    RCPSS(F32X4, F32X4, F32X4),
    RSQRTSS(F32X4, F32X4, F32X4);

    private static final Intrinsic[] ALL = values();
    private static final int CONTROL_SHIFT = 8;
    private static final int PREDICATES = 8;

    private final Type result;
    private final Type first;
    private final Type second;

    Intrinsic(Type result, Type only) {
        this(result, only, Type.VOID);
    }

    Intrinsic(Type result, Type first, Type second) {
        this.result = result;
        this.first = first;
        this.second = second;
    }

    public static @Nullable Intrinsic named(String spelling) {
        for (Intrinsic intrinsic : ALL) {
            if (intrinsic.name().equalsIgnoreCase(spelling)) return intrinsic;
        }
        return null;
    }

    /// The intrinsic that an instruction's immediate names.
    public static Intrinsic of(int immediate) {
        return ALL[immediate & ((1 << CONTROL_SHIFT) - 1)];
    }

    public static int controlOf(int immediate) {
        return immediate >>> CONTROL_SHIFT;
    }

    public int immediate(int control) {
        return ordinal() | control << CONTROL_SHIFT;
    }

    public Type result() {
        return result;
    }

    public List<Type> operands() {
        return second == Type.VOID ? List.of(first) : List.of(first, second);
    }

    public boolean hasControl() {
        return compareTo(CMPPS) >= 0 && compareTo(CMPSD) <= 0;
    }

    public boolean allowsControl(long control) {
        return control >= 0 && control < (hasControl() ? PREDICATES : 1);
    }

    /// Whether the result can be known before the program runs.
    public boolean isFoldable() {
        return compareTo(CVTSS2SI) < 0;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
