package dev.whet.pipeline;

import dev.whet.ir.Module;
import dev.whet.ir.Symbol;
import dev.whet.opt.ipo.Internalize;
import dev.whet.opt.ipo.ModuleLinker;
import dev.whet.source.CompileException;
import dev.whet.source.Sources;
import java.util.ArrayList;
import java.util.List;

/// Makes one module of a program's units.
final class WholeProgram {
    private final List<Compilation> laterUnits;
    private final List<String> imports = new ArrayList<>();

    WholeProgram(List<Compilation> laterUnits) {
        this.laterUnits = laterUnits;
    }

    Module merge(Module first) {
        if (laterUnits.isEmpty() && first.needsAssembler()) return first;
        List<Module> units = new ArrayList<>(List.of(first));
        for (Compilation unit : laterUnits) {
            units.add(unit.unit());
        }
        var whole = new Module(first.name());
        // Assembly may name any symbol, even a private one that merging would rename.
        boolean opaque = false;
        for (Module unit : units) {
            opaque |= unit.needsAssembler();
        }
        if (opaque || !new ModuleLinker(whole).absorb(units)) {
            throw new CompileException(Sources.NONE, "these files must be compiled separately");
        }
        for (Symbol symbol : whole.symbols()) {
            if (!symbol.isDefined() && symbol.linkage() != Symbol.Linkage.WEAK) imports.add(symbol.name());
        }
        Internalize.run(whole);
        return whole;
    }

    List<Compilation> laterUnits() {
        return laterUnits;
    }

    List<String> imports() {
        return imports;
    }
}
