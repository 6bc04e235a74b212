package dev.whet.lang.c.lower;

import dev.whet.ir.Aggregate;
import dev.whet.ir.Type;
import dev.whet.lang.c.type.ArrayType;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.ComplexType;
import dev.whet.lang.c.type.Field;
import dev.whet.lang.c.type.StructType;
import dev.whet.lang.c.type.Types;
import dev.whet.lang.c.type.VectorType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Describes one C type by what a calling convention needs to know: its form, and its scalars.
///
/// A structure is examined once however often it is a member, since unions and empty structures can double at each
/// level of nesting without growing.
final class AggregateDescriber {
    /// A list of fields that is longer than this must repeat itself.
    private static final int MOST_DISTINCT_FIELDS = 1024;

    private final Set<StructType> askedForValues = new HashSet<>();
    private final Set<StructType> askedForVectors = new HashSet<>();
    /// By structure, and then by its offset.
    private final Map<StructType, Map<Long, List<Aggregate.Field>>> flattened = new HashMap<>();

    Aggregate describe(CType type) {
        var fields = new ArrayList<Aggregate.Field>();
        if (type.size() <= Aggregate.DESCRIBED_SIZE) flatten(type, 0, fields);
        return new Aggregate((int) type.size(), type.alignment(), fields, formOf(type));
    }

    private Aggregate.Form formOf(CType type) {
        if (type.isComplex()) return Aggregate.Form.COMPLEX;
        if (holdsNoValue(type)) return Aggregate.Form.PADDING;
        boolean mayBeVector = type.size() > Type.I64X2.bytes() && type.size() <= Aggregate.DESCRIBED_SIZE;
        return mayBeVector && holdsVector(type, type.size()) ? Aggregate.Form.VECTOR : Aggregate.Form.PLAIN;
    }

    private boolean holdsNoValue(CType type) {
        return switch (type.unqualified()) {
            case StructType struct -> {
                if (!askedForValues.add(struct)) yield true;
                for (Field field : struct.fields()) {
                    if (field.isBitField() ? field.name() != null : !holdsNoValue(field.type())) yield false;
                }
                yield true;
            }
            case ArrayType array -> (array.isComplete() && IrTypes.isEmpty(array)) || holdsNoValue(array.element());
            default -> false;
        };
    }

    private boolean holdsVector(CType type, long size) {
        return switch (type.unqualified()) {
            case StructType struct
            when struct.size() == size && askedForVectors.add(struct) -> {
                for (Field field : struct.fields()) {
                    if (holdsVector(field.type(), size)) yield true;
                }
                yield false;
            }
            case ArrayType array -> array.isComplete() && !IrTypes.isEmpty(array) && holdsVector(array.element(), size);
            case VectorType vector -> vector.size() == size;
            default -> false;
        };
    }

    private void flatten(CType type, long offset, List<Aggregate.Field> fields) {
        switch (type.unqualified()) {
            case ArrayType array when IrTypes.isEmpty(array) -> flattenEmptyArray(array, offset, fields);
            case StructType struct when IrTypes.isEmpty(struct) && !Types.containsArray(struct) -> {}
            case StructType struct -> fields.addAll(fieldsOf(struct, offset));
            case ArrayType array -> flattenElements(array.element(), type.size(), offset, fields);
            case ComplexType complex -> flattenElements(complex.part(), type.size(), offset, fields);
            case VectorType vector -> flattenVector(vector, (int) offset, fields);
            default -> fields.add(new Aggregate.Field((int) offset, IrTypes.of(type)));
        }
    }

