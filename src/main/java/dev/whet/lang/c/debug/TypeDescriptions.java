package dev.whet.lang.c.debug;

import static java.util.Objects.requireNonNull;

import dev.whet.debug.Datum;
import dev.whet.debug.DebugInfo;
import dev.whet.debug.Entry;
import dev.whet.debug.Formula;
import dev.whet.debug.Property;
import dev.whet.debug.Tag;
import dev.whet.lang.c.type.ArrayType;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.ComplexType;
import dev.whet.lang.c.type.EnumType;
import dev.whet.lang.c.type.Field;
import dev.whet.lang.c.type.FunctionType;
import dev.whet.lang.c.type.PointerType;
import dev.whet.lang.c.type.StructType;
import dev.whet.lang.c.type.Typedef;
import dev.whet.lang.c.type.Types;
import dev.whet.lang.c.type.VariableArrayType;
import dev.whet.lang.c.type.VectorType;
import dev.whet.source.Sources;
import java.util.ArrayDeque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/// Describes C types, each once.
///
/// The checker resolves typedef names away. They are put back here: a declaration remembers its *basis*, the typedef
/// name among its specifiers, and its type is built around that typedef's very object.
final class TypeDescriptions {
    private static final int BOOLEAN = 2;
    private static final int COMPLEX_FLOAT = 3;
    private static final int FLOAT = 4;
    private static final int SIGNED = 5;
    private static final int SIGNED_CHAR = 6;
    private static final int UNSIGNED = 7;
    private static final int UNSIGNED_CHAR = 8;

    /// Finds the size of a variable-length array while the program runs.
    interface Sizes {
        Sizes UNKNOWN = _ -> null;

        @Nullable
        Formula of(VariableArrayType array);
    }

    private final DebugInfo info;
    private final Map<CType, Integer> definitions;

    /// By type or typedef.
    private final IdentityHashMap<Object, Entry> named = new IdentityHashMap<>();

    /// Pointers and qualified types, by what they are derived from; `void` is null.
    private final Map<Tag, Map<@Nullable Entry, Entry>> derived = new EnumMap<>(Tag.class);

    /// The structures whose members are still to be described. Putting that off keeps the recursion shallow.
    private final Queue<StructType> pending = new ArrayDeque<>();

    TypeDescriptions(DebugInfo info, Map<CType, Integer> definitions) {
        this.info = info;
        this.definitions = definitions;
    }

    /// The entry for `type`, or null for `void`.
    @Nullable
    Entry of(CType type, @Nullable Typedef basis, Sizes sizes) {
        int qualifiers = type.isArray() ? 0 : type.qualifiers();
        boolean isBasis =
                basis != null && type.unqualified() == basis.type().unqualified() && !Types.isVariablyModified(type);
        if (basis != null && isBasis)
            return qualify(of(basis), qualifiers & ~basis.type().qualifiers());
        return qualify(unqualified(type.unqualified(), basis, sizes), qualifiers);
    }

    Entry of(Typedef typedef) {
        Entry entry = named.get(typedef);
        if (entry == null) {
            entry = info.locate(define(typedef, Tag.TYPEDEF).named(typedef.name()), typedef.position());
            entry.set(Property.TYPE, of(typedef.type(), typedef.basis(), Sizes.UNKNOWN));
        }
        return entry;
    }

    /// Describes the members of every structure that has been mentioned.
    void finish() {
        while (!pending.isEmpty()) addMembers(pending.remove());
    }

    private @Nullable Entry unqualified(CType type, @Nullable Typedef basis, Sizes sizes) {
        Entry known = named.get(type);
        if (known != null || type.isVoid()) return known;
        return switch (type) {
            case BasicType basic -> base(basic, encodingOf(basic));
            case PointerType pointer -> derive(Tag.POINTER_TYPE, of(pointer.target(), basis, sizes));
            case StructType struct -> struct(struct);
            case EnumType enumeration -> enumeration(enumeration);
            case ArrayType _, VariableArrayType _ -> array(type, basis, sizes);
            case FunctionType function -> function(function, basis);
            case VectorType vector -> vector(vector);
            case ComplexType complex -> complex.part().isInteger() ? pair(complex) : base(complex, COMPLEX_FLOAT);
            default -> type.isFloating() ? base(type, FLOAT) : bytes(type);
        };
    }

    private Entry define(Object key, Tag tag) {
        Entry entry = info.unit().add(tag);
        named.put(key, entry);
        return entry;
    }

    private Entry base(CType type, int encoding) {
        return define(type, Tag.BASE_TYPE)
                .named(type.toString())
                .set(Property.BYTE_SIZE, type.size())
                .set(Property.ENCODING, encoding);
    }

    private static int encodingOf(BasicType type) {
        if (type.isBool()) return BOOLEAN;
        if (!type.isInteger()) return FLOAT;
        if (type.size() == 1) return type.isSigned() ? SIGNED_CHAR : UNSIGNED_CHAR;
        return type.isSigned() ? SIGNED : UNSIGNED;
    }

