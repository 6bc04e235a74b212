package dev.whet.jit;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.Module;
import dev.whet.jit.Scope.Import;
import dev.whet.pipeline.Compilation;
import dev.whet.pipeline.Language;
import dev.whet.pipeline.Level;
import dev.whet.pipeline.Options;
import dev.whet.pipeline.Whet;
import dev.whet.source.CompileException;
import dev.whet.source.SourceFile;
import dev.whet.target.x64.cpu.Feature;
import dev.whet.target.x64.cpu.Processor;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Compiles C, IR text or built IR into this process's memory, with no linker, assembler or temporary file.
///
///     try (Arena arena = Arena.ofConfined()) {
///         NativeModule code = new Jit().compileC("int twice(int x) { return 2 * x; }", arena);
///         int answer = code.function("twice", IntUnaryOperator.class).applyAsInt(21);
///     }
///
/// A `Jit` is immutable: each `with` method gives another, and any number of threads may use one at once. Each
/// `compile` method throws [JitException] if the input is wrong or cannot be loaded.
@SuppressWarnings("restricted")
public final class Jit {
    private static final boolean SUPPORTED = System.getProperty("os.name").equals("Linux")
            && System.getProperty("os.arch").equals("amd64");
    private static final Processor HOST = new Processor(Feature.ofHost(), false).inProcess();

    /// Changed only in a copy that no one else has seen.
    private static final class Settings {
        Scope scope = Scope.SYSTEM;
        List<Consumer<Options>> choices = List.of();
        Consumer<String> messages = _ -> {};

        @Nullable
        Consumer<String> assembly;

        boolean perfMap;
        /// Whether a name of the C library has another meaning, so that passes must not assume the usual one.
        boolean shadowsLibrary;
    }

    private final Settings settings;

    /// A compiler at `-O2` for this machine's processor, whose code can call the C library.
    ///
    /// @throws UnsupportedOperationException unless this is x86-64 Linux
    public Jit() {
        this(new Settings());
        requireSupport();
    }

    private Jit(Settings settings) {
        this.settings = settings;
    }

    /// Whether native code can run here, which takes x86-64 Linux.
    public static boolean isSupported() {
        return SUPPORTED;
    }

    /// Changes the options of each compilation, as in `withOptions(options -> options.level(Level.O1))`.
    public Jit withOptions(Consumer<Options> choice) {
        return with(next -> next.choices =
                Stream.concat(next.choices.stream(), Stream.of(choice)).toList());
    }

    /// Makes code for any x86-64 processor, rather than for this one.
    public Jit withBaselineProcessor() {
        return withOptions(options -> options.processor(Processor.BASELINE));
    }

    /// Lets code use a shared library, given as to `dlopen`: a name such as `libz.so.1`, or a path.
    ///
    /// @throws IllegalArgumentException if it cannot be opened
    public Jit withLibrary(String name) {
        SymbolLookup library = SymbolLookup.libraryLookup(name, Arena.ofAuto());
        // A library also offers what it imports, where `exit` would end the JVM.
        return withScope(
                List.of(),
                symbol -> library.find(symbol)
                        .filter(found -> !SystemSymbols.inCLibrary(symbol).equals(Optional.of(found)))
                        .map(Import.Kept::new));
    }

    /// Lets code use the functions and variables of an earlier module. That module's memory then stays until the code
    /// that uses it has been closed too.
    public Jit withModule(NativeModule earlier) {
        return withScope(earlier.names(), name -> earlier.find(name).map(found -> new Import.InModule(found, earlier)));
    }

    /// Lets code call `implementation` as the function `name`. See [Callback] for what happens if it throws.
    ///
    /// @param type an interface with one abstract method, of primitive types and `MemorySegment`s
    public <T> Jit withCallback(String name, Class<T> type, T implementation) {
        return withCallback(name, Callback.handleOf(type, implementation));
    }

    /// Lets code call `target` as the function `name`.
    public Jit withCallback(String name, MethodHandle target) {
        return withImport(name, new Import.JavaCode(Callback.of(target, Arena.ofAuto()), target.type()));
    }

