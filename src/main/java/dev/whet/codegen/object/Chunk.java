package dev.whet.codegen.object;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// A growing run of little-endian bytes with its labels and relocations, and as yet no address.
public final class Chunk {
    private final List<Relocation> relocations = new ArrayList<>();
    private final List<LocalLabel> labels = new ArrayList<>();
    private byte[] bytes = new byte[64];
    private int size;
    private int alignment = 1;

    public int size() {
        return size;
    }

    /// The power of two that the chunk's address must be a multiple of.
    public int alignment() {
        return alignment;
    }

    public List<Relocation> relocations() {
        return relocations;
    }

    public List<LocalLabel> labels() {
        return labels;
    }

    public byte[] toByteArray() {
        return Arrays.copyOf(bytes, size);
    }

    public void put8(int value) {
        reserve(1);
        bytes[size++] = (byte) value;
    }

    public void put16(int value) {
        put8(value);
        put8(value >> 8);
    }

    public void put32(int value) {
        reserve(4);
        size += 4;
        patch32(size - 4, value);
    }

    public void put64(long value) {
        put32((int) value);
        put32((int) (value >> 32));
    }

    /// Appends a LEB128 number: seven bits a byte, lowest first, with the top bit set on all but the last.
    public void putUnsigned(long value) {
        long rest = value;
        for (; (rest & ~0x7f) != 0; rest >>>= 7) {
            put8((int) rest | 0x80);
        }
        put8((int) rest);
    }

    /// Appends a LEB128 number whose last bit is its sign.
    public void putSigned(long value) {
        long rest = value;
        for (; rest < -0x40 || rest >= 0x40; rest >>= 7) {
            put8((int) rest | 0x80);
        }
        put8((int) rest & 0x7f);
    }

    /// Appends UTF-8 text and a zero.
    public void putText(String text) {
        put(text.getBytes(StandardCharsets.UTF_8));
        put8(0);
    }

    public void put(byte[] source) {
        put(source, 0, source.length);
    }

    public void put(byte[] source, int from, int length) {
        reserve(length);
        System.arraycopy(source, from, bytes, size, length);
        size += length;
    }

    /// Appends the bytes of `other`, with its labels and relocations.
    public void put(Chunk other) {
        for (Relocation relocation : other.relocations) {
            relocate(size + relocation.offset(), relocation.kind(), relocation.symbol(), relocation.addend());
        }
        for (LocalLabel label : other.labels) {
            label(label.name(), size + label.offset());
        }
        putBytesOf(other);
    }

    /// Appends only the bytes of `other`.
    public void putBytesOf(Chunk other) {
        put(other.bytes, 0, other.size);
    }

    /// Appends `count` copies of one byte.
    public void fill(int count, int value) {
        reserve(count);
        Arrays.fill(bytes, size, size + count, (byte) value);
        size += count;
    }

    /// Appends a field of zeros for the linker to fill in.
    public void putReference(RelocationKind kind, String symbol, long addend) {
        relocate(size, kind, symbol, addend);
        fill(kind.size(), 0);
    }

    public void patch8(int offset, int value) {
        bytes[offset] = (byte) value;
    }

    public void patch32(int offset, int value) {
        bytes[offset] = (byte) value;
        bytes[offset + 1] = (byte) (value >> 8);
        bytes[offset + 2] = (byte) (value >> 16);
        bytes[offset + 3] = (byte) (value >> 24);
    }

    /// Has the linker fill in the field at `offset`.
    public void relocate(int offset, RelocationKind kind, String symbol, long addend) {
        relocations.add(new Relocation(offset, kind, symbol, addend));
    }

    public void label(String name, int offset) {
        labels.add(new LocalLabel(name, offset));
    }

    /// Asks for the start of the chunk to be placed at a multiple of `boundary`, a power of two.
    public void requireAlignment(int boundary) {
        alignment = Math.max(alignment, boundary);
    }

    /// Pads with `filler` so that the next byte's address is a multiple of `boundary`, a power of two.
    public void align(int boundary, int filler) {
        requireAlignment(boundary);
        fill(-size & (boundary - 1), filler);
    }

    private void reserve(int count) {
        if (count > bytes.length - size) {
            bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, count), 2 * bytes.length));
        }
    }
}
