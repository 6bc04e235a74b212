package dev.whet.opt.local;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import java.util.Arrays;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/// Traces each byte of an integer back through shifts, masks, extensions and joins of disjoint bytes.
final class ByteOrigins {
    private static final int BUDGET = 64;

    /// Byte `index` of `source`, counted from the least significant.
    record Origin(Value source, int index) {}

    private int budget = BUDGET;

    private ByteOrigins() {}

    /// An origin for each byte of an integer of up to 64 bits, or null for one that is zero.
    static @Nullable Origin[] of(Value value) {
        return new ByteOrigins().trace(value);
    }

    static boolean isTraceable(Type type) {
        return type.isInteger() && type != Type.I128;
    }

    /// 1 if the numbers count up by one, -1 if they count down, and otherwise 0.
    static int direction(long[] numbers) {
        long step = numbers[1] - numbers[0];
        for (int i = 2; i < numbers.length; i++) {
            if (numbers[i] - numbers[i - 1] != step) {
                return 0;
            }
        }
        return step == 1 || step == -1 ? (int) step : 0;
    }

    /// The integer that has just these bytes, if they are adjacent in one source, in order or reversed; else null.
    static @Nullable Value gather(Builder builder, @Nullable Origin[] bytes) {
        Origin first = bytes[0];
        long[] indices = new long[bytes.length];
        for (int i = 0; i < bytes.length; i++) {
            Origin origin = bytes[i];
            if (first == null || origin == null || !origin.source().equals(first.source())) {
                return null;
            }
            indices[i] = origin.index();
        }
        int direction = direction(indices);
        if (direction == 0) {
            return null;
        }
        Value source = requireNonNull(first).source();
        long lowest = Math.min(indices[0], indices[bytes.length - 1]);
        Value shifted = lowest == 0 ? source : builder.binary(Op.LSHR, source, Byte.SIZE * lowest);
        Value part = builder.resize(shifted, Type.integer(bytes.length), false);
        return direction < 0 ? builder.unary(Op.BSWAP, part) : part;
    }

    private @Nullable Origin[] trace(Value value) {
        Instruction definition = value.definition();
        @Nullable Origin[] bytes = definition == null || budget-- <= 0 ? null : through(definition);
        if (bytes == null) {
            bytes = new Origin[value.type().bytes()];
            for (int i = 0; i < bytes.length; i++) {
                bytes[i] = new Origin(value, i);
            }
        }
        return bytes;
    }

    private @Nullable Origin @Nullable [] through(Instruction definition) {
        return switch (definition.op()) {
            case ZEXT, TRUNC -> resized(definition);
            case OR, XOR, ADD -> joined(definition);
            case AND -> definition.operand(1) instanceof Constant mask ? masked(definition, mask.low()) : null;
            case SHL, LSHR, ASHR, ROTL ->
                definition.operand(1) instanceof Constant count ? shifted(definition, count.low()) : null;
            case BSWAP -> {
                @Nullable Origin[] bytes = trace(definition.operand(0));
                Collections.reverse(Arrays.asList(bytes));
                yield bytes;
            }
            default -> null;
        };
    }

    private @Nullable Origin @Nullable [] resized(Instruction conversion) {
        Value source = conversion.operand(0);
        return isTraceable(source.type())
                ? Arrays.copyOf(trace(source), conversion.type().bytes())
                : null;
    }

    private @Nullable Origin @Nullable [] joined(Instruction join) {
        @Nullable Origin[] right = trace(join.operand(1));
        if (!Arrays.asList(right).contains(null)) {
            return null;
        }
        @Nullable Origin[] bytes = trace(join.operand(0));
        for (int i = 0; i < bytes.length; i++) {
            if (bytes[i] == null) {
                bytes[i] = right[i];
            } else if (right[i] != null) {
                return null;
            }
        }
        return bytes;
    }

    private @Nullable Origin @Nullable [] masked(Instruction and, long mask) {
        @Nullable Origin[] bytes = trace(and.operand(0));
        for (int i = 0; i < bytes.length; i++) {
            byte kept = (byte) (mask >> (Byte.SIZE * i));
            if (kept == 0) {
                bytes[i] = null;
            } else if (kept != -1) {
                return null;
            }
        }
        return bytes;
    }

    private @Nullable Origin @Nullable [] shifted(Instruction shift, long count) {
        int size = shift.type().bytes();
        if (count < 0 || count >= shift.type().bits() || count % Byte.SIZE != 0) {
            return null;
        }
        int by = (int) count / Byte.SIZE;
        @Nullable Origin[] before = trace(shift.operand(0));
        @Nullable Origin[] after = new Origin[size];
        for (int i = 0; i < size; i++) {
            after[i] = switch (shift.op()) {
                case SHL -> i < by ? null : before[i - by];
                case LSHR -> i + by < size ? before[i + by] : null;
                case ASHR -> i + by < size ? before[i + by] : new Origin(shift.result(), i);
                default -> before[(i - by + size) % size];
            };
        }
        return after;
    }
}
