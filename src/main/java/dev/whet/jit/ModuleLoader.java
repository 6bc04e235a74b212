package dev.whet.jit;

import static java.util.Objects.requireNonNull;

import dev.whet.codegen.object.ObjectCode;
import dev.whet.codegen.object.ObjectCode.Definition;
import dev.whet.codegen.object.SectionKind;
import dev.whet.ir.Alias;
import dev.whet.ir.Block;
import dev.whet.ir.Function;
import dev.whet.ir.Global;
import dev.whet.ir.Instruction;
import dev.whet.ir.Module;
import dev.whet.ir.Op;
import dev.whet.ir.Signature;
import dev.whet.ir.Symbol;
import dev.whet.jit.Scope.Import;
import dev.whet.link.Image;
import dev.whet.pipeline.Loader;
import dev.whet.source.CompileException;
import dev.whet.source.Sources;
import dev.whet.target.x64.asm.Gates;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Takes one module from IR to memory: refuses what cannot load, finds its imports, and starts it.
@SuppressWarnings("restricted")
final class ModuleLoader implements Loader<NativeModule> {
    /// More words than a method handle can pass.
    private static final int VARIADIC_WORDS = 256;

    /// Each is an extra argument of every call from Java.
    private static final int MAX_BORROWED_ARENAS = 64;

    private final Scope scope;
    private final Arena arena;
    private final boolean perfMap;
    private final @Nullable Consumer<String> assemblyListener;

    /// As they were before the calling convention was applied.
    private final Map<String, Signature> signatures = new HashMap<>();

    private final Map<MemorySegment.Scope, MemorySegment> borrowed = new LinkedHashMap<>();

    ModuleLoader(Scope scope, Arena arena, boolean perfMap, @Nullable Consumer<String> assemblyListener) {
        this.scope = scope;
        this.arena = arena;
        this.perfMap = perfMap;
        this.assemblyListener = assemblyListener;
    }

    @Override
    public @Nullable Consumer<String> assemblyListener() {
        return assemblyListener;
    }

    /// As in a shared library, imported variables may be far away. As in a program, no definition can be replaced.
    @Override
    public void prepare(Module module) {
        if (module.needsAssembler()) throw refuseAssembly(module);
        module.setSharedLibrary(true);
        for (Symbol symbol : module.symbols()) {
            boolean isHere = symbol.isDefined() && symbol.linkage() != Symbol.Linkage.INLINE_ONLY;
            if (symbol.linkage() != Symbol.Linkage.INTERNAL) {
                symbol.setVisibility(isHere ? Symbol.Visibility.HIDDEN : Symbol.Visibility.DEFAULT);
            }
            if (targetOf(symbol) instanceof Function function) signatures.put(symbol.name(), function.signature());
            if (symbol instanceof Global global && (global.isThreadLocal() || global.isCommon())) {
                String kind = global.isThreadLocal() ? "thread-local" : "common";
                throw error(symbol, "the JIT cannot load the " + kind + " variable '" + symbol.name() + "'");
            }
        }
    }

    @Override
    public NativeModule load(ObjectCode code) {
        List<Definition> exported = new ArrayList<>(code.definitions());
        exported.removeIf(definition -> definition.symbol().linkage() == Symbol.Linkage.INTERNAL);
        var image = new Image(code, (exported.size() + 1) * Gates.STUB_SIZE);
        var residence = new Residence();
        try {
            Map<String, Long> imports = new HashMap<>();
            for (String name : image.imports()) imports.put(name, resolve(name, code.module(), residence));
            MemorySegment memory = residence.allocate(image.size(), image.alignment());
            image.write(memory, name -> requireNonNull(imports.get(name)));
            Map<String, NativeModule.Export> exports = writeStubs(code.module(), exported, image, memory);
            Libc.protect(memory.asSlice(0, image.codeEnd()), Libc.READ | Libc.EXECUTE);
            Libc.protect(memory.asSlice(image.codeEnd(), image.constantsEnd() - image.codeEnd()), Libc.READ);
            if (perfMap) describe(code, image, memory.address());
            start(image, memory, residence);
            MemorySegment owned = memory.reinterpret(arena, _ -> residence.release());
            return new NativeModule(
                    owned,
                    exports,
                    List.copyOf(borrowed.values()),
                    residence,
                    code.module().rounding());
        } catch (Throwable failure) {
            residence.release();
            throw failure;
        }
    }

    private long resolve(String name, Module module, Residence residence) {
        Symbol symbol = module.find(name);
        Import found = scope.find(name);
        if (SystemSymbols.OUTLIVING.contains(name) && (found == null || found instanceof Import.Kept)) {
            throw error(
                    symbol, "the JIT refuses '" + name + "', whose handler would outlive the code; use a destructor");
        }
        if (found == null) {
            if (symbol != null && symbol.linkage() == Symbol.Linkage.WEAK) return 0;
            throw error(symbol, "'" + name + "' is not defined here, in the C library or by anything given to the JIT");
        }
        switch (found) {
            case Import.Kept _ -> residence.keep(found.address());
            case Import.JavaCode callback -> {
                checkCallback(name, symbol, callback.type());
                residence.keep(found.address());
            }
            case Import.Borrowed _ -> borrow(symbol, found.address());
            case Import.InModule earlier -> link(name, module, earlier.module(), residence);
        }
        return found.address().address();
    }