    /// Lets code use native memory as the variable `name`, or a function pointer as the function `name`. Once the
    /// segment's arena is closed, calling such code throws `IllegalStateException`.
    public Jit withSymbol(String name, MemorySegment address) {
        if (!address.isNative())
            throw new IllegalArgumentException("'" + name + "' is on Java's heap, where it may move");
        return withImport(name, new Import.Borrowed(address));
    }

    /// Sends warnings, and any remarks and statistics, to `listener`, as whole lines. By default they are dropped.
    public Jit withMessages(Consumer<String> listener) {
        return with(next -> next.messages = requireNonNull(listener));
    }

    /// Sends the assembly text of each module to `listener`.
    public Jit withAssembly(Consumer<String> listener) {
        return with(next -> next.assembly = requireNonNull(listener));
    }

    /// Lists each function in `/tmp/perf-PID.map`, so that `perf report` can name it.
    public Jit withPerfMap() {
        return with(next -> next.perfMap = true);
    }

    /// Compiles C, which diagnostics call `jit.c`.
    public NativeModule compileC(String source, Arena arena) {
        return compile(SourceFile.of("jit.c", source), Language.C, arena);
    }

    /// Compiles Whet IR in its text form, which diagnostics call `jit.wir`.
    public NativeModule compileIr(String source, Arena arena) {
        return compile(SourceFile.of("jit.wir", source), Language.WHET_IR, arena);
    }

    /// Compiles a file of C, Whet IR or DIESEL. A DIESEL program is the function `main`.
    public NativeModule compile(SourceFile file, Language language, Arena arena) {
        if (language.isTeaching()) {
            throw new IllegalArgumentException(
                    "the JIT cannot load " + language + ", whose programs need a stack of their own");
        }
        return load(whet -> whet.open(file, language), arena);
    }

    /// Compiles what `builder` has built, which uses the builder up.
    public NativeModule compile(ModuleBuilder builder, Arena arena) {
        return compile(builder.build(), arena);
    }

    /// Compiles IR. The passes change it in place, so it can be compiled only once.
    public NativeModule compile(Module module, Arena arena) {
        return load(whet -> whet.open(module), arena);
    }

    static void requireSupport() {
        if (!SUPPORTED) throw new UnsupportedOperationException("Whet's native code needs x86-64 Linux");
    }

    private NativeModule load(java.util.function.Function<Whet, Compilation> input, Arena arena) {
        // Fails now, before any constructor has run, if the arena is closed or another thread's.
        arena.allocate(0);
        List<String> printed = Collections.synchronizedList(new ArrayList<>());
        Compilation compilation = null;
        try {
            compilation = input.apply(new Whet(options(), printed::add));
            NativeModule module =
                    compilation.load(new ModuleLoader(settings.scope, arena, settings.perfMap, settings.assembly));
            printed.forEach(settings.messages);
            return module;
        } catch (CompileException failure) {
            String text = failure.isReported()
                    ? String.join("", printed).stripTrailing()
                    : String.valueOf(failure.getMessage());
            throw new JitException(
                    text, compilation == null ? List.of(new Compilation.Mistake(null, text)) : compilation.errors());
        }
    }

    private Options options() {
        Options options = new Options().level(Level.O2).processor(HOST).libraryBuiltins(!settings.shadowsLibrary);
        for (Consumer<Options> choice : settings.choices) choice.accept(options);
        return options;
    }

    private Jit withImport(String name, Import meaning) {
        return withScope(List.of(name), wanted -> wanted.equals(name) ? Optional.of(meaning) : Optional.empty());
    }

    private Jit withScope(Collection<String> names, Scope.Provider provider) {
        return with(next -> {
            next.scope = new Scope(provider, next.scope);
            next.shadowsLibrary |= names.stream()
                    .anyMatch(name -> SystemSymbols.inCLibrary(name).isPresent());
        });
    }

    private Jit with(Consumer<Settings> change) {
        var next = new Settings();
        next.scope = settings.scope;
        next.choices = settings.choices;
        next.messages = settings.messages;
        next.assembly = settings.assembly;
        next.perfMap = settings.perfMap;
        next.shadowsLibrary = settings.shadowsLibrary;
        change.accept(next);
        return new Jit(next);
    }
}
