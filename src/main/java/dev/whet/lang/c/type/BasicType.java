package dev.whet.lang.c.type;

/// `void`, the integer types in order of rank, and the real floating types.
public enum BasicType implements CType {
    /// The type of what has been reported as wrong. It never appears in a unit without errors.
    INVALID("<invalid>", 1, false),
    VOID("void", 1, false),
    BOOL("_Bool", 1, false),
    CHAR("char", 1, true),
    /// What `char` is under `-funsigned-char`.
    CHAR_WITHOUT_SIGN("char", 1, false),
    SIGNED_CHAR("signed char", 1, true),
    UNSIGNED_CHAR("unsigned char", 1, false),
    SHORT("short", 2, true),
    UNSIGNED_SHORT("unsigned short", 2, false),
    INT("int", 4, true),
    UNSIGNED_INT("unsigned int", 4, false),
    LONG("long", 8, true),
    UNSIGNED_LONG("unsigned long", 8, false),
    LONG_LONG("long long", 8, true),
    UNSIGNED_LONG_LONG("unsigned long long", 8, false),
    INT128("__int128", 16, true),
    UNSIGNED_INT128("unsigned __int128", 16, false),
    FLOAT("float", 4, false),
    DOUBLE("double", 8, false),
    LONG_DOUBLE("long double", 16, false),
    FLOAT128("_Float128", 16, false);

    private final String spelling;
    private final int size;
    private final boolean signed;

    BasicType(String spelling, int size, boolean signed) {
        this.spelling = spelling;
        this.size = size;
        this.signed = signed;
    }

    /// The lowest-ranked integer type of `size` bytes.
    public static BasicType integer(long size, boolean signed) {
        return switch ((int) size) {
            case 1 -> signed ? SIGNED_CHAR : UNSIGNED_CHAR;
            case 2 -> signed ? SHORT : UNSIGNED_SHORT;
            case 4 -> signed ? INT : UNSIGNED_INT;
            case 8 -> signed ? LONG : UNSIGNED_LONG;
            case 16 -> signed ? INT128 : UNSIGNED_INT128;
            default -> throw new IllegalArgumentException("no integer type has " + size + " bytes");
        };
    }

    /// The unsigned type of the same rank.
    public BasicType toUnsigned() {
        if (!signed && this != CHAR_WITHOUT_SIGN) return this;
        return this == LONG_LONG ? UNSIGNED_LONG_LONG : integer(size, false);
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public int alignment() {
        return size;
    }

    @Override
    public boolean isComplete() {
        return this != VOID;
    }

    @Override
    public BasicType basic() {
        return this;
    }

    @Override
    public boolean isInteger() {
        return compareTo(BOOL) >= 0 && compareTo(FLOAT) < 0;
    }

    @Override
    public boolean isSigned() {
        return signed;
    }

    @Override
    public boolean isFloating() {
        return compareTo(FLOAT) >= 0;
    }

    @Override
    public String toString() {
        return spelling;
    }
}
