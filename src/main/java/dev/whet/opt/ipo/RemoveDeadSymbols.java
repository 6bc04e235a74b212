package dev.whet.opt.ipo;

import dev.whet.analysis.References;
import dev.whet.ir.Function;
import dev.whet.ir.Module;
import dev.whet.ir.Symbol;
import dev.whet.opt.ModulePass;
import dev.whet.opt.PassContext;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/// Deletes the functions and globals that nothing reachable from outside the module refers to, and the bodies that
/// were only there to be inlined.
public final class RemoveDeadSymbols implements ModulePass {
    @Override
    public void run(Module module, PassContext context) {
        Set<Symbol> live = new HashSet<>();
        List<Symbol> pending = new ArrayList<>();
        Consumer<Symbol> keep = symbol -> {
            if (live.add(symbol)) {
                pending.add(symbol);
            }
        };
        for (Symbol symbol : module.symbols()) {
            if (symbol instanceof Function function && function.linkage() == Symbol.Linkage.INLINE_ONLY) {
                function.undefine();
                function.setLinkage(Symbol.Linkage.EXPORTED);
            }
            if (symbol.isRetained() || (symbol.isDefined() && symbol.linkage() != Symbol.Linkage.INTERNAL)) {
                keep.accept(symbol);
            }
        }
        References.fromHooks(module, keep);
        while (!pending.isEmpty()) {
            References.from(pending.removeLast(), keep);
        }
        for (Symbol symbol : module.symbols()) {
            if (!live.contains(symbol)) {
                module.remove(symbol);
            }
        }
    }
}
