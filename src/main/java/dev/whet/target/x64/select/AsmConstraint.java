package dev.whet.target.x64.select;

import dev.whet.ir.Constant;
import dev.whet.ir.Local;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.target.x64.isa.Reg;
import org.jspecify.annotations.Nullable;

/// What the letters of one `asm` operand's constraint allow on x86-64 (the GCC manual, "Machine Constraints").
record AsmConstraint(String text) {
    static final long GENERAL = 0xFFFFL & ~Reg.RSP.bit();
    static final long VECTOR = 0xFFFF_0000L;

    private static final long WITH_HIGH_BYTE = Reg.RAX.bit() | Reg.RBX.bit() | Reg.RCX.bit() | Reg.RDX.bit();
    private static final long LEGACY = WITH_HIGH_BYTE | Reg.RSI.bit() | Reg.RDI.bit() | Reg.RBP.bit();

    /// The register with this name, at any width and with or without a `%`.
    static @Nullable Reg registerNamed(String spelling) {
        String name = spelling.replace("%", "").replaceFirst("^[yz]mm", "xmm").replaceFirst("^([a-d])h$", "$1l");
        for (Reg register : Reg.values()) {
            for (int bytes = 1; bytes <= Long.BYTES; bytes *= 2) {
                if (register.spelling(bytes).equals(name)) return register;
            }
        }
        return null;
    }

    static long classOf(Type type) {
        return type == Type.F80 ? 0 : type.isIntegerOrPointer() ? GENERAL : VECTOR;
    }

    boolean isEarly() {
        return text.contains("&");
    }

    /// The number of the output whose place this input shares, or -1.
    int tiedOutput() {
        return text.matches("\\d{1,2}") ? Integer.parseInt(text) : -1;
    }

    /// The registers that may hold a value of this type.
    long registers(Type type) {
        int brace = text.indexOf('{');
        if (brace >= 0) {
            Reg named = registerNamed(text.substring(brace + 1).replace("}", ""));
            return named == null ? 0 : named.bit() & classOf(type);
        }
        if (text.contains("@")) return GENERAL & classOf(type);
        long allowed = text.contains("Yz") ? Reg.XMM0.bit() : 0;
        for (char letter : text.toCharArray()) allowed |= registers(letter);
        return allowed & classOf(type);
    }

    private static long registers(char letter) {
        return switch (letter) {
            case 'r', 'q', 'l', 'g', 'p' -> GENERAL;
            case 'x', 'v' -> VECTOR;
            case 'X' -> GENERAL | VECTOR;
            case 'Q' -> WITH_HIGH_BYTE;
            case 'R' -> LEGACY;
            case 'U' -> GENERAL & Reg.CALLER_SAVED;
            case 'a', 'A' -> Reg.RAX.bit();
            case 'b' -> Reg.RBX.bit();
            case 'c' -> Reg.RCX.bit();
            case 'd' -> Reg.RDX.bit();
            case 'S' -> Reg.RSI.bit();
            case 'D' -> Reg.RDI.bit();
            default -> 0;
        };
    }

    /// Whether the value can be written into the instruction itself.
    boolean allowsImmediate(Value value) {
        if (text.contains("{") || value instanceof Local) return false;
        boolean onlyChoice = registers(value.type()) == 0;
        if (!(value instanceof Constant constant)) {
            return text.contains("X") || (onlyChoice && (text.contains("i") || text.contains("s")));
        }
        if (!constant.type().isIntegerOrPointer() || !(onlyChoice || constant.fitsInt())) return false;
        for (int i = 0; i < text.length(); i++) {
            if (allowsImmediate(text.charAt(i), constant)) return true;
        }
        return false;
    }

    private static boolean allowsImmediate(char letter, Constant constant) {
        long bits = constant.unsigned();
        return switch (letter) {
            case 'i', 'n', 'g', 'X' -> true;
            case 'I' -> bits >>> 5 == 0;
            case 'J' -> bits >>> 6 == 0;
            case 'K' -> constant.low() == (byte) constant.low();
            case 'L' -> bits == 0xFF || bits == 0xFFFF || bits == 0xFFFF_FFFFL;
            case 'M' -> bits >>> 2 == 0;
            case 'N' -> bits >>> 8 == 0;
            case 'O' -> bits >>> 7 == 0;
            case 'e' -> constant.fitsInt();
            case 'Z' -> bits >>> Integer.SIZE == 0;
            default -> false;
        };
    }

    /// Where on the x87 stack the operand must be: 0 or 1, or 2 for anywhere. Else -1.
    int x87Depth() {
        return text.contains("t") ? 0 : text.contains("u") ? 1 : text.contains("f") ? 2 : -1;
    }
}
