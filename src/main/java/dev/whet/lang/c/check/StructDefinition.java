package dev.whet.lang.c.check;

import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.StructLayout;
import dev.whet.lang.c.type.StructType;
import dev.whet.lang.c.type.Typedef;
import dev.whet.source.Sources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The member list of a structure or union (C17 6.7.2.1), as it is read.
public final class StructDefinition {
    private static final int NOT_BIT_FIELD = StructLayout.Member.NOT_BIT_FIELD;

    /// The most bytes that the members may take. Layout counts in bits, and those must fit in a `long`.
    private static final long SIZE_LIMIT = 1L << 59;

    private final Checker checker;
    private final StructType type;
    private final List<StructLayout.Member> members = new ArrayList<>();
    private final Map<String, Integer> positions = new HashMap<>();
    private int flexiblePosition = Sources.NONE;
    private long roughSize;

    public StructDefinition(Checker checker, StructType type) {
        this.checker = checker;
        this.type = type;
    }

    /// Adds a member, which is a bit-field if it has a `width`.
    public void add(Specifiers specifiers, Declarator declarator, @Nullable Expr width) {
        int position = declarator.position();
        String name = declarator.hasName() ? declarator.name().text() : null;
        CType memberType = checked(checker.declaredTypes.of(specifiers, declarator), position);
        if (name != null) claim(name, position);
        int bits = NOT_BIT_FIELD;
        if (width != null) {
            specifiers.forbidAlignas("a bit-field");
            bits = bitWidth(memberType, width, name != null, position);
            if (bits == NOT_BIT_FIELD && name == null) return;
        }
        append(name, memberType, bits, specifiers, declarator);
    }

    /// Takes a declaration with no declarator, which is a member only if it defines an untagged structure or union.
    public void addAnonymous(Specifiers specifiers) {
        CType memberType = specifiers.type();
        if (specifiers.isTagged() && memberType.unqualified() instanceof StructType inner && inner.tag() == null) {
            for (String name : inner.memberNames()) claim(name, specifiers.position());
            append(null, memberType, NOT_BIT_FIELD, specifiers, new Declarator(specifiers.position()));
        } else if (!memberType.isInvalid()) {
            checker.warn(specifiers.position(), "this declares no member");
        }
    }

    private void append(@Nullable String name, CType member, int bits, Specifiers specifiers, Declarator declarator) {
        if (flexiblePosition != Sources.NONE) {
            checker.error(flexiblePosition, "an array without a length must be the last member");
        }
        flexiblePosition = member.isComplete() ? Sources.NONE : declarator.position();
        if (roughSize <= SIZE_LIMIT) roughSize += Math.min(member.size(), 2 * SIZE_LIMIT);
        int alignment = specifiers.alignmentFor(declarator, member);
        boolean packed = specifiers.attributesWith(declarator).has(AttributeKind.PACKED);
        members.add(new StructLayout.Member(name, member, bits, alignment, packed));
        Typedef basis = specifiers.basis();
        if (name != null && basis != null) type.setBasis(name, basis);
    }

    private void claim(String name, int position) {
        Integer earlier = positions.putIfAbsent(name, position);
        if (earlier != null) checker.conflict(position, earlier, "there are two members named '%s'", name);
    }

    private CType checked(CType member, int position) {
        if (member.isFunction()) return checker.typeError(position, "a member cannot be a function");
        if (member.isVariableLength() && (!checker.isInFunction() || member.sizeHolder() == null)) {
            return checker.typeError(position, "a member can have a variable length only inside a function");
        }
        if (member.isComplete() || (member.isArray() && !type.isUnion() && !positions.isEmpty())) return member;
        return member.isArray()
                ? checker.typeError(position, "an array without a length must follow another member of a structure")
                : checker.typeError(position, "a member cannot have the incomplete type '%s'", member);
    }

    /// Returns [#NOT_BIT_FIELD] after an error.
    private int bitWidth(CType member, Expr width, boolean named, int position) {
        long bits = checker.constants.integer(width, "a bit-field's width", 1);
        long limit = member.isBool() ? 1 : 8 * member.size();
        if (member.isInvalid()) return NOT_BIT_FIELD;
        if (!member.isInteger() || member.has(CType.ATOMIC)) {
            checker.error(position, "a bit-field cannot have type '%s'", member);
        } else if (bits < (named ? 1 : 0) || bits > limit) {
            checker.error(width.position(), "this bit-field's width must be from %s to %s", named ? 1 : 0, limit);
        } else {
            return (int) bits;
        }
        return NOT_BIT_FIELD;
    }

    /// Completes the type; `packLimit` is the alignment that `#pragma pack` allows, or 0.
    public CType finish(Attributes attributes, int packLimit, int position) {
        if (roughSize > SIZE_LIMIT) {
            return checker.typeError(position, "'%s' is too large: the limit is 2^59 bytes", type);
        }
        var rules = new StructLayout.Rules(
                attributes.has(AttributeKind.PACKED), packLimit, attributes.has(AttributeKind.MS_STRUCT));
        if (rules.microsoft() && hasAdjustedBitFields(rules)) {
            checker.error(
                    position,
                    "'ms_struct' is not supported for bit-fields together with 'packed' or with members' 'aligned'");
        }
        StructLayout.complete(type, members, rules, attributes.alignment());
        VariableStructs.layOut(checker, type, position);
        if (attributes.has(AttributeKind.MAY_ALIAS)) type.allowAliasing();
        DeclaredTypes.applyTransparency(type, attributes);
        checker.typeDefinitions.put(type, position);
        return type;
    }

    private boolean hasAdjustedBitFields(StructLayout.Rules rules) {
        return members.stream().anyMatch(member -> member.bitWidth() != NOT_BIT_FIELD)
                && (rules.packed()
                        || members.stream().anyMatch(member -> member.packed() || member.requestedAlignment() != 0));
    }
}
