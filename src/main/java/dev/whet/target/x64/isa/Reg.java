package dev.whet.target.x64.isa;

import dev.whet.ir.Type;
import java.util.List;
import java.util.Locale;

/// A physical register. Its ordinal is its number for the allocator, and the low four bits of that are its encoding.
public enum Reg {
    RAX,
    RCX,
    RDX,
    RBX,
    RSP,
    RBP,
    RSI,
    RDI,
    R8,
    R9,
    R10,
    R11,
    R12,
    R13,
    R14,
    R15,
    XMM0,
    XMM1,
    XMM2,
    XMM3,
    XMM4,
    XMM5,
    XMM6,
    XMM7,
    XMM8,
    XMM9,
    XMM10,
    XMM11,
    XMM12,
    XMM13,
    XMM14,
    XMM15;

    public static final List<Reg> INTEGER_ARGUMENTS = List.of(RDI, RSI, RDX, RCX, R8, R9);
    public static final List<Reg> VECTOR_ARGUMENTS = List.of(XMM0, XMM1, XMM2, XMM3, XMM4, XMM5, XMM6, XMM7);
    public static final List<Reg> INTEGER_RESULTS = List.of(RAX, RDX);
    public static final List<Reg> VECTOR_RESULTS = List.of(XMM0, XMM1);
    public static final long CALLEE_SAVED = RBX.bit() | RBP.bit() | R12.bit() | R13.bit() | R14.bit() | R15.bit();
    public static final long CALLER_SAVED = 0xFFFF_FFFFL & ~CALLEE_SAVED & ~RSP.bit();

    private static final Reg[] ALL = values();

    public static Reg of(int number) {
        return ALL[number];
    }

    public int number() {
        return ordinal();
    }

    /// The set that holds only this register.
    public long bit() {
        return 1L << ordinal();
    }

    public int encoding() {
        return ordinal() & 15;
    }

    public boolean isVector() {
        return ordinal() >= XMM0.ordinal();
    }

    /// The number that unwind tables know a general register by (System V x86-64 ABI, "DWARF Register Number Mapping").
    public int dwarfNumber() {
        return switch (this) {
            case RDX -> 1;
            case RCX -> 2;
            case RSI -> 4;
            case RDI -> 5;
            case RBP -> 6;
            case RSP -> 7;
            default -> ordinal();
        };
    }

    /// The name of the register's low `bytes` bytes, such as `eax`. A vector register has only one name.
    public String spelling(int bytes) {
        String name = name().toLowerCase(Locale.ROOT);
        if (isVector() && bytes > Type.I8X16.bytes()) return name.replace('x', 'y');
        if (isVector() || bytes >= Long.BYTES) return name;
        if (ordinal() >= R8.ordinal()) return name + (bytes == 4 ? "d" : bytes == 2 ? "w" : "b");
        String word = name.substring(1);
        return bytes == 4 ? "e" + word : bytes == 2 ? word : word.replace("x", "") + "l";
    }
}
