package dev.whet.lang.c.lower;

import dev.whet.ir.Address;
import dev.whet.ir.Alias;
import dev.whet.ir.Block;
import dev.whet.ir.CodeOption;
import dev.whet.ir.Function;
import dev.whet.ir.Global;
import dev.whet.ir.Instruction;
import dev.whet.ir.Label;
import dev.whet.ir.Module;
import dev.whet.ir.Symbol;
import dev.whet.lang.c.debug.UnitDescription;
import dev.whet.lang.c.tree.ConstantValue;
import dev.whet.lang.c.tree.FunctionSymbol;
import dev.whet.lang.c.tree.Initializer;
import dev.whet.lang.c.tree.TranslationUnit;
import dev.whet.lang.c.tree.Variable;
import dev.whet.source.CompileException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Lowers a translation unit: first what other units can see, then whatever its reachable code and data refer to.
/// So an unused `static` or `inline` function costs nothing from here on.
public final class Lowering {
    private final Module module;
    private final LoweringOptions options;
    private final SymbolMap symbols;
    private final @Nullable UnitDescription description;
    private final Set<Symbol> needed = new HashSet<>();
    private final Queue<Symbol> pending = new ArrayDeque<>();

    private Lowering(
            TranslationUnit unit, Module module, LoweringOptions options, @Nullable UnitDescription description) {
        this.module = module;
        this.description = description;
        this.options = options;
        this.symbols = new SymbolMap(unit, module);
    }

    /// Lowers a unit that was checked without errors into an empty module.
    ///
    /// @param description what to fill in for a debugger, if anything
    /// @throws CompileException if code that is needed uses something that Whet cannot compile
    public static void lower(
            TranslationUnit unit, Module module, LoweringOptions options, @Nullable UnitDescription description) {
        new Lowering(unit, module, options, description).run(unit);
    }

    private void run(TranslationUnit unit) {
        module.assembly().addAll(unit.assembly());
        for (var symbol : unit.symbols()) {
            if (symbol.isRoot() || (description != null && description.keeps(symbol))) need(symbols.lower(symbol));
        }
        while (!pending.isEmpty()) define(pending.remove());
        for (Symbol symbol : module.symbols()) {
            if (!needed.contains(symbol)) module.remove(symbol);
        }
        shareTentativeDefinitions();
        if (description != null) description.finish();
    }

    private void shareTentativeDefinitions() {
        Set<Symbol> aliased = new HashSet<>();
        for (Symbol symbol : module.symbols()) {
            if (symbol instanceof Alias alias) aliased.add(alias.finalTarget());
        }
        for (Symbol symbol : module.symbols()) {
            if (symbol instanceof Global global
                    && symbols.sourceOf(global) instanceof Variable source
                    && source.mayBeCommon()
                    && !global.isLinkerRoot()
                    && (module.has(CodeOption.COMMON) || source.has(dev.whet.lang.c.tree.Symbol.Flag.COMMON))
                    && !aliased.contains(global)) {
                global.setReadOnly(false);
                global.makeCommon();
            }
        }
    }

    private void need(Symbol symbol) {
        if (needed.add(symbol)) pending.add(symbol);
    }

    private void define(Symbol symbol) {
        switch (symbol) {
            case Function function
            when symbols.sourceOf(symbol) instanceof FunctionSymbol source -> defineFunction(function, source);
            case Global global when symbols.sourceOf(symbol) instanceof Variable source -> defineGlobal(global, source);
            case Alias alias -> need(alias.target());
            default -> {} // Labels, library functions and constant data are complete as they are.
        }
    }

    private void defineFunction(Function function, FunctionSymbol source) {
        if (!source.isDefined()) return;
        FunctionLowering.lower(source, function, symbols, options.within(source), description);
        for (Block block : function.blocks()) {
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                for (int i = 0; i < instruction.operandCount(); i++) {
                    if (instruction.operand(i) instanceof Address address) need(address.symbol());
                }
            }
        }
    }

    private void defineGlobal(Global global, Variable source) {
        if (!source.isDefined()) return;
        Initializer initializer = source.initializer();
        List<Initializer.Entry> entries = initializer == null ? List.of() : initializer.entries();
        byte[] bytes = new byte[leadingSize(entries, source)];
        var relocations = new ArrayList<Global.Relocation>();
        for (Initializer.Entry entry : entries) {
            if (entry instanceof Initializer.Bytes run) {
                System.arraycopy(run.data(), 0, bytes, (int) run.offset(), run.data().length);
            } else {
                relocations.add(relocation(entry.offset(), ((Initializer.Relocation) entry).value()));
                need(relocations.getLast().target().symbol());
            }
        }
        global.define(source.size(), bytes, relocations);
    }

    /// The number of bytes up to the end of the last entry.
    private static int leadingSize(List<Initializer.Entry> entries, Variable source) {
        if (entries.isEmpty()) return 0;
        Initializer.Entry last = entries.getLast();
        long end = last.offset()
                + (last instanceof Initializer.Bytes run
                        ? run.data().length
                        : ((Initializer.Relocation) last).value().size());
        if (end > IrTypes.MAX_OBJECT_SIZE) {
            throw new CompileException(source.position(), "initialized data of more than 1 GiB is not supported");
        }
        return (int) end;
    }

    private Global.Relocation relocation(long offset, ConstantValue.Relocatable value) {
        return switch (value) {
            case ConstantValue.Address address ->
                new Global.Relocation(
                        offset, symbols.lower(address.symbol()).address().plus(address.addend()));
            case ConstantValue.LabelAddress address ->
                new Global.Relocation(offset, symbols.addressOf(address.label()).plus(address.addend()));
            case ConstantValue.LabelDistance distance ->
                new Global.Relocation(
                        offset,
                        symbols.addressOf(distance.to()).plus(distance.addend()),
                        (Label) symbols.addressOf(distance.from()).symbol(),
                        distance.size());
        };
    }
}
