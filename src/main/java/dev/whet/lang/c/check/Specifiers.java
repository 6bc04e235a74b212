package dev.whet.lang.c.check;

import dev.whet.lang.c.lex.Name;
import dev.whet.lang.c.lex.Token;
import dev.whet.lang.c.lex.TokenKind;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.ComplexType;
import dev.whet.lang.c.type.Typedef;
import dev.whet.lang.c.type.Types;
import dev.whet.source.Diagnostic;
import dev.whet.source.Warning;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The specifiers of one declaration (C17 6.7.1 to 6.7.5), collected in any order.
public final class Specifiers {
    private final Checker checker;
    private final int position;
    private @Nullable Token storageClass;
    private @Nullable Token functionSpecifier;
    private @Nullable Token constexpr;

    /// C23's `auto`, which asks for an inferred type and may join another storage class.
    private @Nullable Token auto;

    private boolean threadLocal;
    private boolean inline;
    private boolean noReturn;
    private int qualifiers;
    private int alignment;
    private boolean hasAlignas;
    private Attributes attributes = Attributes.NONE;
    private boolean tagged;

    /// The one of `void`, `_Bool`, `char`, `int`, `__int128`, `float`, `double` and `__auto_type` that was written.
    private @Nullable TokenKind base;
    /// `signed` or `unsigned`.
    private @Nullable TokenKind sign;

    private int shorts;
    private int longs;
    private boolean complex;
    private @Nullable CType named;
    private @Nullable Typedef basis;
    private boolean clash;
    private @Nullable CType resolved;

    public Specifiers(Checker checker, int position) {
        this.checker = checker;
        this.position = position;
    }

    public int position() {
        return position;
    }

    public void addConstexpr(Token keyword) {
        constexpr = keyword;
    }

    boolean isConstexpr() {
        return constexpr != null;
    }

    public void addStorageClass(Token keyword) {
        if (keyword.is(TokenKind.AUTO)
                && auto == null
                && checker.names.dialect().isC23()) {
            auto = keyword;
            return;
        }
        boolean isThreadLocal = keyword.is(TokenKind.THREAD_LOCAL);
        if (isThreadLocal ? threadLocal : storageClass != null) {
            checker.error(keyword.position(), "'%s' is one storage class too many", keyword);
        } else if (isThreadLocal) {
            threadLocal = true;
        } else {
            storageClass = keyword;
        }
        if (threadLocal && storageClass != null && !isStaticOrExtern()) {
            checker.error(keyword.position(), "'_Thread_local' cannot be combined with '%s'", storageClass);
        }
    }

    public void addFunctionSpecifier(Token keyword) {
        functionSpecifier = keyword;
        if (keyword.is(TokenKind.INLINE)) inline = true;
        else noReturn = true;
    }

    public void addQualifier(int qualifier) {
        qualifiers |= qualifier;
    }

    public void addAlignment(int requested) {
        hasAlignas = true;
        alignment = Math.max(alignment, requested);
    }

    public void addAttributes(Attributes more) {
        attributes = attributes.plus(more);
    }

    public void addTypeKeyword(Token keyword) {
        boolean repeated = false;
        switch (keyword.kind()) {
            case SHORT -> shorts++;
            case LONG -> longs++;
            case COMPLEX -> {
                repeated = complex;
                complex = true;
            }
            case SIGNED, UNSIGNED -> {
                repeated = sign != null;
                sign = keyword.kind();
            }
            default -> {
                repeated = base != null;
                base = keyword.kind();
            }
        }
        boolean completesName = keyword.is(TokenKind.COMPLEX) && basis != null && isFloatingKeyword(basis.name());
        if (repeated || (named != null && !completesName) || !isPossible())
            reportClash(keyword.position(), "'" + keyword + "'");
    }

    /// Adds a type that is more than keywords: a typedef name, a tagged type or `typeof`.
    public void addType(CType type, int typePosition) {
        if (hasType() && !(isOnlyComplex() && basis != null && isFloatingKeyword(basis.name())))
            reportClash(typePosition, "this type");
        named = type;
    }

    /// Whether `name` goes with the `_Complex` before it.
    public boolean awaitsPart(Name name) {
        return isOnlyComplex() && isFloatingKeyword(name.text());
    }

    /// `_Float32` and its kin are typedef names, so that glibc can declare them again, but they combine as keywords.
    private static boolean isFloatingKeyword(String name) {
        return List.of("_Float32", "_Float64", "_Float128", "_Float32x", "_Float64x")
                .contains(name);
    }

    private boolean isOnlyComplex() {
        return complex && named == null && base == null && sign == null && shorts + longs == 0;
    }

    /// Notes that the type was given by `name`, if that is a typedef name.
    public void noteTypedefName(Name name) {
        if (checker.scopes.ordinary.meaning(name) instanceof Meaning.TypeName(Typedef typedef)) basis = typedef;
    }

    @Nullable
    Typedef basis() {
        return basis;
    }

