package dev.whet.source;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// The kinds of warning that flags and pragmas can name. Each has gcc's name, and is in gcc's groups.
public enum Warning {
    /// Those for which gcc has no name either.
    UNNAMED(true, null),
    ATTRIBUTES(true, null),
    BUILTIN_DECLARATION_MISMATCH(true, null),
    CPP(true, null),
    DEPRECATED_DECLARATIONS(true, null),
    DISCARDED_QUALIFIERS(true, null),
    DIV_BY_ZERO(true, null),
    IMPLICIT_FUNCTION_DECLARATION(true, Group.IMPLICIT),
    IMPLICIT_INT(true, Group.IMPLICIT),
    INCOMPATIBLE_POINTER_TYPES(true, null),
    INT_CONVERSION(true, null),
    INT_TO_POINTER_CAST(true, null),
    MULTICHAR(true, null),
    OVERFLOW(true, null),
    POINTER_TO_INT_CAST(true, null),
    PRAGMAS(true, null),
    UNUSED_RESULT(true, null),
    DATE_TIME(false, null),
    DECLARATION_AFTER_STATEMENT(false, null),
    FORMAT(false, Group.FORMAT),
    FORMAT_EXTRA_ARGS(false, Group.FORMAT),
    FORMAT_SECURITY(false, Group.STRICT_FORMAT),
    /// Only in optimized compilations, as in gcc.
    MAYBE_UNINITIALIZED(false, Group.UNINITIALIZED),
    MISSING_PROTOTYPES(false, null),
    PARENTHESES(false, Group.ALL),
    POINTER_SIGN(false, Group.ALL),
    RETURN_TYPE(false, Group.ALL),
    STRICT_PROTOTYPES(false, null),
    SWITCH(false, Group.ALL),
    UNINITIALIZED(false, Group.ALL_OR_EXTRA),
    UNUSED_BUT_SET_PARAMETER(false, Group.UNUSED_AND_EXTRA),
    UNUSED_BUT_SET_VARIABLE(false, Group.UNUSED),
    UNUSED_CONST_VARIABLE(false, Group.UNUSED_VARIABLE),
    UNUSED_FUNCTION(false, Group.UNUSED),
    UNUSED_LABEL(false, Group.UNUSED),
    UNUSED_PARAMETER(false, Group.UNUSED_AND_EXTRA),
    UNUSED_VARIABLE(false, Group.UNUSED),
    VLA(false, null);

    /// What decides about a warning that no flag names.
    enum Group {
        ALL,
        ALL_OR_EXTRA,
        FORMAT,
        STRICT_FORMAT,
        IMPLICIT,
        UNINITIALIZED,
        UNUSED,
        UNUSED_AND_EXTRA,
        UNUSED_VARIABLE
    }

    final boolean byDefault;
    final @Nullable Group group;

    /// The name that follows `-W`.
    final String flag = name().toLowerCase(Locale.ROOT).replace('_', '-');

    Warning(boolean byDefault, @Nullable Group group) {
        this.byDefault = byDefault;
        this.group = group;
    }

    /// Whether the fault is the user's even if a system header's macro spells the token, as in `int n = NULL`.
    boolean blamesMacroUser() {
        return this == INT_CONVERSION
                || this == INCOMPATIBLE_POINTER_TYPES
                || this == FORMAT
                || this == FORMAT_EXTRA_ARGS;
    }
}
