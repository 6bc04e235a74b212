package dev.whet.ir;

/// What a load or store promises about its address. In `typeTag`, `member` and `scope`, zero promises nothing.
///
/// @param alignment of the address, in bytes
/// @param typeTag a load never reads what was stored with another tag of its space (C17 6.5p7). The low 20 bits are a
///     type, and the rest are its space.
/// @param member one more than the offset of the accessed member, or member array, within its innermost structure;
///     different members part tagged accesses as different tags do
/// @param scope the `restrict` parameter that the address is based on, counted from one; accesses with different scopes
///     never overlap within one call
public record Access(int alignment, int typeTag, int member, int scope) implements Detail {
    /// May overlap anything, at any alignment.
    public static final Access ANY = new Access(1, 0, 0, 0);

    private static final int TYPE_BITS = 20;
    private static final int SPACES = 1 << (Integer.SIZE - 1 - TYPE_BITS);

    public static Access aligned(int alignment) {
        return new Access(alignment, 0, 0, 0);
    }

    /// The same access, with no promise from C's type rules.
    public Access untyped() {
        return new Access(alignment, 0, 0, scope);
    }

    /// The same access with its tag in another space; with no tag, if there are not that many.
    public Access inTagSpace(int space) {
        int type = typeTag & ((1 << TYPE_BITS) - 1);
        if (type == typeTag && (type == 0 || space == 0)) return this;
        return new Access(alignment, space < SPACES ? space << TYPE_BITS | type : 0, member, scope);
    }

    /// Whether the two have tags that say anything of each other.
    public boolean sharesTagSpace(Access other) {
        return typeTag != 0 && other.typeTag != 0 && (typeTag ^ other.typeTag) >>> TYPE_BITS == 0;
    }

    /// The promises that both accesses make.
    public Access merge(Access other) {
        return new Access(
                Math.min(alignment, other.alignment),
                typeTag == other.typeTag ? typeTag : 0,
                typeTag == other.typeTag && member == other.member ? member : 0,
                scope == other.scope ? scope : 0);
    }
}
