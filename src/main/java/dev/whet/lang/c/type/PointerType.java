package dev.whet.lang.c.type;

/// A pointer to `target`.
public record PointerType(CType target) implements CType {
    public static final PointerType TO_VOID = new PointerType(BasicType.VOID);

    /// C23's `nullptr_t`.
    public static final PointerType NULL = new PointerType(BasicType.VOID.qualified(NOWHERE));

    @Override
    public long size() {
        return 8;
    }

    @Override
    public int alignment() {
        return 8;
    }

    @Override
    public CType pointee() {
        return target;
    }

    @Override
    public String toString() {
        return TypeNames.of(this);
    }
}
