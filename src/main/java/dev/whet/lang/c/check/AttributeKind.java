package dev.whet.lang.c.check;

import dev.whet.lang.c.tree.Symbol;
import org.jspecify.annotations.Nullable;

/// The GNU attributes that Whet acts on, and the three classes of all the others.
public enum AttributeKind {
    ALIAS(Argument.STRING),
    ALIGNED(Argument.NUMBER),
    ALWAYS_INLINE(Symbol.Flag.ALWAYS_INLINE),
    CLEANUP(Argument.WORD),
    COLD(Symbol.Flag.COLD),
    COMMON(Symbol.Flag.COMMON),
    CONST(Symbol.Flag.CONST),
    CONSTRUCTOR(Argument.NUMBER, Symbol.Flag.CONSTRUCTOR),
    DEPRECATED(Symbol.Flag.DEPRECATED),
    DESTRUCTOR(Argument.NUMBER, Symbol.Flag.DESTRUCTOR),
    FORMAT(Argument.FORMAT),
    FORMAT_ARGUMENT(Argument.NUMBER),
    GNU_INLINE(Symbol.Flag.GNU_INLINE),
    MALLOC(Symbol.Flag.MALLOC),
    MAY_ALIAS(Argument.NONE),
    MODE(Argument.WORD),
    MS_STRUCT(Argument.NONE),
    NO_INLINE(Symbol.Flag.NO_INLINE),
    NO_RETURN(Symbol.Flag.NO_RETURN),
    NO_COMMON(Symbol.Flag.NOT_COMMON),
    NO_STACK_PROTECTOR(Symbol.Flag.NO_STACK_PROTECTOR),
    /// Ignored, except for the options that change what a function means.
    OPTIMIZE(Argument.OPTIONS),
    PACKED(Argument.NONE),
    PURE(Symbol.Flag.PURE),
    RETAIN(Symbol.Flag.RETAIN),
    RETURNS_TWICE(Symbol.Flag.RETURNS_TWICE),
    SECTION(Argument.STRING),
    TLS_MODEL(Argument.STRING),
    TRANSPARENT_UNION(Argument.NONE),
    UNUSED(Symbol.Flag.MAYBE_UNUSED),
    UNAVAILABLE(Symbol.Flag.UNAVAILABLE),
    USED(Symbol.Flag.USED),
    VECTOR_SIZE(Argument.NUMBER),
    VISIBILITY(Argument.STRING),
    WARN_UNUSED_RESULT(Symbol.Flag.RESULT_MATTERS),
    WEAK(Symbol.Flag.WEAK),
    WEAK_REFERENCE(Argument.OPTIONS),
    /// A hint or a request for warnings, without which the program means the same.
    HARMLESS(Argument.NONE),
    /// Changes the program's meaning in a way that Whet does not implement.
    UNSUPPORTED(Argument.NONE),
    UNKNOWN(Argument.NONE);

    /// What an attribute takes in parentheses. Those of an attribute that takes [#NONE] are skipped.
    public enum Argument {
        NONE,
        FORMAT,
        NUMBER,
        OPTIONS,
        STRING,
        WORD
    }

    private final Argument argument;
    private final Symbol.@Nullable Flag flag;

    AttributeKind(Argument argument, Symbol.@Nullable Flag flag) {
        this.argument = argument;
        this.flag = flag;
    }

    AttributeKind(Argument argument) {
        this(argument, null);
    }

    AttributeKind(Symbol.Flag flag) {
        this(Argument.NONE, flag);
    }

    public Argument argument() {
        return argument;
    }

    /// The flag that the attribute sets on a function or variable, if any.
    Symbol.@Nullable Flag flag() {
        return flag;
    }

    /// The answer of `__has_attribute`.
    public static boolean isSupported(String spelling) {
        AttributeKind kind = named(spelling);
        return kind != UNKNOWN && kind != UNSUPPORTED;
    }

