package dev.whet.lang.c.debug;

import static java.util.Objects.requireNonNull;

import dev.whet.debug.Datum;
import dev.whet.debug.Entry;
import dev.whet.debug.Formula;
import dev.whet.debug.Property;
import dev.whet.debug.Scope;
import dev.whet.debug.Subprogram;
import dev.whet.debug.Tag;
import dev.whet.ir.Slot;
import dev.whet.lang.c.tree.FunctionSymbol;
import dev.whet.lang.c.tree.Stmt;
import dev.whet.lang.c.tree.Variable;
import dev.whet.lang.c.type.FunctionType;
import java.util.List;

/// Describes one function's signature, scopes and variables, while it is lowered.
public final class FunctionDescription {
    private final UnitDescription unit;
    private final FunctionSymbol source;
    private final Subprogram subprogram;
    private Scope scope;

    FunctionDescription(UnitDescription unit, FunctionSymbol source, Subprogram subprogram) {
        this.unit = unit;
        this.source = source;
        this.subprogram = subprogram;
        this.scope = subprogram.body();
        FunctionType type = source.signature();
        Entry entry = subprogram.entry().named(source.name()).flag(Property.PROTOTYPED, type.prototyped());
        entry.set(Property.TYPE, unit.types.of(type.result(), source.basis(), TypeDescriptions.Sizes.UNKNOWN));
        if (!source.symbolName().equals(source.name())) {
            entry.set(Property.LINKAGE_NAME, new Datum.Text(source.symbolName()));
        }
    }

    /// Whether automatic variables should stay in slots, where the debugger can find them.
    public boolean isSteppable() {
        return subprogram.isSteppable();
    }

    /// Notes that code with this position is being made in the current scope.
    public void at(int position) {
        subprogram.assign(position, scope);
    }

    /// Opens a scope for `statements` if they need one, and returns the scope to [#leave] to after them.
    public Scope enter(List<Stmt> statements) {
        Scope outer = scope;
        if (isSteppable()
                && statements != requireNonNull(source.definition()).body().statements()) {
            for (Stmt statement : statements) {
                boolean declares = statement instanceof Stmt.Declare || statement instanceof Stmt.DeclareVariableArray;
                if (declares && scope == outer) scope = outer.newChild();
            }
        }
        return outer;
    }

    public void leave(Scope outer) {
        scope = outer;
    }

    /// Finds the frame's copy of an automatic variable.
    public interface Homes {
        /// The slot that holds the variable, or else its address.
        Slot slotOf(Variable variable);

        boolean isIndirect(Variable variable);
    }

    public void declareParameters(List<Variable> parameters, Homes homes) {
        for (Variable parameter : parameters) {
            scope.declare(automatic(Tag.FORMAL_PARAMETER, parameter, homes));
        }
        if (source.signature().variadic()) scope.declare(new Entry(Tag.UNSPECIFIED_PARAMETERS));
    }

    public void declare(Variable variable, Homes homes) {
        if (!variable.isAutomatic()) scope.declare(unit.staticVariable(variable));
        else if (isSteppable()) scope.declare(automatic(Tag.VARIABLE, variable, homes));
    }

    private Entry automatic(Tag tag, Variable variable, Homes homes) {
        if (!isSteppable()) return unit.variable(tag, variable, TypeDescriptions.Sizes.UNKNOWN);
        TypeDescriptions.Sizes sizes = array ->
                array.byteCount() instanceof Variable size ? new Formula.Contents(addressOf(size, homes)) : null;
        return unit.variable(tag, variable, sizes).set(Property.LOCATION, addressOf(variable, homes));
    }

    private Formula addressOf(Variable variable, Homes homes) {
        Formula slot = subprogram.addressOf(homes.slotOf(variable));
        return homes.isIndirect(variable) ? new Formula.Contents(slot) : slot;
    }
}
