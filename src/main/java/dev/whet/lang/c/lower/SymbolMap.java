package dev.whet.lang.c.lower;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.whet.ir.Address;
import dev.whet.ir.Alias;
import dev.whet.ir.Function;
import dev.whet.ir.Function.Attribute;
import dev.whet.ir.Global;
import dev.whet.ir.Module;
import dev.whet.ir.Signature;
import dev.whet.ir.Symbol.Linkage;
import dev.whet.ir.Symbol.Visibility;
import dev.whet.lang.c.tree.FunctionSymbol;
import dev.whet.lang.c.tree.Initializer;
import dev.whet.lang.c.tree.Label;
import dev.whet.lang.c.tree.Symbol;
import dev.whet.lang.c.tree.Symbol.Flag;
import dev.whet.lang.c.tree.TranslationUnit;
import dev.whet.lang.c.tree.Variable;
import dev.whet.lang.c.type.CType;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Declares an IR symbol for each C function, static object and addressed label, at its first mention.
final class SymbolMap {
    private final Module module;

    /// Several C symbols can share a name in the object file. This holds the one that speaks for them all.
    private final Map<String, Symbol> sourceByName = new HashMap<>();

    private final Map<Label, Address> labels = new HashMap<>();
    private final Map<ByteBuffer, Global> constants = new HashMap<>();
    private final Map<Variable, Global> functionNames = new HashMap<>();

    SymbolMap(TranslationUnit unit, Module module) {
        this.module = module;
        for (Symbol symbol : unit.symbols()) {
            if (symbol.isRoot()) sourceByName.put(symbol.symbolName(), symbol);
            else if (symbol.isDefined()) sourceByName.putIfAbsent(symbol.symbolName(), symbol);
        }
    }

    dev.whet.ir.Symbol lower(Symbol symbol) {
        var known = module.find(symbol.symbolName());
        if (known != null) return known;
        if (symbol instanceof Variable literal && literal.storage() == Variable.Storage.STRING_LITERAL) {
            return literal.type().has(CType.CONST)
                    ? functionName(literal)
                    : constant(contents(literal), literal.alignment());
        }
        sourceByName.putIfAbsent(symbol.symbolName(), symbol);
        return declare(requireNonNull(sourceByName.get(symbol.symbolName())));
    }

    @Nullable
    Symbol sourceOf(dev.whet.ir.Symbol symbol) {
        return sourceByName.get(symbol.name());
    }

    /// Whether this unit gives the function a body of its own, rather than one that mirrors or stands in for a
    /// library's.
    boolean definesStrongly(String name) {
        return sourceByName.get(name) instanceof FunctionSymbol source
                && !source.has(Symbol.Flag.WEAK)
                && (source.isDefined() ? !source.isInlineOnly() : source.aliasTarget() != null);
    }

    /// Whether this unit defines anything of that name.
    boolean defines(String name) {
        Symbol source = sourceByName.get(name);
        return source != null
                && (source.aliasTarget() != null
                        || (source.isDefined()
                                && !(source instanceof FunctionSymbol function && function.isInlineOnly())));
    }

    /// The library's function `name`, declared with `signature` unless the unit has done so.
    Address library(String name, Signature signature) {
        Symbol source = sourceByName.get(name);
        var known = source != null ? lower(source) : module.find(name);
        return (known != null ? known : module.addFunction(name, signature)).address();
    }

    /// Read-only data, shared with any of the same contents.
    Global constant(byte[] contents, int alignment) {
        Global global = constants.get(ByteBuffer.wrap(contents));
        if (global == null) {
            global = readOnly(".L.data." + constants.size(), contents);
            constants.put(ByteBuffer.wrap(contents), global);
        }
        global.setAlignment(Math.max(global.alignment(), alignment));
        return global;
    }

    /// `__func__` is an object of its own, which no string literal may share (C17 6.4.2.2p1).
    private Global functionName(Variable name) {
        Global global = functionNames.get(name);
        if (global == null) {
            global = readOnly(".L.name." + functionNames.size(), contents(name));
            functionNames.put(name, global);
        }
        return global;
    }

    private Global readOnly(String name, byte[] contents) {
        Global global = module.add(new Global(name));
        global.setLinkage(Linkage.INTERNAL);
        global.setReadOnly(true);
        global.define(contents.length, contents, List.of());
        return global;
    }

    /// The address of a label. A function's labels are numbered together, in the order of [#addressedLabels].
    Address addressOf(Label label) {
        if (!labels.containsKey(label)) {
            var function = (Function) lower(label.function());
            for (Label each : addressedLabels(label.function()))
                labels.put(each, function.newLabel().address());
        }
        return requireNonNull(labels.get(label));
    }

