package dev.whet.debug;

/// What an [Entry] describes (DWARF 4, figure 18).
public enum Tag {
    ARRAY_TYPE(0x01),
    ENUMERATION_TYPE(0x04),
    FORMAL_PARAMETER(0x05),
    LEXICAL_BLOCK(0x0b),
    MEMBER(0x0d),
    POINTER_TYPE(0x0f),
    COMPILE_UNIT(0x11),
    STRUCTURE_TYPE(0x13),
    SUBROUTINE_TYPE(0x15),
    TYPEDEF(0x16),
    UNION_TYPE(0x17),
    UNSPECIFIED_PARAMETERS(0x18),
    INLINED_SUBROUTINE(0x1d),
    SUBRANGE_TYPE(0x21),
    BASE_TYPE(0x24),
    CONST_TYPE(0x26),
    ENUMERATOR(0x28),
    SUBPROGRAM(0x2e),
    VARIABLE(0x34),
    VOLATILE_TYPE(0x35),
    RESTRICT_TYPE(0x37),
    /// From DWARF 5. Readers know it in any version.
    ATOMIC_TYPE(0x47);

    private final int code;

    Tag(int code) {
        this.code = code;
    }

    public int code() {
        return code;
    }
}
