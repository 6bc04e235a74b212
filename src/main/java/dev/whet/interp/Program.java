package dev.whet.interp;

import dev.whet.ir.Address;
import dev.whet.ir.Alias;
import dev.whet.ir.Function;
import dev.whet.ir.Global;
import dev.whet.ir.Instruction;
import dev.whet.ir.Label;
import dev.whet.ir.Module;
import dev.whet.ir.Symbol;
import dev.whet.source.CompileException;
import dev.whet.source.Sources;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ObjLongConsumer;

/// A loaded module: where its symbols are, and all else that its threads share.
final class Program {
    static final long UNCOUNTED = -1;

    private final Module module;
    private final long stepLimit;
    private final CLibrary library = new CLibrary();
    private final Memory memory = new Memory(library);
    private final Callbacks callbacks = new Callbacks(this);
    private final Lifetime lifetime = new Lifetime(this);
    private final Builtins builtins = new Builtins(this);
    private final CompletableFuture<Void> end = new CompletableFuture<>();
    private final Object atomicsLock = new Object();
    private final Map<Thread, Executor> executors = new ConcurrentHashMap<>();
    private final Map<Long, Callee> calleesByAddress = new ConcurrentHashMap<>();
    private final Map<Function, Callee> callees = new HashMap<>();
    private final Map<Symbol, Long> addresses = new HashMap<>();

    Program(Module module, long stepLimit) {
        this.module = module;
        this.stepLimit = stepLimit;
        List<Global> constants = new ArrayList<>();
        List<Global> variables = new ArrayList<>();
        for (Symbol symbol : module.symbols()) {
            if (symbol instanceof Global global && global.isDefined() && !global.isThreadLocal()) {
                (global.isReadOnly() ? constants : variables).add(global);
            }
        }
        place(variables);
        MemorySegment constantPages = place(constants);
        for (Global global : variables) initialize(global, addressOf(global));
        for (Global global : constants) initialize(global, addressOf(global));
        memory.protect(constantPages);
    }

    /// Lays the globals out on pages of their own.
    private MemorySegment place(List<Global> globals) {
        long size = 0;
        for (Global global : globals) size += global.size() + global.alignment();
        size = Memory.alignUp(size, Memory.PAGE_SIZE);
        long start = memory.allocate(size, Memory.PAGE_SIZE);
        long next = start;
        for (Global global : globals) {
            next = Memory.alignUp(next, global.alignment());
            addresses.put(global, next);
            next += Math.max(1, global.size());
        }
        return Memory.segment(start, size);
    }

    void initialize(Global global, long address) {
        memory.putBytes(address, global.leadingBytes());
        for (Global.Relocation relocation : global.relocations()) {
            Label origin = relocation.origin();
            long value = valueOf(relocation.target()) - (origin == null ? 0 : valueOf(origin.address()));
            byte[] bytes = ByteBuffer.allocate(Long.BYTES)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .putLong(value)
                    .array();
            memory.putBytes(address + relocation.offset(), Arrays.copyOf(bytes, relocation.size()));
        }
    }

    Module module() {
        return module;
    }

    long stepLimit() {
        return stepLimit;
    }

    CLibrary library() {
        return library;
    }

    Memory memory() {
        return memory;
    }

    Lifetime lifetime() {
        return lifetime;
    }

    Object atomicsLock() {
        return atomicsLock;
    }

    /// Completes, always exceptionally, when some thread stops the program.
    CompletableFuture<Void> end() {
        return end;
    }

    /// The current thread's executor.
    Executor executor() {
        return executors.computeIfAbsent(Thread.currentThread(), _ -> new Executor(this));
    }

    long valueOf(Address address) {
        return addressOf(address.symbol()) + address.offset();
    }

    synchronized long addressOf(Symbol symbol) {
        Long known = addresses.get(symbol);
        if (known != null) return known;
        long address = switch (symbol) {
            case Alias alias -> addressOf(alias.finalTarget());
            case Function function -> giveAddress(function);
            case Global global -> importVariable(global);
            case Label label -> giveAddresses(label.function().labels()) + label.index();
        };
        addresses.put(symbol, address);
        return address;
    }

    /// A function's labels are consecutive addresses.
    private long giveAddresses(List<Label> labels) {
        long first = memory.allocate(labels.size(), 1);
        for (Label label : labels) addresses.put(label, first + label.index());
        return first;
    }

    private long importVariable(Global global) {
        long address = library.find(global.name());
        if (address == 0 && global.linkage() != Symbol.Linkage.WEAK) throw missing(global.position(), global);
        return address;
    }

    private long giveAddress(Function function) {
        Callee callee = callee(function);
        long address = switch (callee) {
            case Routine routine -> callbacks.entryPoint(routine);
            case Callee.Native external -> external.address();
            case Callee.Builtin _ -> library.find(function.name());
        };
        if (address == 0 && function.linkage() == Symbol.Linkage.WEAK) return 0;
        if (address == 0) address = memory.allocate(1, 1);
        calleesByAddress.put(address, callee);
        return address;
    }

    synchronized Callee callee(Symbol symbol) {
        Symbol target = symbol instanceof Alias alias ? alias.finalTarget() : symbol;
        if (target instanceof Function function) return callees.computeIfAbsent(function, this::resolve);
        return calleeAt(addressOf(target));
    }

    private Callee resolve(Function function) {
        if (function.isDefined() && function.linkage() != Symbol.Linkage.INLINE_ONLY) return new Routine(function);
        Callee.Builtin builtin = builtins.find(function.name());
        if (builtin != null) return builtin;
        long address = library.find(function.name());
        if (address != 0) return new Callee.Native(function.name(), address);
        if (function.isDefined()) return new Routine(function);
        return (Callee.Builtin) (_, _) -> {
            throw missing(Sources.NONE, function);
        };
    }

    /// What a function pointer leads to.
    Callee calleeAt(long address) {
        Callee known = calleesByAddress.get(address);
        if (known != null) return known;
        if (!library.holds(address)) {
            String pointer =
                    address == 0 ? "a null pointer" : "0x" + Long.toHexString(address) + ", which is no function";
            throw ProgramStop.fault(ProgramStop.SIGSEGV, "call through " + pointer);
        }
        return calleesByAddress.computeIfAbsent(address, _ -> new Callee.Native("a function pointer", address));
    }

    private static CompileException missing(int position, Symbol symbol) {
        return new CompileException(
                position, "'" + symbol.name() + "' is defined neither in the program nor in the C library");
    }

    synchronized void forEachCount(ObjLongConsumer<Instruction> action) {
        for (Function function : module.definedFunctions()) {
            if (callees.get(function) instanceof Routine routine) routine.forEachCount(action);
        }
    }

    void close() {
        callbacks.close();
        memory.close();
    }

    /// Throws an unchecked exception that was caught earlier, or returns it to be thrown.
    static RuntimeException rethrow(Throwable thrown) {
        if (thrown instanceof Error error) throw error;
        return thrown instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(thrown);
    }
}