    static List<Label> addressedLabels(FunctionSymbol function) {
        var addressed = new ArrayList<Label>();
        for (Label label : requireNonNull(function.definition()).labels()) {
            if (label.isAddressTaken()) addressed.add(label);
        }
        return addressed;
    }

    static byte[] contents(Variable literal) {
        byte[] contents = new byte[(int) literal.size()];
        for (Initializer.Entry entry : requireNonNull(literal.initializer()).entries()) {
            byte[] data = ((Initializer.Bytes) entry).data();
            System.arraycopy(data, 0, contents, (int) entry.offset(), data.length);
        }
        return contents;
    }

    private dev.whet.ir.Symbol declare(Symbol source) {
        Symbol target = source.aliasTarget();
        var symbol = target != null
                ? module.add(new Alias(source.symbolName(), lower(target)))
                : source instanceof Variable variable
                        ? declareGlobal(variable)
                        : declareFunction((FunctionSymbol) source);
        symbol.setLinkage(linkage(source));
        symbol.setVisibility(visibility(source));
        symbol.setSection(source.section());
        symbol.setAlignment(source instanceof Variable variable ? IrTypes.alignment(variable) : source.alignment());
        symbol.setRetained(source.has(Flag.USED));
        symbol.setLinkerRoot(source.has(Flag.RETAIN));
        symbol.setPosition(source.position());
        return symbol;
    }

    private Global declareGlobal(Variable source) {
        Global global = module.add(new Global(source.symbolName()));
        global.setReadOnly(source.type().has(CType.CONST) && !source.type().has(CType.VOLATILE | CType.ATOMIC));
        global.setThreadLocal(source.has(Flag.THREAD_LOCAL));
        global.setInitialExec(source.has(Flag.INITIAL_EXEC));
        return global;
    }

    private Function declareFunction(FunctionSymbol source) {
        Function function = module.addFunction(source.symbolName(), IrTypes.signature(source));
        if (source.has(Flag.INLINE)) function.add(Attribute.INLINE);
        if (source.has(Flag.ALWAYS_INLINE)) function.add(Attribute.ALWAYS_INLINE);
        if (source.has(Flag.NO_INLINE) || source.has(Flag.RETURNS_TWICE)) function.add(Attribute.NO_INLINE);
        if (source.has(Flag.NO_RETURN)) function.add(Attribute.NO_RETURN);
        if (source.has(Flag.NO_STACK_PROTECTOR)) function.add(Attribute.NO_STACK_GUARD);
        if (source.has(Flag.NOT_LIBRARY)) function.add(Attribute.NOT_LIBRARY);
        if (source.has(Flag.COLD)) function.add(Attribute.COLD);
        if (source.has(Flag.MALLOC)) function.add(Attribute.ALLOCATES);
        addPurity(function, source);
        if (source.isDefined()) {
            if (source.has(Flag.CONSTRUCTOR)) module.constructors().add(new Module.Hook(function, source.priority()));
            if (source.has(Flag.DESTRUCTOR)) module.destructors().add(new Module.Hook(function, source.priority()));
        }
        return function;
    }

    /// In IR an aggregate result is written to memory, and an aggregate argument is read from it.
    private static void addPurity(Function function, FunctionSymbol source) {
        Signature signature = function.signature();
        if (signature.returnedAggregate() != null || source.has(Flag.NO_RETURN)) return;
        boolean readsArguments = signature.isVariadic() || !source.signature().prototyped();
        for (Signature.Parameter parameter : signature.parameters()) readsArguments |= parameter.byValue() != null;
        if (source.has(Flag.CONST) && !readsArguments) function.add(Attribute.NO_MEMORY);
        if (source.has(Flag.CONST) || source.has(Flag.PURE)) function.add(Attribute.READS_ONLY);
    }

    private static Linkage linkage(Symbol source) {
        if (source instanceof FunctionSymbol function && function.isDefined() && function.isInlineOnly()) {
            return Linkage.INLINE_ONLY;
        }
        boolean defined = source.isDefined() || source.aliasTarget() != null;
        if (source.linkage() != Symbol.Linkage.EXTERNAL && defined) return Linkage.INTERNAL;
        return source.has(Flag.WEAK) ? Linkage.WEAK : Linkage.EXPORTED;
    }

    private static Visibility visibility(Symbol source) {
        return switch (requireNonNullElse(source.visibility(), Symbol.Visibility.DEFAULT)) {
            case DEFAULT -> Visibility.DEFAULT;
            case HIDDEN, INTERNAL -> Visibility.HIDDEN;
            case PROTECTED -> Visibility.PROTECTED;
        };
    }
}
