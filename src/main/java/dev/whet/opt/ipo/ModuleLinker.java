package dev.whet.opt.ipo;

import dev.whet.ir.Access;
import dev.whet.ir.Address;
import dev.whet.ir.Alias;
import dev.whet.ir.Block;
import dev.whet.ir.Function;
import dev.whet.ir.Global;
import dev.whet.ir.Instruction;
import dev.whet.ir.Module;
import dev.whet.ir.Symbol;
import dev.whet.ir.Symbol.Linkage;
import dev.whet.ir.Symbol.Visibility;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Merges units into one module, binding each declaration to the definition that the system's linker would choose.
///
/// It takes on only the plain cases. Where a name is defined twice, even weakly, or is a function in one unit and data
/// in another, it declines, and what happens is left to the system's linker.
///
/// Each unit's type tags go in a space of their own. So merging adds no promise about two accesses from different
/// units, which separate compilation never compares.
public final class ModuleLinker {
    private final Module whole;
    private final Map<Symbol, Symbol> replacements = new HashMap<>();
    private int units;

    public ModuleLinker(Module whole) {
        this.whole = whole;
    }

    /// Moves everything in the units to the whole, and says whether that could be done. If not, none of the modules is
    /// of further use.
    public boolean absorb(List<Module> all) {
        for (Module unit : all) {
            if (!fits(unit)) {
                return false;
            }
            move(unit);
        }
        for (Symbol symbol : whole.symbols()) {
            redirectReferences(symbol);
        }
        replacements.clear();
        return true;
    }

    private boolean fits(Module unit) {
        // Inline assembly may define or mention any name.
        if (unit.needsAssembler()) return false;
        for (Symbol symbol : unit.symbols()) {
            Symbol rival = whole.find(symbol.name());
            if (rival != null && isShared(rival) && isShared(symbol) && !canBeOne(rival, symbol)) {
                return false;
            }
        }
        return true;
    }

    private static boolean isShared(Symbol symbol) {
        return symbol.linkage() != Linkage.INTERNAL;
    }

    private static boolean canBeOne(Symbol first, Symbol second) {
        if (first.isEmitted() && second.isEmitted()) {
            return false;
        }
        Symbol other = second instanceof Alias alias ? alias.finalTarget() : second;
        return switch (first instanceof Alias alias ? alias.finalTarget() : first) {
            case Global global -> other instanceof Global that && global.isThreadLocal() == that.isThreadLocal();
            case Function function -> other instanceof Function that && !isPinned(function) && !isPinned(that);
            default -> false;
        };
    }

    /// A body that is only there to be inlined may be dropped, unless data could hold its labels.
    private static boolean isPinned(Function function) {
        return function.linkage() == Linkage.INLINE_ONLY && !function.labels().isEmpty();
    }

    private void move(Module unit) {
        units++;
        for (Symbol symbol : unit.symbols()) {
            if (symbol instanceof Function function) {
                function.blocks().forEach(this::confineTags);
            }
            Symbol rival = whole.find(symbol.name());
            if (!isShared(symbol)) {
                // A pass may yet make another unit call the library's function of this name.
                boolean clashes = rival != null || LibraryNames.contains(symbol.name());
                whole.adopt(symbol, clashes ? freshName(symbol, unit) : symbol.name());
            } else if (rival == null) {
                whole.adopt(symbol, symbol.name());
            } else if (!isShared(rival)) {
                whole.remove(rival);
                whole.adopt(rival, freshName(rival, unit));
                whole.adopt(symbol, symbol.name());
            } else {
                unite(rival, symbol);
            }
        }
        whole.constructors().addAll(unit.constructors());
        whole.destructors().addAll(unit.destructors());
    }

    private void confineTags(Block block) {
        for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
            if (instruction.detail() instanceof Access access) {
                instruction.setDetail(access.inTagSpace(units - 1));
            }
        }
    }

    private String freshName(Symbol symbol, Module unit) {
        String name = symbol.name() + ".u" + units;
        while (whole.find(name) != null || unit.find(name) != null) {
            name += "u";
        }
        return name;
    }

    private void unite(Symbol earlier, Symbol later) {
        boolean laterWins = later.isEmitted() || (later.isDefined() && !earlier.isDefined());
        Symbol kept = laterWins ? later : earlier;
        Symbol dropped = laterWins ? earlier : later;
        if (laterWins) {
            whole.remove(earlier);
            whole.adopt(later, later.name());
        }
        replacements.put(dropped, kept);
        if (kept.visibility() == Visibility.DEFAULT) {
            kept.setVisibility(dropped.visibility());
        }
        if (!kept.isDefined()) {
            keepCommonPromises(kept, dropped);
        }
    }

    private static void keepCommonPromises(Symbol kept, Symbol dropped) {
        if (dropped.linkage() != Linkage.WEAK) {
            kept.setLinkage(Linkage.EXPORTED);
        }
        kept.setAlignment(Math.min(kept.alignment(), dropped.alignment()));
        if (kept instanceof Global global && dropped instanceof Global other) {
            global.setReadOnly(global.isReadOnly() && other.isReadOnly());
        }
    }

    private void redirectReferences(Symbol symbol) {
        if (symbol instanceof Function function) {
            function.blocks().forEach(this::redirectOperands);
        } else if (symbol instanceof Global global && !global.relocations().isEmpty()) {
            List<Global.Relocation> relocations = new ArrayList<>();
            for (Global.Relocation relocation : global.relocations()) {
                relocations.add(new Global.Relocation(
                        relocation.offset(), resolve(relocation.target()), relocation.origin(), relocation.size()));
            }
            global.define(global.size(), global.leadingBytes(), relocations);
        }
    }

    private void redirectOperands(Block block) {
        for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
            for (int i = 0; i < instruction.operandCount(); i++) {
                if (instruction.operand(i) instanceof Address address) {
                    instruction.setOperand(i, resolve(address));
                }
            }
        }
    }

    private Address resolve(Address address) {
        Symbol replacement = replacements.get(address.symbol());
        return replacement == null ? address : resolve(new Address(replacement, address.offset()));
    }
}
