package dev.whet.lang.c.type;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// A structure or a union. Each is distinct from all others, and is incomplete until [StructLayout] completes it.
public final class StructType implements CType {
    private final @Nullable String tag;
    private final boolean union;
    private final Map<String, Integer> indexByName = new HashMap<>();
    private final Map<String, Typedef> bases = new HashMap<>();
    private List<Field> fields = List.of();
    private VariableArrayType.@Nullable SizeHolder byteCount;
    private Map<Field, VariableArrayType.SizeHolder> runTimeOffsets = Map.of();
    private long size;
    private int alignment = 1;
    private boolean complete;
    private boolean constMember;
    private boolean arrayMember;
    private boolean transparent;
    private boolean mayAlias;
    private boolean comparedByMembers;

    /// The types that this one is being compared with, or has been found to match.
    private final List<StructType> matches = new ArrayList<>(0);

    public StructType(@Nullable String tag, boolean union) {
        this.tag = tag;
        this.union = union;
    }

    void complete(List<Field> fields, long size, int alignment) {
        this.fields = fields;
        this.size = size;
        this.alignment = alignment;
        complete = true;
        for (int i = 0; i < fields.size(); i++) {
            Field field = fields.get(i);
            constMember |= Types.containsConst(field.type());
            arrayMember |= Types.containsArray(field.type());
            if (field.name() != null) {
                indexByName.put(field.name(), i);
            } else if (field.type().unqualified() instanceof StructType anonymous) {
                for (String name : anonymous.memberNames()) indexByName.put(name, i);
            }
        }
    }

    /// Gives a type with variable-length members its run-time layout.
    ///
    /// @param offsets for the members whose [Field#offset] does not hold
    public void vary(VariableArrayType.SizeHolder byteCount, Map<Field, VariableArrayType.SizeHolder> offsets) {
        this.byteCount = byteCount;
        runTimeOffsets = offsets;
        size = 0;
    }

    VariableArrayType.@Nullable SizeHolder byteCount() {
        return byteCount;
    }

    /// What holds the offset of a member that follows one of variable length.
    public VariableArrayType.@Nullable SizeHolder runTimeOffset(Field field) {
        return byteCount == null ? null : runTimeOffsets.get(field);
    }

    public @Nullable String tag() {
        return tag;
    }

    public boolean isUnion() {
        return union;
    }

    /// The members in order of declaration. A flexible array member has an incomplete [ArrayType].
    public List<Field> fields() {
        return fields;
    }

    /// The index of the member called `name`, or of the anonymous member that contains it, or -1.
    public int indexOf(String name) {
        Integer index = indexByName.get(name);
        return index == null ? -1 : index;
    }

    /// The names that `.` can reach, those inside anonymous members included.
    public Set<String> memberNames() {
        return indexByName.keySet();
    }

    /// The typedef name that a member was declared with, if any.
    public @Nullable Typedef basisOf(Field field) {
        return field.name() == null ? null : bases.get(field.name());
    }

    public void setBasis(String member, Typedef basis) {
        bases.put(member, basis);
    }

    boolean hasArrayMember() {
        return arrayMember;
    }

    /// Makes this type compatible with others that have the same tag and members (C23 6.2.7p1).
    public void compareByMembers() {
        comparedByMembers = true;
    }

    boolean hasSameMembersAs(StructType other) {
        if (!comparedByMembers || !other.comparedByMembers || !toString().equals(other.toString())) return false;
        if (matches.contains(other)) return true;
        // Assuming the answer ends the recursion through members that point back to their own type.
        matches.add(other);
        boolean same = size == other.size && fields.size() == other.fields.size();
        for (int i = 0; same && i < fields.size(); i++) same = fields.get(i).matches(other.fields.get(i));
        if (!same) matches.remove(other);
        return same;
    }

    boolean hasConstMember() {
        return constMember;
    }

    /// Whether a parameter of this union type accepts an argument of any member's type.
    public boolean isTransparent() {
        return transparent;
    }

    public void makeTransparent() {
        transparent = true;
    }

    /// Gives every use of this type the [CType#MAY_ALIAS] qualifier.
    public void allowAliasing() {
        mayAlias = true;
    }

    @Override
    public int qualifiers() {
        return mayAlias ? MAY_ALIAS : 0;
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public int alignment() {
        return alignment;
    }

    @Override
    public boolean isComplete() {
        return complete;
    }

    @Override
    public String toString() {
        return (union ? "union " : "struct ") + (tag == null ? "<anonymous>" : tag);
    }
}