    private void checkCallback(String name, @Nullable Symbol symbol, MethodType type) {
        Signature declared = signatures.get(name);
        if (symbol instanceof Global) throw error(symbol, "'" + name + "' is a callback, not a variable");
        if (declared != null && !Carriers.fits(Carriers.descriptor(type), declared)) {
            throw error(
                    symbol, "'" + name + "' is declared " + Carriers.spell(declared) + ", but its callback is " + type);
        }
    }

    private void link(String name, Module module, NativeModule earlier, Residence residence) {
        Symbol symbol = module.find(name);
        if (!earlier.isOpen() || !residence.use(earlier.residence())) {
            throw error(symbol, "'" + name + "' is in a module that has been closed");
        }
        earlier.borrowed().forEach(segment -> borrow(symbol, segment));
        Signature declared = signatures.get(name);
        Signature defined = earlier.signatureOf(name);
        if (defined != null && earlier.rounding() != module.rounding()) {
            throw error(symbol, "'" + name + "' is in a module with another rounding mode");
        }
        if (declared == null) return;
        if (defined == null) throw error(symbol, "'" + name + "' is a variable in an earlier module");
        if (!declared.isVariadic() && !declared.matches(defined)) {
            throw error(
                    symbol,
                    "'" + name + "' is declared " + Carriers.spell(declared) + ", but an earlier module has "
                            + Carriers.spell(defined));
        }
    }

    private void borrow(@Nullable Symbol symbol, MemorySegment segment) {
        String name = symbol == null ? "a symbol" : "'" + symbol.name() + "'";
        if (!segment.scope().isAlive()) throw error(symbol, name + " needs memory whose arena has been closed");
        borrowed.putIfAbsent(segment.scope(), segment);
        if (borrowed.size() > MAX_BORROWED_ARENAS) {
            throw error(
                    symbol, name + " makes this module use symbols of more than " + MAX_BORROWED_ARENAS + " arenas");
        }
    }

    /// The first stub, for constructors and destructors, calls its first argument.
    private Map<String, NativeModule.Export> writeStubs(
            Module module, List<Definition> exported, Image image, MemorySegment memory) {
        boolean nearest = module.rounding() == Module.Rounding.NEAREST;
        long gate = Boundary.gate(nearest ? Gates.FROM_JAVA : Gates.FROM_JAVA_TOWARD_ZERO);
        Image.put(memory, 0, Gates.stub(gate, Boundary.gate(Gates.CALL_ARGUMENT), 0));
        Map<String, NativeModule.Export> exports = new LinkedHashMap<>();
        long stub = 0;
        for (Definition definition : exported) {
            String name = definition.symbol().name();
            long offset = image.offsetOf(name);
            Signature signature = signatures.get(name);
            if (signature == null) {
                exports.put(name, new NativeModule.Variable(offset, definition.size(), offset < image.constantsEnd()));
                continue;
            }
            stub += Gates.STUB_SIZE;
            int words = signature.isVariadic() ? VARIADIC_WORDS : Gates.stackWords(signature);
            Image.put(memory, stub, Gates.stub(gate, memory.address() + offset, words));
            exports.put(name, new NativeModule.Routine(offset, stub, signature));
        }
        return exports;
    }

    private static void start(Image image, MemorySegment memory, Residence residence) {
        for (long constructor : image.hooks(memory, SectionKind.CONSTRUCTORS)) runHook(memory, constructor);
        for (long destructor : image.hooks(memory, SectionKind.DESTRUCTORS)) {
            residence.beforeFreeing(() -> runHook(memory, destructor));
        }
    }

    private static void runHook(MemorySegment firstStub, long function) {
        Libc.call(firstStub, function);
        Boundary.throwCrossing();
    }

    private static void describe(ObjectCode code, Image image, long start) {
        var map = new PerfMap();
        for (Definition definition : code.definitions()) {
            if (definition.symbol() instanceof Function function) {
                map.add(start + image.offsetOf(function.name()), definition.size(), function.name());
            }
        }
        map.write();
    }

    private static Symbol targetOf(Symbol symbol) {
        return symbol instanceof Alias alias ? alias.finalTarget() : symbol;
    }

    private static CompileException refuseAssembly(Module module) {
        String message = "the JIT cannot load inline assembly, which needs the system's assembler";
        for (Function function : module.definedFunctions()) {
            for (Block block : function.blocks()) {
                for (Instruction instruction : block.instructions()) {
                    if (instruction.op() == Op.ASM) return new CompileException(instruction.position(), message);
                }
            }
        }
        return new CompileException(Sources.NONE, message);
    }

    private static CompileException error(@Nullable Symbol symbol, String message) {
        return new CompileException(symbol == null ? Sources.NONE : symbol.position(), message);
    }
}
