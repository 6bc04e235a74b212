package dev.whet.lang.c.tree;

import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.VariableArrayType;
import org.jspecify.annotations.Nullable;

/// An object: a declared variable or parameter, a literal, or a temporary that the checker introduced.
public final class Variable extends Symbol implements VariableArrayType.SizeHolder {
    /// Where the object lives.
    public enum Storage {
        /// In a function's frame. It may be mentioned without a [Stmt.Declare] having run, or existing: give it a
        /// place at its first mention.
        AUTOMATIC,
        /// In the program's image, once per thread if it has [Symbol.Flag#THREAD_LOCAL].
        STATIC,
        /// Static, read-only, and free to share its place with an equal string.
        STRING_LITERAL
    }

    private final Storage storage;
    private int index = -1;
    private boolean addressTaken;
    private boolean defined;
    private boolean assigned;
    private @Nullable Expr soleValue;
    private @Nullable Initializer initializer;
    private @Nullable Expr cleanup;
    private @Nullable ConstantValue knownValue;
    private @Nullable String registerName;

    public Variable(String name, CType type, Linkage linkage, Storage storage, int position) {
        super(name, type, linkage, position);
        this.storage = storage;
    }

    public Storage storage() {
        return storage;
    }

    public boolean isAutomatic() {
        return storage == Storage.AUTOMATIC;
    }

    /// An automatic variable's index in its function's [FunctionSymbol.Definition#locals].
    public int index() {
        return index;
    }

    /// Whether an [Expr.AddressOf] designates the variable or a part of it.
    public boolean isAddressTaken() {
        return addressTaken;
    }

    /// A tentative definition counts.
    @Override
    public boolean isDefined() {
        return defined;
    }

    /// Whether this is a plain tentative definition, which `-fcommon` lets other units define too.
    public boolean mayBeCommon() {
        boolean special = has(Symbol.Flag.THREAD_LOCAL)
                || has(Symbol.Flag.WEAK)
                || has(Symbol.Flag.NOT_COMMON)
                || section() != null;
        return defined && initializer == null && linkage() == Linkage.EXTERNAL && !special;
    }

    /// The contents of a static object; null if it is defined as all zeros, or defined elsewhere.
    public @Nullable Initializer initializer() {
        return initializer;
    }

    /// The bytes that the object takes: more than its type's size if a flexible array member is initialized.
    public long size() {
        return initializer == null ? type().size() : Math.max(type().size(), initializer.size());
    }

    /// The call that the `cleanup` attribute makes on leaving the variable's scope.
    public @Nullable Expr cleanup() {
        return cleanup;
    }

    /// Whether leaving the variable's scope takes work: a [#cleanup], or freeing a variable-length array.
    public boolean isGuarded() {
        return cleanup != null || type().isVariableLength();
    }

    public void setIndex(int index) {
        this.index = index;
    }

    public void markAddressTaken() {
        addressTaken = true;
    }

    public void markDefined() {
        defined = true;
    }

    public void setInitializer(Initializer initializer) {
        this.initializer = initializer;
        defined = true;
    }

    public void setCleanup(Expr cleanup) {
        this.cleanup = cleanup;
    }

    /// The constant that an automatic `const` scalar is initialized with, if any.
    public @Nullable ConstantValue knownValue() {
        return knownValue;
    }

    public void setKnownValue(@Nullable ConstantValue knownValue) {
        this.knownValue = knownValue;
    }

    /// What an automatic pointer or integer is set to, if it is set in only one place so far.
    public @Nullable Expr soleValue() {
        return isAutomatic() && !addressTaken ? soleValue : null;
    }

    /// Notes a place that sets the variable: to `value`, or if that is null to something unknown.
    public void noteAssignment(@Nullable Expr value) {
        soleValue = assigned ? null : value;
        assigned = true;
    }

    /// The register that an automatic variable's `asm` label puts it in, when it is an operand of an `asm` statement.
    public @Nullable String registerName() {
        return registerName;
    }

    public void setRegisterName(String registerName) {
        this.registerName = registerName;
    }
}
