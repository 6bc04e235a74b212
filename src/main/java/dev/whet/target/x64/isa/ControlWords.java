package dev.whet.target.x64.isa;

/// The floating-point control words as the System V ABI starts them, but for their rounding bits.
public final class ControlWords {
    public static final int SSE_TOWARD_ZERO = 0x7F80;
    public static final int X87_TOWARD_ZERO = 0x0F7F;

    private ControlWords() {}
}
