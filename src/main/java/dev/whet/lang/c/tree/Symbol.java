package dev.whet.lang.c.tree;

import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.Typedef;
import org.jspecify.annotations.Nullable;

/// A function or a variable. All declarations of one entity share one symbol, which holds what they say together.
public abstract sealed class Symbol permits Variable, FunctionSymbol {
    /// Who else can name the symbol.
    public enum Linkage {
        NONE,
        INTERNAL,
        EXTERNAL
    }

    /// ELF visibility.
    public enum Visibility {
        DEFAULT,
        HIDDEN,
        PROTECTED,
        INTERNAL
    }

    /// What specifiers and GNU attributes say about a symbol.
    public enum Flag {
        WEAK,
        /// Emitted even if nothing mentions it.
        USED,
        /// Kept even by a linker that drops unused sections.
        RETAIN,
        THREAD_LOCAL,
        /// A thread-local variable that even a library reaches without a call.
        INITIAL_EXEC,
        REGISTER,
        /// A `constexpr` object. It is static even in a block, and its value is a constant.
        CONSTEXPR,
        /// Some declaration says `inline`: a hint to the inliner.
        INLINE,
        ALWAYS_INLINE,
        GNU_INLINE,
        /// A library function that is named with the prefix `__builtin_`.
        BUILTIN,
        /// A function that may do anything despite its name, because of the dialect or of `-fno-builtin`.
        NOT_LIBRARY,
        NO_INLINE,
        NO_RETURN,
        /// Set by the attribute, and for `setjmp`, `vfork` and their kin by name.
        RETURNS_TWICE,
        /// The result depends on the arguments alone.
        CONST,
        /// Reads memory but writes none.
        PURE,
        /// Returns a pointer that aliases nothing else.
        MALLOC,
        COLD,
        /// Draws no warning if nothing mentions it.
        MAYBE_UNUSED,
        DEPRECATED,
        /// Any mention is an error.
        UNAVAILABLE,
        /// A call that drops the result draws a warning.
        RESULT_MATTERS,
        /// The function is compiled as if with `-fwrapv`.
        WRAPPING,
        /// The function is compiled as if with `-fno-strict-aliasing`.
        LOOSE_ALIASING,
        NO_STACK_PROTECTOR,
        /// Stays in this object even under `-fcommon`.
        NOT_COMMON,
        /// May be shared with other objects even without `-fcommon`.
        COMMON,
        CONSTRUCTOR,
        DESTRUCTOR
    }

    private final String name;
    private Linkage linkage;
    private CType type;
    private int position;
    private String symbolName;
    private long flags;
    private int mentions;
    private int requestedAlignment;
    private @Nullable Visibility visibility;
    private @Nullable String section;
    private @Nullable Symbol aliasTarget;
    private @Nullable Typedef basis;

    Symbol(String name, CType type, Linkage linkage, int position) {
        this.name = name;
        this.type = type;
        this.linkage = linkage;
        this.position = position;
        symbolName = name;
    }

    /// The name in the source. Hidden objects have a descriptive one.
    public final String name() {
        return name;
    }

    /// The name in the object file: the `asm` label if there is one, and for a static object without linkage a name
    /// with a dot that is unique in the unit. Labels and built-ins can give several symbols the same one; they are
    /// then the same entity, and at most one is defined.
    public final String symbolName() {
        return symbolName;
    }

    /// The composite of all declared types.
    public final CType type() {
        return type;
    }

    /// The typedef name among the specifiers of the latest declaration, if any.
    public final @Nullable Typedef basis() {
        return basis;
    }

    public final void setBasis(@Nullable Typedef basis) {
        this.basis = basis;
    }

    public final Linkage linkage() {
        return linkage;
    }

    /// Where the symbol is defined, or else first declared.
    public final int position() {
        return position;
    }

    public final boolean has(Flag flag) {
        return (flags & (1L << flag.ordinal())) != 0;
    }

    /// The alignment in bytes: the type's, unless a greater one was requested.
    public final int alignment() {
        return Math.max(requestedAlignment, type.alignment());
    }

    /// The visibility that an attribute gave, if any.
    public final @Nullable Visibility visibility() {
        return visibility;
    }

    public final @Nullable String section() {
        return section;
    }

    /// The defined symbol for which the `alias` attribute makes this one another name. Never itself an alias.
    public final @Nullable Symbol aliasTarget() {
        return aliasTarget;
    }

    /// Whether this unit has the function's body or the variable's storage. False for an alias.
    public abstract boolean isDefined();

    /// Whether the object file needs this definition or alias even if nothing in the unit mentions it.
    public boolean isRoot() {
        if (!isDefined() && aliasTarget == null) return false;
        return linkage == Linkage.EXTERNAL || has(Flag.USED) || has(Flag.CONSTRUCTOR) || has(Flag.DESTRUCTOR);
    }

    /// How often the source names the symbol, apart from declaring it.
    public final int mentions() {
        return mentions;
    }

    public final void mention() {
        mentions++;
    }

    public final void set(Flag flag) {
        flags |= 1L << flag.ordinal();
    }

    public final void setSymbolName(String symbolName) {
        this.symbolName = symbolName;
    }

    public final void setLinkage(Linkage linkage) {
        this.linkage = linkage;
    }

    public final void setType(CType type) {
        this.type = type;
    }

    public final void setPosition(int position) {
        this.position = position;
    }

    public final void requestAlignment(int alignment) {
        requestedAlignment = Math.max(requestedAlignment, alignment);
    }

    public final void setVisibility(Visibility visibility) {
        this.visibility = visibility;
    }

    public final void setSection(String section) {
        this.section = section;
    }

    public final void setAliasTarget(Symbol aliasTarget) {
        this.aliasTarget = aliasTarget;
    }

    @Override
    public final String toString() {
        return name;
    }
}
