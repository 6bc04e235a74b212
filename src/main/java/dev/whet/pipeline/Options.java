package dev.whet.pipeline;

import dev.whet.debug.DebugInfo;
import dev.whet.ir.CodeOption;
import dev.whet.ir.Function;
import dev.whet.ir.Module;
import dev.whet.ir.Symbol;
import dev.whet.lang.c.check.AttributeKind;
import dev.whet.lang.c.check.Builtins;
import dev.whet.lang.c.preprocess.PreprocessorOptions;
import dev.whet.source.PrefixMap;
import dev.whet.source.SourceFile;
import dev.whet.source.Sources;
import dev.whet.source.WarningPolicy;
import dev.whet.target.x64.cpu.Processor;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// Everything that can be chosen about a compilation. Setters return `this`; the defaults are those of `whet cc`.
public final class Options {
    final PreprocessorOptions preprocessor =
            new PreprocessorOptions().features(AttributeKind::isSupported, Builtins::isSupported);
    Level level = Level.O0;
    final WarningPolicy warnings = new WarningPolicy();
    Symbol.Visibility visibility = Symbol.Visibility.DEFAULT;
    Processor processor = Processor.BASELINE;
    boolean wrapping;
    boolean strictAliasing = true;
    boolean libraryBuiltins = true;
    private boolean inlining = true;
    boolean sharedLibrary;
    boolean debugging;
    final PrefixMap debugPrefixes = new PrefixMap();
    final Set<CodeOption> codeOptions = EnumSet.noneOf(CodeOption.class);
    boolean instrument;
    Map<String, Integer> inputs = Map.of();

    @Nullable
    List<String> live;

    final List<SourceFile> ruleFiles = new ArrayList<>();
    final List<Plugin> plugins = new ArrayList<>();
    final Set<String> omittedPasses = new HashSet<>();
    boolean remarks;
    boolean statistics;
    boolean verify = Options.class.desiredAssertionStatus();
    int threads = Runtime.getRuntime().availableProcessors();

    @Nullable
    List<String> passes;

    @Nullable
    StepCounter steps;

    @Nullable
    Path profileInput;

    @Nullable
    Path profileOutput;

    public Options() {}

    public Options level(Level chosen) {
        level = chosen;
        warnings.setOptimizing(chosen != Level.O0);
        return this;
    }

    /// Whether a level above `-O0` is chosen.
    public boolean optimizes() {
        return level != Level.O0 && passes == null;
    }

    /// Runs these passes in place of a level's. SSA is built before the first that needs it.
    public Options passes(List<String> names) {
        passes = List.copyOf(names);
        return this;
    }

    /// Whether a level that has the pass called `name` runs it, as it does unless told otherwise.
    public Options allowPass(String name, boolean allowed) {
        if (!Passes.has(name)) throw Passes.unknown(name, List.of());
        if (allowed) omittedPasses.remove(name);
        else omittedPasses.add(name);
        return this;
    }

    /// Adds a file of rewrite rules. Later files may use the definitions of earlier ones.
    public Options rules(SourceFile file) {
        ruleFiles.add(file);
        return this;
    }

    /// Lets `plugin` change the pipeline. [PluginJar] finds those in a jar.
    public Options plugin(Plugin plugin) {
        plugins.add(plugin);
        return this;
    }

    /// C's macros, include paths and dialect.
    public PreprocessorOptions preprocessor() {
        return preprocessor;
    }

    /// Which warnings are shown, and which are errors.
    public WarningPolicy warnings() {
        return warnings;
    }

    /// Shows no warning (`-w`).
    public Options withoutWarnings() {
        warnings.silence();
        return this;
    }

    /// The visibility of definitions that do not state one (`-fvisibility`).
    public Options visibility(Symbol.Visibility chosen) {
        visibility = chosen;
        return this;
    }

    /// Whether signed overflow wraps (`-fwrapv`).
    public Options wrapping(boolean on) {
        wrapping = on;
        return this;
    }

