package dev.whet.analysis;

import dev.whet.ir.Address;
import dev.whet.ir.Alias;
import dev.whet.ir.Block;
import dev.whet.ir.Function;
import dev.whet.ir.Global;
import dev.whet.ir.Instruction;
import dev.whet.ir.Label;
import dev.whet.ir.Module;
import dev.whet.ir.Symbol;
import java.util.function.Consumer;

/// Finds the symbols that a definition refers to.
public final class References {
    private References() {}

    /// Reports each symbol that the symbol's own definition names, once per mention.
    public static void from(Symbol symbol, Consumer<Symbol> action) {
        switch (symbol) {
            case Function function -> fromBody(function, action);
            case Global global -> {
                for (Global.Relocation relocation : global.relocations()) {
                    action.accept(relocation.target().symbol());
                    if (relocation.origin() != null) action.accept(relocation.origin());
                }
            }
            case Alias alias -> action.accept(alias.target());
            case Label label -> action.accept(label.function());
        }
    }

    /// Reports each symbol that the module names outside its function bodies.
    public static void fromData(Module module, Consumer<Symbol> action) {
        for (Symbol symbol : module.symbols()) {
            if (!(symbol instanceof Function)) {
                from(symbol, action);
            }
        }
        fromHooks(module, action);
    }

    public static void fromHooks(Module module, Consumer<Symbol> action) {
        for (Module.Hook hook : module.constructors()) {
            action.accept(hook.function());
        }
        for (Module.Hook hook : module.destructors()) {
            action.accept(hook.function());
        }
    }

    private static void fromBody(Function function, Consumer<Symbol> action) {
        for (Block block : function.blocks()) {
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                for (int i = 0; i < instruction.operandCount(); i++) {
                    if (instruction.operand(i) instanceof Address address) {
                        action.accept(address.symbol());
                    }
                }
            }
        }
    }
}
