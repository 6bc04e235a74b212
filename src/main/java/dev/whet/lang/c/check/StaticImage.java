package dev.whet.lang.c.check;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.Constant;
import dev.whet.ir.Op;
import dev.whet.ir.Type;
import dev.whet.lang.c.tree.Builtin;
import dev.whet.lang.c.tree.ConstantValue;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.Initializer;
import dev.whet.lang.c.tree.Variable;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.ComplexType;
import dev.whet.lang.c.type.Field;
import dev.whet.lang.c.type.VectorType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// The bytes and relocations of a static object, as its initializer fills them in. Later writes replace earlier ones.
final class StaticImage {
    /// No initialized byte lies beyond this offset.
    static final long SIZE_LIMIT = 1L << 30;

    private final NavigableMap<Long, ConstantValue.Relocatable> relocations = new TreeMap<>();
    private byte[] bytes = new byte[16];
    private int length;

    /// The scalar of `type` at an address that [ConstantEvaluator#locateKnownContents] gave, if it is a constant.
    static @Nullable ConstantValue read(ConstantValue.Address address, CType type) {
        var image = new StaticImage();
        if (!image.copy(0, address, type.size())) return null;
        if (image.hasRelocations()) return type.isPointer() || type.isInteger() ? image.relocations.get(0L) : null;
        if (type.unqualified() instanceof ComplexType(BasicType part)) {
            return new ConstantValue.Complex(image.number(0, part), image.number((int) part.size(), part));
        }
        return new ConstantValue.Scalar(image.number(0, type));
    }

    /// As [#read], for a bit-field of the structure at `owner`.
    static @Nullable ConstantValue readBits(ConstantValue.Address owner, Field field) {
        var unit = new ConstantValue.Address(owner.symbol(), owner.addend() + field.offset());
        var image = new StaticImage();
        if (field.unitSize() > Long.BYTES || !image.copy(0, unit, field.unitSize()) || image.hasRelocations())
            return null;
        int unused = Long.SIZE - field.bitWidth();
        long top = image.number(0, BasicType.LONG).low() << (unused - field.bitOffset());
        return new ConstantValue.Scalar(
                Constant.of(Arithmetic.irType(field.type()), field.type().isSigned() ? top >> unused : top >>> unused));
    }

    private Constant number(int offset, CType type) {
        long[] halves = new long[2];
        for (int i = 0; i < type.size() && offset + i < length; i++) {
            halves[i / 8] |= (bytes[offset + i] & 0xFFL) << (8 * (i % 8));
        }
        return Constant.ofBits(Arithmetic.irType(type), halves[0], halves[1]);
    }

    /// Stores a value, and returns whether it is a constant.
    boolean store(long offset, @Nullable Field bitField, Expr value) {
        if (value.type().isStruct() || value.type().isArray()) return storeAggregate(offset, value);
        if (value.type() instanceof VectorType vector) return storeVector(offset, value, vector);
        ConstantValue constant = ConstantEvaluator.initialValue(value);
        if (constant instanceof ConstantValue.Scalar(Constant number)) {
            if (bitField != null) writeBits((int) offset, bitField, number);
            else write(offset, number);
        } else if (constant instanceof ConstantValue.Complex(Constant real, Constant imaginary)) {
            write(offset, real);
            write(offset + value.type().size() / 2, imaginary);
        } else if (constant instanceof ConstantValue.Relocatable address && bitField == null) {
            relocate(offset, address);
        } else {
            return false;
        }
        return true;
    }

    /// gcc folds casts of vectors, and their arithmetic.
    private boolean storeVector(long offset, Expr value, VectorType type) {
        if (value instanceof Expr.Load) return storeAggregate(offset, value);
        if (value instanceof Expr.Convert cast) return store(offset, null, cast.operand());
        List<Expr> operands = switch (value) {
            case Expr.Binary binary -> List.of(binary.left(), binary.right());
            case Expr.Negate negation -> List.of(negation.operand());
            case Expr.Complement complement -> List.of(complement.operand());
            case Expr.BuiltinCall call when call.builtin() == Builtin.SPLAT -> call.arguments();
            default -> List.of();
        };
        var left = new StaticImage();
        var right = new StaticImage();
        if (operands.isEmpty() || !left.store(0, null, operands.getFirst())) return false;
        if (operands.size() > 1 && !right.store(0, null, operands.getLast())) return false;
        if (left.hasRelocations() || right.hasRelocations()) return false;
        BasicType lane = type.lane();
        for (int at = 0; at < type.size(); at += (int) lane.size()) {
            Constant x = left.number(at, lane);
            Constant result = switch (value) {
                case Expr.Binary binary -> Arithmetic.binary(binary.operator(), lane, x, right.number(at, lane));
                case Expr.Negate _ -> Arithmetic.negate(x);
                case Expr.Complement _ -> Arithmetic.apply(Op.NOT, x.type(), x);
                default -> left.number(0, lane);
            };
            if (result == null) return false;
            write(offset + at, result);
        }
        return true;
    }