    /// DWARF encodes only floating complex numbers, so one of integers is shown as a structure.
    private Entry pair(ComplexType type) {
        Entry entry = define(type, Tag.STRUCTURE_TYPE).set(Property.BYTE_SIZE, type.size());
        Entry part = of(type.part(), null, Sizes.UNKNOWN);
        entry.add(Tag.MEMBER).named("real").set(Property.TYPE, part).set(Property.MEMBER_LOCATION, 0);
        entry.add(Tag.MEMBER).named("imag").set(Property.TYPE, part).set(Property.MEMBER_LOCATION, type.size() / 2);
        return entry;
    }

    private Entry vector(VectorType type) {
        Entry entry = array(new ArrayType(type.lane(), type.lanes()), null, Sizes.UNKNOWN);
        named.put(type, entry);
        return entry.flag(Property.GNU_VECTOR, true);
    }

    /// A type that Whet can only lay out is shown as its bytes.
    private Entry bytes(CType type) {
        return array(new ArrayType(BasicType.UNSIGNED_CHAR, type.size()), null, Sizes.UNKNOWN);
    }

    private @Nullable Entry qualify(@Nullable Entry type, int qualifiers) {
        Entry result = type;
        if ((qualifiers & CType.ATOMIC) != 0) result = derive(Tag.ATOMIC_TYPE, result);
        if ((qualifiers & CType.CONST) != 0) result = derive(Tag.CONST_TYPE, result);
        if ((qualifiers & CType.VOLATILE) != 0) result = derive(Tag.VOLATILE_TYPE, result);
        return (qualifiers & CType.RESTRICT) != 0 ? derive(Tag.RESTRICT_TYPE, result) : result;
    }

    private Entry derive(Tag tag, @Nullable Entry from) {
        return derived.computeIfAbsent(tag, _ -> new HashMap<>()).computeIfAbsent(from, _ -> {
            Entry entry = info.unit().add(tag).set(Property.TYPE, from);
            return tag == Tag.POINTER_TYPE ? entry.set(Property.BYTE_SIZE, Long.BYTES) : entry;
        });
    }

    private Entry array(CType type, @Nullable Typedef basis, Sizes sizes) {
        CType element = requireNonNull(type.elementType());
        Entry entry = info.unit().add(Tag.ARRAY_TYPE).set(Property.TYPE, of(element, basis, sizes));
        Entry range = entry.add(Tag.SUBRANGE_TYPE).set(Property.TYPE, of(BasicType.UNSIGNED_LONG, null, sizes));
        if (type instanceof ArrayType fixed) {
            if (fixed.isComplete()) range.set(Property.COUNT, fixed.length());
        } else {
            Formula whole = sizeOf(type, sizes);
            Formula each = sizeOf(element, sizes);
            if (whole != null && each != null) range.set(Property.COUNT, new Formula.Quotient(whole, each));
        }
        return entry;
    }

    private static @Nullable Formula sizeOf(CType type, Sizes sizes) {
        if (type.unqualified() instanceof VariableArrayType array) return sizes.of(array);
        return type.size() == 0 ? null : new Formula.Literal(type.size());
    }

    private Entry function(FunctionType type, @Nullable Typedef basis) {
        Entry entry = define(type, Tag.SUBROUTINE_TYPE).flag(Property.PROTOTYPED, type.prototyped());
        entry.set(Property.TYPE, of(type.result(), basis, Sizes.UNKNOWN));
        for (CType parameter : type.parameters()) {
            entry.add(Tag.FORMAL_PARAMETER).set(Property.TYPE, of(parameter, null, Sizes.UNKNOWN));
        }
        if (type.variadic() || !type.prototyped()) entry.add(Tag.UNSPECIFIED_PARAMETERS);
        return entry;
    }

    private Entry tagged(CType type, Tag tag, @Nullable String name) {
        Entry entry = define(type, tag).named(name);
        if (!type.isComplete()) return entry.flag(Property.DECLARATION, true);
        return info.locate(entry.set(Property.BYTE_SIZE, type.size()), definitions.getOrDefault(type, Sources.NONE));
    }

    private Entry enumeration(EnumType type) {
        Entry entry = tagged(type, Tag.ENUMERATION_TYPE, type.tag());
        entry.set(Property.TYPE, of(type.basic(), null, Sizes.UNKNOWN));
        for (EnumType.Enumerator enumerator : type.enumerators()) {
            long value = enumerator.value();
            entry.add(Tag.ENUMERATOR)
                    .named(enumerator.name())
                    .set(
                            Property.CONSTANT_VALUE,
                            type.isSigned() ? new Datum.Signed(value) : new Datum.Unsigned(value));
        }
        return entry;
    }

    private Entry struct(StructType type) {
        pending.add(type);
        return tagged(type, type.isUnion() ? Tag.UNION_TYPE : Tag.STRUCTURE_TYPE, type.tag());
    }

    private void addMembers(StructType type) {
        Entry entry = requireNonNull(named.get(type));
        for (Field field : type.fields()) {
            if (field.isPadding()) continue;
            Entry member = entry.add(Tag.MEMBER).named(field.name());
            member.set(Property.TYPE, of(field.type(), type.basisOf(field), Sizes.UNKNOWN));
            if (field.isBitField()) {
                member.set(Property.BIT_SIZE, field.bitWidth());
                member.set(Property.DATA_BIT_OFFSET, Byte.SIZE * field.offset() + field.bitOffset());
            } else {
                member.set(Property.MEMBER_LOCATION, field.offset());
            }
        }
    }
}
