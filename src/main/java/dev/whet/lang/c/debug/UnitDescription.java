package dev.whet.lang.c.debug;

import dev.whet.debug.DebugInfo;
import dev.whet.debug.Entry;
import dev.whet.debug.Formula;
import dev.whet.debug.Property;
import dev.whet.debug.Subprogram;
import dev.whet.debug.Tag;
import dev.whet.ir.Function;
import dev.whet.lang.c.tree.FunctionSymbol;
import dev.whet.lang.c.tree.Symbol;
import dev.whet.lang.c.tree.TranslationUnit;
import dev.whet.lang.c.tree.Variable;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.Typedef;
import java.util.Map;

/// Describes what a translation unit declares at file scope. The types of system headers are described only as needed.
public final class UnitDescription {
    final DebugInfo info;
    final TypeDescriptions types;
    private final TranslationUnit unit;
    private final boolean steppable;

    /// @param steppable whether the code will not be optimized, so that automatic variables can be described
    public UnitDescription(TranslationUnit unit, DebugInfo info, boolean steppable) {
        this.unit = unit;
        this.info = info;
        this.steppable = steppable;
        this.types = new TypeDescriptions(info, unit.typeDefinitions());
    }

    /// Starts to describe a function that is about to be lowered.
    public FunctionDescription describe(FunctionSymbol source, Function function) {
        Subprogram subprogram = info.restart(function);
        if (steppable) subprogram.makeSteppable();
        return new FunctionDescription(this, source, subprogram);
    }

    /// Whether a definition is emitted even if nothing uses it, for the debugger to print or call.
    public boolean keeps(Symbol symbol) {
        return steppable && symbol.isDefined() && !symbol.has(Symbol.Flag.INLINE) && isUsers(symbol.position());
    }

    /// Adds the variables and types, once all functions have been lowered.
    public void finish() {
        for (Symbol symbol : unit.symbols()) {
            if (symbol instanceof Variable variable && variable.isDefined()) {
                info.unit().children().add(staticVariable(variable));
            }
        }
        for (Typedef typedef : unit.typedefs()) {
            if (isUsers(typedef.position())) types.of(typedef);
        }
        for (Map.Entry<CType, Integer> definition : unit.typeDefinitions().entrySet()) {
            if (isUsers(definition.getValue())) types.of(definition.getKey(), null, TypeDescriptions.Sizes.UNKNOWN);
        }
        types.finish();
    }

    private boolean isUsers(int position) {
        return info.sources().contains(position) && !info.sources().isSystem(position);
    }

    Entry staticVariable(Variable variable) {
        return variable(Tag.VARIABLE, variable, TypeDescriptions.Sizes.UNKNOWN)
                .flag(Property.EXTERNAL, variable.linkage() == Symbol.Linkage.EXTERNAL)
                .set(Property.LOCATION, new Formula.SymbolAddress(variable.symbolName()));
    }

    Entry variable(Tag tag, Variable variable, TypeDescriptions.Sizes sizes) {
        return info.locate(new Entry(tag).named(variable.name()), variable.position())
                .set(Property.TYPE, types.of(variable.type(), variable.basis(), sizes));
    }
}
