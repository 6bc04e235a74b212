package dev.whet.opt.ipo;

import dev.whet.ir.Module;
import dev.whet.ir.Symbol;
import dev.whet.ir.Symbol.Linkage;
import java.util.List;

/// Makes a whole program's definitions private, so that passes see every use of them.
///
/// It is safe when the module is linked with the shared C and math libraries and nothing else. Those can refer only to
/// [LibraryNames], which stay. So does whatever the linker or the loader could find by other means: weak and `used`
/// symbols, those in named sections, and everything in a program that loads code or looks names up as it runs.
public final class Internalize {
    private static final List<String> DYNAMIC_LOADING = List.of("dlopen", "dlmopen", "dlsym", "dlvsym", "dladdr");

    private Internalize() {}

    public static void run(Module module) {
        for (String name : DYNAMIC_LOADING) {
            if (module.find(name) != null) {
                return;
            }
        }
        for (Symbol symbol : module.symbols()) {
            if (symbol.isDefined()
                    && symbol.linkage() == Linkage.EXPORTED
                    && !symbol.isRetained()
                    && symbol.section() == null
                    && !LibraryNames.contains(symbol.name())) {
                symbol.setLinkage(Linkage.INTERNAL);
                symbol.setVisibility(Symbol.Visibility.DEFAULT);
            }
        }
    }
}
