package dev.whet.lang.c.check;

import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.Initializer;
import dev.whet.lang.c.type.Field;
import dev.whet.lang.c.type.VectorType;
import dev.whet.source.CompileException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Collects what an initializer puts where: into an image for a static object, or as stores for an automatic one.
final class Contents {
    /// From this many entries on, an automatic object's constants are cheaper to copy than to store one by one.
    private static final int COPY_THRESHOLD = 32;

    /// The most stores that ranges may expand to in an automatic object.
    private static final int ENTRY_LIMIT = 1 << 22;

    private final Checker checker;
    private final @Nullable StaticImage image;
    private final List<Initializer.Entry> entries = new ArrayList<>();
    private final int position;
    private long end;
    private boolean contiguous = true;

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
        if (bitField != null) contiguous = false;
        cover(offset, bitField != null ? bitField.unitSize() : value.type().size());
        if (image != null) return image.store(offset, bitField, value);
        entries.add(new Initializer.Store(offset, bitField, value));
        return true;
    }

    void write(long offset, byte[] data, int count) {
        cover(offset, count);
        if (image != null) image.write(offset, data, 0, count);
        else if (count > 0) entries.add(new Initializer.Bytes(offset, Arrays.copyOf(data, count)));
    }

    private void cover(long offset, long size) {
        if (image != null ? offset > StaticImage.SIZE_LIMIT - size : entries.size() >= ENTRY_LIMIT) {
            String limit = image != null ? "1 GiB" : ENTRY_LIMIT + " values";
            throw new CompileException(position, "the initializer is too large: the limit is " + limit);
        }
        contiguous &= offset == end;
        end = Math.max(end, offset + size);
    }

    /// Forgets what was put in a subobject that is being initialized afresh.
    void clear(long offset, long size) {
        if (offset >= end) return;
        contiguous = false;
        if (image != null) image.clear(offset, size);
        else entries.removeIf(entry -> entry.offset() >= offset && entry.offset() < offset + size);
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
        }
        return new Initializer(entries, size, !contiguous || end < size);
    }
}