    private void reportClash(int where, String what) {
        if (clash) return;
        clash = true;
        Diagnostic error = checker.diagnostics.error(where, "%s cannot be combined with the type before it", what);
        if (tagged && named != null) error.help("is a ';' missing before it?");
        error.report();
    }

    /// Whether the keywords so far are, or can be completed to, a type.
    private boolean isPossible() {
        if (base == null || base == TokenKind.INT) return shorts == 0 ? longs <= 2 : shorts == 1 && longs == 0;
        if (shorts > 0 || longs > (base == TokenKind.DOUBLE ? 1 : 0)) return false;
        return sign == null || base == TokenKind.CHAR || base == TokenKind.INT128;
    }

    public boolean hasType() {
        return named != null || base != null || sign != null || shorts + longs > 0 || complex;
    }

    /// Notes that the type is written with `struct`, `union` or `enum`.
    public void markTagged() {
        tagged = true;
    }

    public boolean isTagged() {
        return tagged;
    }

    /// Ends the list. With a type, `auto` is the storage class that it always was.
    public void close() {
        if (auto == null || !hasType()) return;
        if (storageClass != null) checker.error(auto.position(), "'auto' is one storage class too many");
        else storageClass = auto;
    }

    /// Whether the type is `__auto_type`, or C23's `auto`.
    public boolean isInferred() {
        return base == TokenKind.AUTO_TYPE || (auto != null && !hasType());
    }

    /// Gives `__auto_type` the type of the initializer.
    public void infer(CType type, Declarator declarator) {
        boolean plain = resolved == null && declarator.derivations().isEmpty();
        resolved = plain
                ? type.qualified(qualifiers)
                : checker.typeError(declarator.position(), "an inferred type declares one plain name");
    }

    CType type() {
        if (resolved == null) {
            CType unqualified = clash ? BasicType.INVALID : named != null ? named : keywordType();
            if (complex && named != null && unqualified.isFloating())
                unqualified = new ComplexType(Types.realPart(unqualified));
            resolved = checker.declaredTypes.qualify(unqualified, qualifiers, position);
        }
        return resolved;
    }

    private CType keywordType() {
        if (isInferred()) return checker.typeError(position, "only a variable's type can be inferred");
        if (!hasType())
            checker.outdated(Warning.IMPLICIT_INT, position, "no type is given, so 'int' is assumed")
                    .report();

        if (isOnlyComplex()) return new ComplexType(BasicType.DOUBLE);
        BasicType real = realType();
        if (sign == TokenKind.UNSIGNED) real = real.toUnsigned();
        if (!complex) return real;
        if (!real.isVoid() && !real.isBool()) return new ComplexType(real);
        return checker.typeError(position, "there is no '_Complex %s'", real);
    }

    private BasicType realType() {
        return switch (base == null ? TokenKind.INT : base) {
            case VOID -> BasicType.VOID;
            case BOOL -> BasicType.BOOL;
            case CHAR -> sign == null ? checker.plainChar : BasicType.SIGNED_CHAR;
            case INT128 -> BasicType.INT128;
            case FLOAT -> BasicType.FLOAT;
            case DOUBLE -> longs > 0 ? BasicType.LONG_DOUBLE : BasicType.DOUBLE;
            default -> {
                if (longs > 0) yield longs == 1 ? BasicType.LONG : BasicType.LONG_LONG;
                yield shorts > 0 ? BasicType.SHORT : BasicType.INT;
            }
        };
    }

    /// Whether the storage class is `keyword`.
    boolean is(TokenKind keyword) {
        return storageClass != null && storageClass.is(keyword);
    }

    boolean hasStorageClass() {
        return storageClass != null;
    }

    boolean isStaticOrExtern() {
        return is(TokenKind.STATIC) || is(TokenKind.EXTERN);
    }

    boolean isThreadLocal() {
        return threadLocal;
    }

    boolean isInline() {
        return inline;
    }

    boolean isNoReturn() {
        return noReturn;
    }

    /// Reports any storage class or function specifier, which `what` cannot have.
    public void forbidStorageClass(String what) {
        Token keyword = storageClass != null ? storageClass : functionSpecifier;
        if (keyword == null) keyword = constexpr;
        if (keyword != null) checker.error(keyword.position(), "%s cannot be '%s'", what, keyword);
        else if (threadLocal) checker.error(position, "%s cannot be '_Thread_local'", what);
    }

    /// Reports `_Alignas`, which `what` cannot have.
    void forbidAlignas(String what) {
        if (hasAlignas) checker.error(position, "%s cannot have '_Alignas'", what);
    }

    Attributes attributesWith(Declarator declarator) {
        return attributes.plus(declarator.attributes());
    }

    /// The alignment requested for an object or member of `type`, or 0.
    int alignmentFor(Declarator declarator, CType type) {
        if (alignment != 0 && alignment < type.alignment()) {
            checker.error(position, "'_Alignas' cannot lower the alignment of '%s'", type);
        }
        return Math.max(alignment, attributesWith(declarator).alignment());
    }
}
