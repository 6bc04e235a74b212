package dev.whet.codegen.object;

/// A named run of code or data that the linker places as a whole.
public final class Section {
    private final String name;
    private final SectionKind kind;
    private final boolean linkerRoot;
    private final Chunk contents = new Chunk();
    private long zeroFilledSize;

    public Section(String name, SectionKind kind) {
        this(name, kind, false);
    }

    Section(String name, SectionKind kind, boolean linkerRoot) {
        this.name = name;
        this.kind = kind;
        this.linkerRoot = linkerRoot;
    }

    /// Whether the linker keeps the section even if nothing refers to it.
    public boolean isLinkerRoot() {
        return linkerRoot;
    }

    public String name() {
        return name;
    }

    public SectionKind kind() {
        return kind;
    }

    /// The section's bytes, labels, relocations and alignment. A zero-filled section has only the last.
    public Chunk contents() {
        return contents;
    }

    public long size() {
        return kind.isZeroFilled() ? zeroFilledSize : contents.size();
    }

    /// Appends `chunk` at its alignment, padding with `filler`, and returns its offset.
    int append(Chunk chunk, int filler) {
        contents.align(chunk.alignment(), filler);
        int offset = contents.size();
        contents.put(chunk);
        return offset;
    }

    /// Makes room in a zero-filled section, and returns its offset.
    long reserve(long size, int alignment) {
        contents.requireAlignment(alignment);
        long offset = (zeroFilledSize + alignment - 1) & -(long) alignment;
        zeroFilledSize = offset + size;
        return offset;
    }
}
