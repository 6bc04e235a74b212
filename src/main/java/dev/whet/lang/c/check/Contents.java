package dev.whet.lang.c.check;

import dev.whet.lang.c.tree.ConstantValue;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.Initializer;
import dev.whet.lang.c.type.Field;
import dev.whet.lang.c.type.VectorType;
import dev.whet.source.CompileException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/// Collects what an initializer puts where: into an image for a static object, or as stores for an automatic one.
final class Contents {
    /// From this many entries on, an automatic object's constants are cheaper to copy than to store one by one.
    private static final int COPY_THRESHOLD = 32;

    /// The same when some values are not constants. Below it, separate stores tell the optimizer more.
    private static final int PARTIAL_COPY_THRESHOLD = 1024;

    /// The most stores that an automatic object can have, and the most addresses that a static one can.
    private static final int ENTRY_LIMIT = 1 << 22;

    private final Checker checker;
    private final @Nullable StaticImage image;
    private final List<Initializer.Entry> entries = new ArrayList<>();
    private final int position;

    /// Where the entries start; kept only once a designator has gone backwards.
    private @Nullable TreeSet<Long> offsets;

    /// From start to end: the outermost structures that one value each initializes in an automatic object.
    private final NavigableMap<Long, Long> wholes = new TreeMap<>();

    private long end;
    private boolean contiguous = true;

    /// Whether no entry shares a byte with another, so that their order matters only for side effects.
    private boolean disjoint = true;

    Contents(Checker checker, boolean isStatic, int position) {
        this.checker = checker;
        this.position = position;
        image = isStatic ? new StaticImage() : null;
    }

    boolean isStatic() {
        return image != null;
    }

    /// Returns false if the object is static and `value` is not a constant.
    boolean store(long offset, @Nullable Field bitField, Expr value) {
        contiguous &= bitField == null;
        disjoint &= bitField == null;
        cover(offset, bitField != null ? bitField.unitSize() : value.type().size());
        if (image != null) return image.store(offset, bitField, value);
        if (value.type().isStruct() && !isPartOfWhole(offset, value.type().size())) {
            wholes.subMap(offset, offset + value.type().size()).clear();
            wholes.put(offset, offset + value.type().size());
        }
        entries.add(new Initializer.Store(offset, bitField, value));
        return true;
    }

    void write(long offset, byte[] data, int count) {
        cover(offset, count);
        if (image != null) image.write(offset, data, 0, count);
        else if (count > 0) entries.add(new Initializer.Bytes(offset, Arrays.copyOf(data, count)));
    }

    /// Refuses a write that would go past a limit.
    void requireRoom(long offset, long size) {
        if (image == null) {
            if (entries.size() >= ENTRY_LIMIT) throw tooLarge(ENTRY_LIMIT + " values");
        } else if (offset > StaticImage.SIZE_LIMIT - size) {
            throw tooLarge("1 GiB");
        } else if (image.relocationCount() > ENTRY_LIMIT) {
            throw tooLarge(ENTRY_LIMIT + " addresses");
        }
    }

    /// Refuses a range that would bring the number of unions initialized past the limit.
    void requireRoomForUnions(long count) {
        if (count > ENTRY_LIMIT) throw tooLarge(ENTRY_LIMIT + " unions");
    }

    private CompileException tooLarge(String limit) {
        return new CompileException(position, "the initializer is too large: the limit is " + limit);
    }

    private void cover(long offset, long size) {
        requireRoom(offset, size);
        if (offsets != null) offsets.add(offset);
        contiguous &= offset == end;
        disjoint &= offset >= end;
        end = Math.max(end, offset + size);
    }

    /// Forgets what was put in a subobject that is being initialized afresh.
    void clear(long offset, long size) {
        if (offset >= end) return;
        contiguous = false;
        if (image != null) image.clear(offset, size);
        else if (isPartOfWhole(offset, size)) write(offset, new byte[(int) size], (int) size);
        else removeEntries(offset, offset + size);
    }

    /// Whether an earlier value covers these bytes and more, so that it has to stay when they are overridden.
    private boolean isPartOfWhole(long offset, long size) {
        Map.Entry<Long, Long> whole = wholes.floorEntry(offset);
        return whole != null
                && size <= StaticImage.SIZE_LIMIT
                && offset + size <= whole.getValue()
                && size < whole.getValue() - whole.getKey();
    }

    /// Designators out of order mostly name parts that hold nothing yet, which must not cost a search each.
    private void removeEntries(long from, long to) {
        if (offsets == null) {
            offsets = new TreeSet<>();
            for (Initializer.Entry entry : entries) offsets.add(entry.offset());
        }
        Set<Long> inside = offsets.subSet(from, to);
        if (inside.isEmpty()) return;
        inside.clear();
        wholes.subMap(from, to).clear();
        entries.removeIf(entry -> entry.offset() >= from && entry.offset() < to);
    }

    /// The offset just past the last byte initialized.
    long end() {
        return end;
    }

    Initializer finish(long size) {
        if (image != null) return image.toInitializer(size);
        if (entries.size() >= COPY_THRESHOLD
                && size > VectorType.REGISTER_SIZE
                && end <= 16L * entries.size()
                && !checker.diagnostics.hasErrors()) {
            var constants = new StaticImage();
            if (constants.storeAll(0, entries) && !constants.hasRelocations()) return constants.toInitializer(size);
            if (disjoint && entries.size() >= PARTIAL_COPY_THRESHOLD) return copyThenStore(size);
        }
        return new Initializer(entries, size, !contiguous || end < size);
    }

    /// One copy of all the plain numbers, and then a store for each other value.
    private Initializer copyThenStore(long size) {
        var numbers = new StaticImage();
        List<Initializer.Entry> others = new ArrayList<>();
        for (Initializer.Entry entry : entries) {
            if (entry instanceof Initializer.Store(long offset, Field _, Expr value) && isNumber(value)) {
                numbers.store(offset, null, value);
            } else {
                others.add(entry);
            }
        }
        Initializer copy = numbers.toInitializer(size);
        others.addAll(0, copy.entries());
        return new Initializer(others, size, copy.zeroFill());
    }

    private static boolean isNumber(Expr value) {
        return value.type().isScalar() && ConstantEvaluator.initialValue(value) instanceof ConstantValue.Scalar;
    }
}
