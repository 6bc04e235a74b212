package dev.whet.opt.local;

import dev.whet.ir.Function;
import dev.whet.ir.Function.Attribute;
import dev.whet.ir.Module;
import dev.whet.ir.Signature;
import dev.whet.ir.Symbol;
import dev.whet.ir.Type;
import dev.whet.opt.ModulePass;
import dev.whet.opt.PassContext;

/// Gives functions of the C library the attributes that the standard implies, for programs that declare them without a
/// header. The standard reserves their names (C17 7.1.3), but one that is declared with other types is the program's
/// own, as it is for gcc.
public final class DescribeLibrary implements ModulePass {
    @Override
    public void run(Module module, PassContext context) {
        describe(module, Attribute.NO_RETURN, "abort", Type.VOID);
        describe(module, Attribute.NO_RETURN, "exit _Exit quick_exit", Type.VOID, Type.I32);
        describe(module, Attribute.NO_RETURN, "longjmp", Type.VOID, Type.PTR, Type.I32);
        describe(module, Attribute.ALLOCATES, "malloc", Type.PTR, Type.I64);
        describe(module, Attribute.ALLOCATES, "calloc aligned_alloc", Type.PTR, Type.I64, Type.I64);
        describe(module, Attribute.READS_ONLY, "memchr", Type.PTR, Type.PTR, Type.I32, Type.I64);
        describe(module, Attribute.READS_ONLY, "memcmp strncmp", Type.I32, Type.PTR, Type.PTR, Type.I64);
        describe(module, Attribute.READS_ONLY, "strchr strrchr", Type.PTR, Type.PTR, Type.I32);
        describe(module, Attribute.READS_ONLY, "strcmp", Type.I32, Type.PTR, Type.PTR);
        describe(module, Attribute.READS_ONLY, "strcspn strspn", Type.I64, Type.PTR, Type.PTR);
        describe(module, Attribute.READS_ONLY, "strlen", Type.I64, Type.PTR);
        describe(module, Attribute.READS_ONLY, "strpbrk strstr", Type.PTR, Type.PTR, Type.PTR);
        // The other mathematical functions may set errno.
        describe(module, Attribute.NO_MEMORY, "ceil floor round trunc", Type.F64, Type.F64);
        describe(module, Attribute.NO_MEMORY, "ceilf floorf roundf truncf", Type.F32, Type.F32);
        describe(module, Attribute.NO_MEMORY, "fmin fmax", Type.F64, Type.F64, Type.F64);
        describe(module, Attribute.NO_MEMORY, "fminf fmaxf", Type.F32, Type.F32, Type.F32);
    }

    /// Whether a function of this name would come from the library rather than from the program.
    static boolean isFromLibrary(Function function) {
        return !function.isDefined()
                && function.linkage() == Symbol.Linkage.EXPORTED
                && !function.has(Attribute.NOT_LIBRARY);
    }

    private static void describe(Module module, Attribute attribute, String names, Type result, Type... parameters) {
        for (String name : names.split(" ", -1)) {
            if (module.find(name) instanceof Function function
                    && isFromLibrary(function)
                    && function.signature().matches(Signature.of(result, parameters))) {
                function.add(attribute);
            }
        }
    }
}