    /// `name` for `__name__`, which may be written wherever attributes take a word.
    static String withoutUnderscores(String word) {
        boolean wrapped = word.length() > 4 && word.startsWith("__") && word.endsWith("__");
        return wrapped ? word.substring(2, word.length() - 2) : word;
    }

    /// The kind of `[[prefix::name]]`, where the prefix of C23's own attributes is empty.
    public static AttributeKind named(String prefix, String name) {
        if (!prefix.isEmpty()) return withoutUnderscores(prefix).equals("gnu") ? named(name) : UNKNOWN;
        return switch (withoutUnderscores(name)) {
            case "noreturn", "_Noreturn" -> NO_RETURN;
            case "maybe_unused" -> named("unused");
            case "nodiscard" -> named("warn_unused_result");
            case "deprecated", "fallthrough" -> named(name);
            case "reproducible", "unsequenced" -> HARMLESS;
            default -> UNKNOWN;
        };
    }

    public static AttributeKind named(String spelling) {
        return switch (withoutUnderscores(spelling)) {
            case "alias" -> ALIAS;
            case "aligned" -> ALIGNED;
            case "always_inline" -> ALWAYS_INLINE;
            case "cleanup" -> CLEANUP;
            case "common" -> COMMON;
            case "cold" -> COLD;
            case "const", "__const" -> CONST;
            case "constructor" -> CONSTRUCTOR;
            case "destructor" -> DESTRUCTOR;
            case "gnu_inline" -> GNU_INLINE;
            case "malloc" -> MALLOC;
            case "may_alias" -> MAY_ALIAS;
            case "mode" -> MODE;
            case "ms_struct" -> MS_STRUCT;
            case "noinline", "noipa" -> NO_INLINE;
            case "noreturn" -> NO_RETURN;
            case "nocommon" -> NO_COMMON;
            case "no_stack_protector" -> NO_STACK_PROTECTOR;
            case "optimize" -> OPTIMIZE;
            case "packed" -> PACKED;
            case "pure" -> PURE;
            case "returns_twice" -> RETURNS_TWICE;
            case "section" -> SECTION;
            case "tls_model" -> TLS_MODEL;
            case "transparent_union" -> TRANSPARENT_UNION;
            case "retain" -> RETAIN;
            case "used" -> USED;
            case "vector_size" -> VECTOR_SIZE;
            case "visibility" -> VISIBILITY;
            case "weak" -> WEAK;
            case "deprecated" -> DEPRECATED;
            case "format" -> FORMAT;
            case "format_arg" -> FORMAT_ARGUMENT;
            case "unused" -> UNUSED;
            case "warn_unused_result" -> WARN_UNUSED_RESULT;
            case "nothrow", "leaf", "nonnull" -> HARMLESS;
            case "unavailable" -> UNAVAILABLE;
            case "fallthrough", "access", "alloc_size", "alloc_align" -> HARMLESS;
            case "assume_aligned", "artificial", "hot", "flatten", "noclone", "no_icf", "noplt" -> HARMLESS;
            case "nonstring", "sentinel", "returns_nonnull", "warning", "error", "designated_init" -> HARMLESS;
            case "target", "target_clones", "simd", "no_reorder" -> HARMLESS;
            case "externally_visible", "no_instrument_function", "nocf_check" -> HARMLESS;
            case "no_sanitize", "no_sanitize_address", "no_sanitize_thread", "no_sanitize_undefined" -> HARMLESS;
            case "indirect_return", "sysv_abi", "gcc_struct", "cdecl", "stdcall", "fastcall", "regparm" -> HARMLESS;
            case "ms_abi", "scalar_storage_order", "naked", "interrupt", "ifunc" -> UNSUPPORTED;
            case "weakref" -> WEAK_REFERENCE;
            case "symver", "copy", "no_caller_saved_registers" -> UNSUPPORTED;
            case "force_align_arg_pointer", "ext_vector_type" -> UNSUPPORTED;
            default -> UNKNOWN;
        };
    }
}
