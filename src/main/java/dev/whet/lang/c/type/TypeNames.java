package dev.whet.lang.c.type;

import java.util.StringJoiner;

/// Spells types as C source would.
public final class TypeNames {
    private TypeNames() {}

    /// The type name, such as `int (*)[3]`.
    public static String of(CType type) {
        return declaration(type, "");
    }

    /// A declaration of `declarator` with the type, such as `int (*rows)[3]`.
    public static String declaration(CType type, String declarator) {
        String qualifiers = type instanceof QualifiedType qualified ? qualifiers(qualified.ownQualifiers()) : "";
        return switch (type.unqualified()) {
            case PointerType pointer when pointer.isNullPointer() -> (qualifiers + "nullptr_t " + declarator).strip();
            case PointerType(CType target) -> {
                String inner = ("*" + qualifiers + declarator).strip();
                yield declaration(target, target.isArray() || target.isFunction() ? "(" + inner + ")" : inner);
            }
            case ArrayType array ->
                declaration(array.element(), declarator + (array.isComplete() ? "[" + array.length() + "]" : "[]"));
            case VariableArrayType array -> declaration(array.element(), declarator + "[*]");
            case FunctionType function -> declaration(function.result(), declarator + parameters(function));
            case CType named -> {
                boolean attached = declarator.isEmpty() || declarator.startsWith("[");
                yield qualifiers + named + (attached ? "" : " ") + declarator;
            }
        };
    }

    private static String parameters(FunctionType function) {
        var list = new StringJoiner(", ", "(", ")").setEmptyValue(function.prototyped() ? "(void)" : "()");
        for (CType parameter : function.parameters()) list.add(of(parameter));
        if (function.variadic()) list.add("...");
        return list.toString();
    }

    private static String qualifiers(int set) {
        return ((set & CType.CONST) != 0 ? "const " : "")
                + ((set & CType.VOLATILE) != 0 ? "volatile " : "")
                + ((set & CType.RESTRICT) != 0 ? "restrict " : "")
                + ((set & CType.ATOMIC) != 0 ? "_Atomic " : "");
    }
}
