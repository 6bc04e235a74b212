package dev.whet.ir;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// A variable or constant with static storage.
public final class Global extends Symbol {
    /// The `size` bytes at `offset`, which hold `target`'s address.
    ///
    /// @param origin if not null, a label in the same function as `target`, whose address is subtracted.
    ///     Only such a distance can have fewer than eight bytes
    public record Relocation(
            long offset, Address target, @Nullable Label origin, int size) {
        public Relocation(long offset, Address target) {
            this(offset, target, null, Long.BYTES);
        }

        public long end() {
            return offset + size;
        }
    }

    private long size;
    private byte @Nullable [] bytes;
    private List<Relocation> relocations = List.of();
    private boolean readOnly;
    private boolean threadLocal;
    private boolean initialExec;
    private boolean unaliased;
    private boolean common;

    public Global(String name) {
        super(name);
    }

    /// Gives the global its storage: `size` bytes that start as `leadingBytes`, then zeros. Relocations are sorted by
    /// offset, and the bytes under them are zero.
    public void define(long size, byte[] leadingBytes, List<Relocation> relocations) {
        this.size = size;
        this.bytes = leadingBytes;
        this.relocations = relocations;
    }

    @Override
    public boolean isDefined() {
        return bytes != null;
    }

    public long size() {
        return size;
    }

    /// The start of the initial contents; not a copy.
    public byte[] leadingBytes() {
        return requireNonNull(bytes);
    }

    public List<Relocation> relocations() {
        return relocations;
    }

    public boolean isReadOnly() {
        return readOnly;
    }

    public void setReadOnly(boolean readOnly) {
        this.readOnly = readOnly;
    }

    /// Whether the address is known never to be stored, passed or returned, so that only code that names the global can
    /// reach it. An analysis result, which the text form does not keep.
    public boolean isUnaliased() {
        return unaliased;
    }

    public void setUnaliased(boolean unaliased) {
        this.unaliased = unaliased;
    }

    public boolean isThreadLocal() {
        return threadLocal;
    }

    public void setThreadLocal(boolean threadLocal) {
        this.threadLocal = threadLocal;
    }

    /// Whether this thread-local variable is reached as under [CodeOption#STATIC_THREAD_LOCALS].
    public boolean isInitialExec() {
        return initialExec;
    }

    public void setInitialExec(boolean initialExec) {
        this.initialExec = initialExec;
    }

    /// Whether the linker allocates this weak, zeroed global, at the greatest size that any module gives it.
    public boolean isCommon() {
        return common;
    }

    public void makeCommon() {
        common = true;
        setLinkage(Linkage.WEAK);
    }
}
