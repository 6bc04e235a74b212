package dev.whet.interp;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;
import static java.util.Objects.requireNonNull;

import dev.whet.ir.Constant;
import dev.whet.ir.Type;
import dev.whet.source.CompileException;
import dev.whet.source.Sources;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The process's address space, as the program sees it.
///
/// A stray access would bring the JVM down, so each is checked against a table of pages first. The kernel is asked
/// about a page when the program first touches it.
@SuppressWarnings("restricted")
final class Memory {
    static final int PAGE_SIZE = 4096;

    private static final int PAGE_BITS = 12;
    private static final int REGION_BITS = 30;
    private static final int ADDRESS_BITS = 48;
    private static final int PAGES_PER_REGION = 1 << (REGION_BITS - PAGE_BITS);

    private static final byte UNKNOWN = 0;
    private static final byte READABLE = 1;
    private static final byte WRITABLE = 2;

    private static final MemorySegment ALL = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

    private final CLibrary library;
    private final byte[] @Nullable [] regions = new byte[1 << (ADDRESS_BITS - REGION_BITS)][];
    private final List<Long> allocations = new ArrayList<>();

    Memory(CLibrary library) {
        this.library = library;
    }

    static long alignUp(long value, int alignment) {
        return (value + alignment - 1) & -(long) alignment;
    }

    static MemorySegment segment(long address, long size) {
        return ALL.asSlice(address, size);
    }

    /// Zeroed memory that lasts until [#close].
    synchronized long allocate(long size, int alignment) {
        long block = acquire(size + alignment);
        allocations.add(block);
        return alignUp(block, alignment);
    }

    long allocateString(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        long address = allocate(bytes.length + 1L, 1);
        putBytes(address, bytes);
        return address;
    }

    /// Zeroed memory that lasts until it is released.
    long acquire(long size) {
        long block = library.call("calloc", size, 1);
        if (block == 0) throw new CompileException(Sources.NONE, "there is no room for " + size + " bytes of data");
        return block;
    }

    void release(long block, long size) {
        mark(block, size, UNKNOWN);
        library.call("free", block);
    }

    synchronized void close() {
        for (long block : allocations) library.call("free", block);
        allocations.clear();
    }

    /// Makes whole pages read-only.
    void protect(MemorySegment pages) {
        mark(pages.address(), pages.byteSize(), READABLE);
    }

    byte getByte(long address) {
        return ALL.get(JAVA_BYTE, check(address, READABLE));
    }

    short getShort(long address) {
        return ALL.get(JAVA_SHORT_UNALIGNED, check(address, Short.BYTES, READABLE));
    }

    int getInt(long address) {
        return ALL.get(JAVA_INT_UNALIGNED, check(address, Integer.BYTES, READABLE));
    }

    long getLong(long address) {
        return ALL.get(JAVA_LONG_UNALIGNED, check(address, Long.BYTES, READABLE));
    }

    void putByte(long address, byte value) {
        ALL.set(JAVA_BYTE, check(address, WRITABLE), value);
    }

    void putShort(long address, short value) {
        ALL.set(JAVA_SHORT_UNALIGNED, check(address, Short.BYTES, WRITABLE), value);
    }

    void putInt(long address, int value) {
        ALL.set(JAVA_INT_UNALIGNED, check(address, Integer.BYTES, WRITABLE), value);
    }

    void putLong(long address, long value) {
        ALL.set(JAVA_LONG_UNALIGNED, check(address, Long.BYTES, WRITABLE), value);
    }

    Constant get(long address, Type type) {
        long[] words = new long[2];
        getWords(address, type.bytes(), words);
        return Constant.ofBits(type, words[0], words[1]);
    }

    void put(long address, Constant value) {
        putWords(address, value.type().bytes(), new long[] {value.low(), value.high()});
    }

    /// Reads `size` bytes into the start of the words.
    void getWords(long address, int size, long[] words) {
        MemorySegment.copy(range(address, size, READABLE), 0, MemorySegment.ofArray(words), 0, size);
    }

    void putWords(long address, int size, long[] words) {
        MemorySegment.copy(MemorySegment.ofArray(words), 0, range(address, size, WRITABLE), 0, size);
    }

    void putBytes(long address, byte[] bytes) {
        range(address, bytes.length, WRITABLE).copyFrom(MemorySegment.ofArray(bytes));
    }

    String getString(long address) {
        long length = 0;
        while (getByte(address + length) != 0) length++;
        return new String(segment(address, length).toArray(JAVA_BYTE), StandardCharsets.UTF_8);
    }

    /// The ranges may overlap.
    void copy(long to, long from, long size) {
        MemorySegment source = range(from, size, READABLE);
        range(to, size, WRITABLE).copyFrom(source);
    }

    void fill(long to, byte value, long size) {
        range(to, size, WRITABLE).fill(value);
    }

    private MemorySegment range(long address, long size, byte need) {
        if (size == 0) return MemorySegment.NULL;
        check(address, need);
        for (long page = alignUp(address + 1, PAGE_SIZE);
                Long.compareUnsigned(page - address, size) < 0;
                page += PAGE_SIZE) {
            check(page, need);
        }
        return segment(address, size);
    }

    private long check(long address, int size, byte need) {
        if ((address & (PAGE_SIZE - 1)) > PAGE_SIZE - size) check(address + size - 1, need);
        return check(address, need);
    }

    private long check(long address, byte need) {
        byte[] pages = address >>> ADDRESS_BITS == 0 ? regions[(int) (address >>> REGION_BITS)] : null;
        if (pages == null || pages[pageIndex(address)] < need) admit(address, need);
        return address;
    }

    private synchronized void admit(long address, byte need) {
        String access = need == WRITABLE ? "write" : "read";
        if (address >= 0 && address < PAGE_SIZE) throw fault(access + " through a null pointer");
        byte state = address >>> ADDRESS_BITS == 0 ? pagesOf(address)[pageIndex(address)] : UNKNOWN;
        if (state >= need) return;
        if (state == READABLE) throw fault("write to a constant");
        if (address >>> ADDRESS_BITS != 0 || !library.canRead(address & -PAGE_SIZE)) {
            throw fault(access + " at 0x" + Long.toHexString(address) + ", where the program has no memory");
        }
        mark(address, 1, WRITABLE);
    }

    private static ProgramStop fault(String message) {
        return ProgramStop.fault(ProgramStop.SIGSEGV, message);
    }

    private synchronized void mark(long address, long size, byte state) {
        for (long page = address & -PAGE_SIZE; page < address + size; page += PAGE_SIZE) {
            pagesOf(page)[pageIndex(page)] = state;
        }
    }

    private byte[] pagesOf(long address) {
        int region = (int) (address >>> REGION_BITS);
        if (regions[region] == null) regions[region] = new byte[PAGES_PER_REGION];
        return requireNonNull(regions[region]);
    }

    private static int pageIndex(long address) {
        return (int) (address >>> PAGE_BITS) & (PAGES_PER_REGION - 1);
    }
}
