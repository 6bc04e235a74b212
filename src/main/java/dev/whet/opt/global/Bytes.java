package dev.whet.opt.global;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Global;
import dev.whet.ir.Global.Relocation;
import dev.whet.ir.Op;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Reads values as the little-endian bytes that they would be in memory.
final class Bytes {
    private Bytes() {}

    /// Whether [#extract] can take a `part` out of a `whole`.
    static boolean canExtract(Type whole, Type part) {
        if (whole.isVector() && part.isVector()) return whole.bytes() == part.bytes();
        return whole == part || (whole.bytes() <= Long.BYTES && part.bytes() <= whole.bytes());
    }

    /// The value of type `part` that starts `offset` bytes into `whole`.
    static Value extract(Builder builder, Value whole, int offset, Type part) {
        if (whole.type().bytes() == part.bytes()) {
            return builder.bitcast(whole, part);
        }
        if (whole.type().isVector()) {
            Value lane = builder.extractLane(builder.bitcast(whole, vectorOf(part)), offset / part.bytes());
            return builder.bitcast(lane, part);
        }
        Value bits = toInteger(builder, whole);
        if (offset != 0) {
            bits = builder.binary(Op.LSHR, bits, 8L * offset);
        }
        return builder.bitcast(builder.resize(bits, Type.integer(part.bytes()), false), part);
    }

    /// A vector with `part` in place of the bytes at `offset`, which is a multiple of its size.
    static Value insert(Builder builder, Value vector, int offset, Value part) {
        Type shape = vectorOf(part.type());
        Value lane = builder.bitcast(part, shape.lane());
        return builder.bitcast(
                builder.insertLane(
                        builder.bitcast(vector, shape),
                        lane,
                        offset / part.type().bytes()),
                vector.type());
    }

    private static Type vectorOf(Type lane) {
        return lane == Type.PTR ? Type.I64X2 : requireNonNull(lane.vector());
    }

    static Value toInteger(Builder builder, Value value) {
        return builder.bitcast(value, Type.integer(value.type().bytes()));
    }

    /// The constant that has `fill` in every byte.
    static Constant repeat(Constant fill, Type type) {
        long pattern = fill.unsigned() * 0x0101_0101_0101_0101L;
        return Constant.ofBits(type, pattern, pattern);
    }

    /// What a global holds at first at `offset`, or null if that is outside it or part of an address.
    static @Nullable Value initialValue(Global global, long offset, Type type) {
        if (type.isWide() || offset < 0 || offset > global.size() - type.bytes()) {
            return null;
        }
        Relocation relocation = firstRelocationEndingAfter(global.relocations(), offset);
        if (relocation != null && relocation.offset() < offset + type.bytes()) {
            return relocation.offset() == offset && type == Type.PTR && relocation.origin() == null
                    ? relocation.target()
                    : null;
        }
        byte[] bytes = global.leadingBytes();
        long[] halves = new long[2];
        for (int i = 0; i < type.bytes() && offset + i < bytes.length; i++) {
            halves[i / Long.BYTES] |= (bytes[(int) offset + i] & 0xFFL) << (i % Long.BYTES * 8);
        }
        return Constant.ofBits(type, halves[0], halves[1]);
    }

    private static @Nullable Relocation firstRelocationEndingAfter(List<Relocation> sorted, long offset) {
        int from = 0;
        int to = sorted.size();
        while (from < to) {
            int middle = (from + to) >>> 1;
            if (sorted.get(middle).end() > offset) {
                to = middle;
            } else {
                from = middle + 1;
            }
        }
        return from < sorted.size() ? sorted.get(from) : null;
    }
}