    /// GNU C lets a compound literal or a `const` object initialize a static aggregate.
    private boolean storeAggregate(long offset, Expr value) {
        if (!(value instanceof Expr.Load(Expr.Lvalue source, CType type, int _))) return false;
        clear(offset, type.size());
        if (source instanceof Expr.CompoundLiteral(Variable _, Initializer contents, CType _, int _)) {
            return storeAll(offset, contents.entries());
        }
        ConstantValue.Address address = ConstantEvaluator.locateKnownContents(source);
        return address != null && copy(offset, address, type.size());
    }

    /// Carries out an automatic object's entries, and returns whether they are all constants.
    boolean storeAll(long offset, List<Initializer.Entry> entries) {
        for (Initializer.Entry entry : entries) {
            long at = offset + entry.offset();
            if (entry instanceof Initializer.Bytes run) write(at, run.data(), 0, run.data().length);
            if (entry instanceof Initializer.Store store && !store(at, store.bitField(), store.value())) return false;
        }
        return true;
    }

    /// Copies `size` bytes of another object, and returns false if that would cut an address in two.
    private boolean copy(long offset, ConstantValue.Address source, long size) {
        long from = source.addend();
        Initializer contents = requireNonNull(((Variable) source.symbol()).initializer());
        for (Initializer.Entry entry : contents.entries()) {
            long entrySize = entry instanceof Initializer.Bytes run
                    ? run.data().length
                    : ((Initializer.Relocation) entry).value().size();
            long start = Math.max(from, entry.offset());
            long count = Math.min(from + size, entry.offset() + entrySize) - start;
            if (count <= 0) continue;
            if (entry instanceof Initializer.Bytes run) {
                write(offset + start - from, run.data(), (int) (start - run.offset()), (int) count);
            } else if (count == entrySize) {
                relocate(offset + start - from, ((Initializer.Relocation) entry).value());
            } else {
                return false;
            }
        }
        return true;
    }

    void write(long offset, byte[] data, int from, int count) {
        prepare(offset, count);
        System.arraycopy(data, from, bytes, (int) offset, count);
    }

    private void write(long offset, Constant number) {
        int size = number.type().bytes();
        prepare(offset, size);
        for (int i = 0; i < size; i++) {
            bytes[(int) offset + i] = (byte) ((i < 8 ? number.low() : number.high()) >> (8 * (i % 8)));
        }
    }

    private void writeBits(int offset, Field field, Constant number) {
        prepare(offset, field.unitSize());
        for (int i = 0; i < field.bitWidth(); i++) {
            int bit = field.bitOffset() + i;
            long value = ((i < Long.SIZE ? number.low() : number.high()) >> (i % Long.SIZE)) & 1;
            int index = offset + bit / 8;
            bytes[index] = (byte) ((bytes[index] & ~(1 << (bit % 8))) | (value << (bit % 8)));
        }
    }

    private void relocate(long offset, ConstantValue.Relocatable address) {
        write(offset, Constant.zero(Type.integer(address.size())));
        relocations.put(offset, address);
    }

    void clear(long offset, long size) {
        if (offset >= length) return;
        int count = (int) Math.min(size, length - offset);
        prepare(offset, count);
        Arrays.fill(bytes, (int) offset, (int) offset + count, (byte) 0);
    }

    /// Makes room for a write, and drops the relocations that it overlaps.
    private void prepare(long offset, int size) {
        int end = (int) offset + size;
        if (offset < length && size > 0) {
            Map.Entry<Long, ConstantValue.Relocatable> before = relocations.lowerEntry(offset);
            boolean overlaps =
                    before != null && before.getKey() + before.getValue().size() > offset;
            relocations
                    .subMap(overlaps ? requireNonNull(before).getKey() : offset, (long) end)
                    .clear();
        }
        if (end > bytes.length) bytes = Arrays.copyOf(bytes, (int) Math.max(end, Math.min(2L * length, SIZE_LIMIT)));
        length = Math.max(length, end);
    }

    int relocationCount() {
        return relocations.size();
    }

    boolean hasRelocations() {
        return !relocations.isEmpty();
    }

    Initializer toInitializer(long size) {
        List<Initializer.Entry> entries = new ArrayList<>();
        int next = 0;
        for (Map.Entry<Long, ConstantValue.Relocatable> relocation : relocations.entrySet()) {
            int offset = relocation.getKey().intValue();
            addBytes(entries, next, offset);
            entries.add(new Initializer.Relocation(offset, relocation.getValue()));
            next = offset + relocation.getValue().size();
        }
        addBytes(entries, next, length);
        return new Initializer(entries, size, length < size);
    }

    private void addBytes(List<Initializer.Entry> entries, int from, int to) {
        if (from < to) entries.add(new Initializer.Bytes(from, Arrays.copyOfRange(bytes, from, to)));
    }
}