    private List<Aggregate.Field> fieldsOf(StructType struct, long offset) {
        Map<Long, List<Aggregate.Field>> byOffset = flattened.computeIfAbsent(struct, _ -> new HashMap<>());
        List<Aggregate.Field> fields = byOffset.get(offset);
        if (fields != null) return fields;
        fields = new ArrayList<>();
        if (struct.isUnion() && offset == 0 && struct.size() == LongDoubleUnion.SIZE) {
            flattenWideUnion(struct, fields);
        } else {
            for (Field field : struct.fields()) flattenMember(field, offset + field.offset(), fields);
        }
        if (fields.size() > MOST_DISTINCT_FIELDS) fields = new ArrayList<>(new LinkedHashSet<>(fields));
        byOffset.put(offset, fields);
        return fields;
    }

    private void flattenWideUnion(StructType union, List<Aggregate.Field> fields) {
        var members = new ArrayList<List<Aggregate.Field>>();
        boolean hasLongDouble = false;
        for (Field field : union.fields()) {
            var member = new ArrayList<Aggregate.Field>();
            flattenMember(field, field.offset(), member);
            for (Aggregate.Field scalar : member) hasLongDouble |= scalar.type() == Type.F80;
            members.add(member);
        }
        if (hasLongDouble) fields.addAll(LongDoubleUnion.describe(members));
        else members.forEach(fields::addAll);
    }

    /// gcc passes a vector of 8 or 16 bytes in an SSE register and a smaller one as an integer, but a lone floating
    /// lane, or several lanes of 16 bytes, in memory, which a misaligned field stands for.
    private static void flattenVector(VectorType vector, int offset, List<Aggregate.Field> fields) {
        int size = (int) vector.size();
        boolean inMemory =
                vector.lanes() == 1 ? vector.lane().isFloating() : vector.lane().size() > Long.BYTES;
        if (inMemory) fields.add(new Aggregate.Field(offset + 1, Type.I16));
        else if (size < Long.BYTES) fields.add(new Aggregate.Field(offset, Type.integer(size)));
        else fields.add(new Aggregate.Field(offset, size == Long.BYTES ? Type.F64 : Type.I64X2));
    }

    /// In gcc, an array of no integers still makes an integer of the eight bytes that it stands in the middle of.
    private void flattenEmptyArray(ArrayType array, long offset, List<Aggregate.Field> fields) {
        if (!array.isComplete() || offset % Long.BYTES == 0 || array.element().size() > Aggregate.DESCRIBED_SIZE)
            return;
        var element = new ArrayList<Aggregate.Field>();
        flatten(array.element(), offset, element);
        for (Aggregate.Field field : element) {
            if (field.type().isInteger() && field.offset() / Long.BYTES == offset / Long.BYTES) {
                fields.add(new Aggregate.Field((int) offset - 1, Type.I8));
            }
        }
    }

    /// gcc classifies only the first element, so a member that packing misaligns in a later one is just bytes.
    private void flattenElements(CType element, long size, long offset, List<Aggregate.Field> fields) {
        for (long at = 0; at < size; at += element.size()) {
            var scalars = new ArrayList<Aggregate.Field>();
            flatten(element, offset + at, scalars);
            for (Aggregate.Field scalar : scalars) {
                Type type = scalar.type();
                if (at == 0 || scalar.offset() % type.alignment() == 0) {
                    fields.add(scalar);
                    continue;
                }
                for (int i = 0; i < type.bytes(); i++) fields.add(new Aggregate.Field(scalar.offset() + i, Type.I8));
            }
        }
    }

    private void flattenMember(Field field, long offset, List<Aggregate.Field> fields) {
        if (!field.isBitField()) {
            flatten(field.type(), offset, fields);
            return;
        }
        int lastUsed = (field.bitOffset() + field.bitWidth() - 1) / Byte.SIZE;
        // The rest of the unit travels too, unless that would change the class of another eight bytes.
        int lastByte = (int) Math.min(field.unitSize() - 1, ((offset + lastUsed) | (Long.BYTES - 1)) - offset);
        for (int at = field.bitOffset() / Byte.SIZE; at <= lastByte; at++) {
            fields.add(new Aggregate.Field((int) offset + at, Type.I8));
        }
    }
}
