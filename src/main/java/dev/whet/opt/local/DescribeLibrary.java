package dev.whet.opt.local;

import dev.whet.ir.Function;
import dev.whet.ir.Function.Attribute;
import dev.whet.ir.Module;
import dev.whet.ir.Symbol;
import dev.whet.opt.ModulePass;
import dev.whet.opt.PassContext;

/// Gives functions of the C library the attributes that the standard implies, for programs that declare them without a
/// header. The standard reserves their names (C17 7.1.3).
public final class DescribeLibrary implements ModulePass {
    @Override
    public void run(Module module, PassContext context) {
        describe(module, Attribute.NO_RETURN, "abort exit _Exit quick_exit longjmp");
        describe(module, Attribute.ALLOCATES, "malloc calloc aligned_alloc");
        describe(module, Attribute.READS_ONLY, "memchr memcmp strchr strcmp strcspn strlen strncmp strpbrk");
        describe(module, Attribute.READS_ONLY, "strrchr strspn strstr");
        // The other mathematical functions may set errno.
        describe(
                module, Attribute.NO_MEMORY, "ceil ceilf floor floorf round roundf trunc truncf fmin fminf fmax fmaxf");
    }

    /// Whether a function of this name would come from the library rather than from the program.
    static boolean isFromLibrary(Function function) {
        return !function.isDefined() && function.linkage() == Symbol.Linkage.EXPORTED;
    }

    private static void describe(Module module, Attribute attribute, String names) {
        for (String name : names.split(" ", -1)) {
            if (module.find(name) instanceof Function function && isFromLibrary(function)) {
                function.add(attribute);
            }
        }
    }
}