    /// The processor that the code may rely on (`-march`); by default, any x86-64.
    public Options processor(Processor chosen) {
        processor = chosen;
        return this;
    }

    /// Whether accesses of different types are taken not to overlap (`-fstrict-aliasing`).
    public Options strictAliasing(boolean on) {
        strictAliasing = on;
        return this;
    }

    /// Whether `memcpy`, `sqrt` and the like are taken to do what the C standard says (`-fbuiltin`).
    public Options libraryBuiltins(boolean on) {
        libraryBuiltins = on;
        return this;
    }

    /// Whether a function that is not `always_inline` may be inlined (`-finline`).
    public Options inlining(boolean on) {
        inlining = on;
        return this;
    }

    /// Whether the code may go in a shared library (`-fPIC`).
    public Options sharedLibrary(boolean on) {
        sharedLibrary = on;
        return this;
    }

    /// Whether to describe the program to a debugger (`-g`).
    public Options debugging(boolean on) {
        debugging = on;
        return this;
    }

    public boolean isDebugging() {
        return debugging;
    }

    /// How file names are rewritten for the debugger (`-fdebug-prefix-map`).
    public PrefixMap debugPrefixes() {
        return debugPrefixes;
    }

    public Options code(CodeOption option, boolean on) {
        if (on) codeOptions.add(option);
        else codeOptions.remove(option);
        return this;
    }

    /// Gives a module what these options say about its code, once `sources` holds all its files.
    void applyTo(Module module, Sources sources) {
        if (sharedLibrary) module.setSharedLibrary(true);
        module.enable(codeOptions);
        if (!inlining) forbidInlining(module);
        if (debugging && DebugInfo.of(module) == null) {
            Path directory = preprocessor.workingDirectory().toAbsolutePath();
            module.attach(
                    DebugInfo.class,
                    new DebugInfo(module.name(), directory, sources, debugPrefixes, "Whet " + Whet.VERSION));
        }
    }

    private static void forbidInlining(Module module) {
        for (Symbol symbol : module.symbols()) {
            if (symbol instanceof Function function && !function.has(Function.Attribute.ALWAYS_INLINE)) {
                function.add(Function.Attribute.NO_INLINE);
            }
        }
    }

    /// Whether the program counts its evaluations, and prints the total last.
    public Options instrument(boolean on) {
        instrument = on;
        return this;
    }

    /// The values that the registers of a fragment of three-address code start with. Passes do not see them.
    public Options inputs(Map<String, Integer> values) {
        inputs = new TreeMap<>(values);
        return this;
    }

    /// The registers that matter at the exits of such a fragment; by default, all that it assigns.
    public Options live(List<String> registers) {
        live = List.copyOf(registers);
        return this;
    }

    /// Whether passes say what they did and declined to do.
    public Options remarks(boolean on) {
        remarks = on;
        return this;
    }

    /// Whether to print the time that each stage took.
    public Options statistics(boolean on) {
        statistics = on;
        return this;
    }

    /// Makes the program add the counts of each of its runs to this file (`-fprofile-generate`); null if it should not.
    public Options generateProfile(@Nullable Path file) {
        profileOutput = file == null ? null : file.toAbsolutePath();
        return this;
    }

    /// Optimizes for the counts in this file (`-fprofile-use`); null for none.
    public Options useProfile(@Nullable Path file) {
        profileInput = file;
        return this;
    }

    /// Leaves out the optional steps that are past the counter's limit (`--opt-limit`).
    public Options steps(StepCounter counter) {
        steps = counter;
        return this;
    }

    public @Nullable StepCounter steps() {
        return steps;
    }

    /// Whether to check the IR after each pass, and each register allocation. It is on by default when Java's
    /// assertions are.
    public Options verify(boolean on) {
        verify = on;
        return this;
    }

    /// How many functions are compiled at once. The output does not depend on it.
    public Options threads(int count) {
        if (count < 1) throw new UsageException("the number of threads must be at least 1");
        threads = count;
        return this;
    }
}
