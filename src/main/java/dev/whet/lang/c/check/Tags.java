package dev.whet.lang.c.check;

import static java.util.Objects.requireNonNull;

import dev.whet.lang.c.lex.Token;
import dev.whet.lang.c.lex.TokenKind;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.EnumType;
import dev.whet.lang.c.type.StructType;
import dev.whet.lang.c.type.Types;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The tags of structures, unions and enumerations (C17 6.7.2.3).
public final class Tags {
    private final Checker checker;
    /// The types whose lists have been opened, which includes those that are not yet complete.
    private final Set<CType> defined = new HashSet<>();

    Tags(Checker checker) {
        this.checker = checker;
    }

    /// The type that `keyword tag` means when no list follows.
    ///
    /// @param standsAlone whether that is the whole declaration, which then hides any outer type with this tag
    public CType refer(TokenKind keyword, Token tag, boolean standsAlone) {
        Namespace<CType> tags = checker.scopes.tags;
        Namespace.Binding<CType> binding = standsAlone ? tags.findInCurrentScope(tag.name()) : tags.find(tag.name());
        if (binding == null) return declare(keyword, tag);
        return isOfKind(binding, keyword, tag) ? binding.meaning : BasicType.INVALID;
    }

    /// The incomplete type that the list about to be read completes.
    public CType define(TokenKind keyword, @Nullable Token tag) {
        if (tag == null) return create(keyword, null);
        Namespace.Binding<CType> binding = checker.scopes.tags.findInCurrentScope(tag.name());
        if (binding != null && !isOfKind(binding, keyword, tag)) return create(keyword, tag.spelling());
        CType type = binding == null ? declare(keyword, tag) : binding.meaning;
        if (defined.add(type)) return type;
        if (type instanceof StructType
                && type.isComplete()
                && checker.names.dialect().isC23()) return create(keyword, tag.spelling());
        checker.conflict(tag.position(), requireNonNull(binding).position, "'%s' is defined twice", type);
        return create(keyword, tag.spelling());
    }

    /// The type that a list has defined. C23 lets a structure or union be defined again, in the same way.
    public CType settle(CType type, Token tag) {
        if (!checker.names.dialect().isC23() || !(type instanceof StructType struct)) return type;
        struct.compareByMembers();
        Namespace.Binding<CType> first = requireNonNull(checker.scopes.tags.findInCurrentScope(tag.name()));
        if (Types.compatible(first.meaning, type)) return first.meaning;
        checker.conflict(tag.position(), first.position, "'%s' is defined twice, with different members", type);
        return type;
    }

    private boolean isOfKind(Namespace.Binding<CType> binding, TokenKind keyword, Token tag) {
        TokenKind kind = TokenKind.ENUM;
        if (binding.meaning instanceof StructType struct) kind = struct.isUnion() ? TokenKind.UNION : TokenKind.STRUCT;
        if (kind == keyword) return true;
        checker.conflict(tag.position(), binding.position, "the tag '%s' already names '%s'", tag, binding.meaning);
        return false;
    }

    private CType declare(TokenKind keyword, Token tag) {
        CType type = create(keyword, tag.spelling());
        checker.scopes.tags.bind(tag.name(), type, tag.position());
        return type;
    }

    private static CType create(TokenKind keyword, @Nullable String tag) {
        return keyword == TokenKind.ENUM ? new EnumType(tag) : new StructType(tag, keyword == TokenKind.UNION);
    }
}
