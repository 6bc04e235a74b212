package dev.whet.ir;

/// What a load or store promises about its address. In `typeTag`, `member` and `scope`, zero promises nothing.
///
/// @param alignment of the address, in bytes
/// @param typeTag accesses with different tags never overlap (C17 6.5p7)
/// @param member one more than the offset of the accessed member, or member array, within its innermost structure;
///     tagged accesses with different members never overlap
/// @param scope the `restrict` parameter that the address is based on, counted from one; accesses with different scopes
///     never overlap within one call
public record Access(int alignment, int typeTag, int member, int scope) implements Detail {
    /// May overlap anything, at any alignment.
    public static final Access ANY = new Access(1, 0, 0, 0);

    public static Access aligned(int alignment) {
        return new Access(alignment, 0, 0, 0);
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
