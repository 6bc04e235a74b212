package dev.whet.pipeline;

import static java.util.Objects.requireNonNull;

import dev.whet.codegen.Target;
import dev.whet.interp.Interpreter;
import dev.whet.interp.ProgramStop;
import dev.whet.interp.count.CountingMachine;
import dev.whet.interp.count.Outcome;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Module;
import dev.whet.ir.Symbol;
import dev.whet.ir.text.IrPrinter;
import dev.whet.lang.Listing;
import dev.whet.source.CompileException;
import dev.whet.source.Diagnostic;
import dev.whet.source.Diagnostics;
import dev.whet.source.Location;
import dev.whet.source.SourceFile;
import dev.whet.source.Sources;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// One file's way through the pipeline. Ask it for one result.
///
/// Each method prints diagnostics as they arise, and then throws [CompileException] if the input is wrong,
/// [UsageException] if the options are, and [InternalFault] if Whet is.
public final class Compilation {
    static final StageInfo IR = new StageInfo("ir", "translate to Whet IR");
    static final StageInfo ASSEMBLY = new StageInfo("assembly", "encode the instructions, or print them");

    private final Language language;
    private final Options options;
    private final Target target;
    private final Consumer<String> messages;
    private final Diagnostics diagnostics;
    private final FrontEnd frontEnd;
    private final Statistics statistics;
    private final StageRunner runner;
    private final Stages changes;
    private boolean started;

    /// The rest of the program, if this is the first of its units.
    private @Nullable WholeProgram program;

    Compilation(SourceFile file, Language language, Options options, Target target, Consumer<String> messages) {
        this(reader(file, language, options), language, options, target, messages, new Sources(), new Statistics());
    }

    Compilation(Module module, Options options, Target target, Consumer<String> messages) {
        this(
                diagnostics -> new ModuleFrontEnd(module, diagnostics),
                Language.WHET_IR,
                options,
                target,
                messages,
                new Sources(),
                new Statistics());
    }

    private interface Reader {
        FrontEnd open(Diagnostics diagnostics);
    }

    private static Reader reader(SourceFile file, Language language, Options options) {
        return diagnostics -> language.open(file, options, diagnostics);
    }

    private Compilation(
            Reader reader,
            Language language,
            Options options,
            Target target,
            Consumer<String> messages,
            Sources sources,
            Statistics statistics) {
        this.statistics = statistics;
        this.language = language;
        this.options = options;
        this.target = target;
        this.messages = messages;
        this.diagnostics = new Diagnostics(sources, messages);
        this.frontEnd = reader.open(diagnostics);
        this.changes = new Stages(language, options.passes == null ? options.level : Level.O0, frontEnd);
        this.runner = new StageRunner(options, changes, target.costs(), sources, statistics, messages);
        diagnostics.setWarnings(options.warnings);
        if (!options.ruleFiles.isEmpty() || !options.plugins.isEmpty()) {
            Extensions.apply(options, frontEnd, target, changes, diagnostics);
        }
    }

    private List<StageInfo> stages(List<Stage> schedule) {
        List<StageInfo> stages = new ArrayList<>(language.stages());
        for (Stage stage : Schedule.onTree(options, frontEnd, changes, null)) {
            stages.add(stage.info());
        }
        stages.add(IR);
        for (Stage stage : schedule) {
            stages.add(stage.info());
        }
        stages.add(ASSEMBLY);
        return stages;
    }

    /// A relocatable ELF object.
    public byte[] object() {
        return object(toMachineCode());
    }

    private List<Stage> toMachineCode() {
        return Schedule.toMachineCode(options, frontEnd, changes, target);
    }

    private byte[] object(List<Stage> schedule) {
        return produce(() -> {
            var emission = new Emission(target, Emission.Goal.OBJECT);
            Module module = run(emission.after(schedule));
            return runner.step("object", () -> emission.object(module, messages));
        });
    }

    /// Hands the machine code to `loader`, with no object file.
    public <T> T load(Loader<T> loader) {
        Emission.Goal goal = loader.assemblyListener() == null ? Emission.Goal.BYTES : Emission.Goal.BYTES_AND_TEXT;
        var emission = new Emission(target, goal);
        Module module = produce(() -> {
            Module unit = unit();
            loader.prepare(unit);
            runner.run(unit, emission.after(toMachineCode()));
            return unit;
        });
        try {
            return emission.load(module, loader);
        } catch (CompileException failure) {
            throw reported(failure);
        }
    }

    /// Compiles this file and `others`, all C, as a program that is linked with the shared C library and nothing else.
    /// Passes then see across files, and see every use of most functions and variables.
    ///
    /// @throws CompileException also if the files must be compiled separately, as when a name is defined twice
    public ProgramObject wholeProgram(List<SourceFile> others) {
        List<Compilation> units = new ArrayList<>();
        for (SourceFile file : others) {
            units.add(new Compilation(
                    reader(file, language, options),
                    language,
                    options,
                    target,
                    messages,
                    diagnostics.sources(),
                    statistics));
        }
        var whole = new WholeProgram(units);
        program = whole;
        byte[] object = object();
        return new ProgramObject(object, whole.imports());
    }

    /// Text for the GNU assembler.
    public String assembly() {
        return produce(this::generateAssembly);
    }

    /// Only reports what is wrong with the file.
    public void check() {
        produce(() -> run(List.of()));
    }

    /// The optimized IR, before anything that is particular to a target.
    public Module optimized() {
        return produce(() -> run(Schedule.toIr(options, frontEnd, changes, false)));
    }

    /// The optimized program of a [teaching language][Language#isTeaching], as text in that language. Mini C gives MIL.
    ///
    /// @param blocks whether each basic block gets a heading
    /// @param colour whether instrumentation is blue and changed code red, with a terminal's escape sequences
    public String source(boolean blocks, boolean colour) {
        TeachingFrontEnd teaching = teaching();
        return produce(() -> {
            Module module = run(List.of());
            Listing original = colour ? teaching.program().list() : null;
            runner.run(module, Schedule.toIr(options, frontEnd, changes, true));
            return runner.step("text", () -> teaching.program().list().render(blocks, original));
        });
    }

    /// Runs the optimized program of a teaching language in the counting interpreter.
    public CountedRun count(InputStream in, OutputStream out, long maxSteps) {
        TeachingFrontEnd teaching = teaching();
        return produce(() -> {
            Module module = run(Schedule.toIr(options, frontEnd, changes, false));
            var machine = new CountingMachine(teaching.program().costs(), in, out, maxSteps);
            Outcome outcome = runner.step("interpreter", () -> machine.run(module));
            String place = diagnostics.sources().contains(outcome.position())
                    ? diagnostics.sources().locate(outcome.position()).toString()
                    : module.name();
            return new CountedRun(
                    outcome.evaluations(),
                    outcome.steps(),
                    outcome.ending() != Outcome.Ending.OUT_OF_STEPS,
                    outcome.error(),
                    place);
        });
    }

    private TeachingFrontEnd teaching() {
        if (frontEnd instanceof TeachingFrontEnd teaching) return teaching;
        throw new UsageException("this needs MIL, three-address code or Mini C (--lang=minic)");
    }

    /// The stages that this compilation goes through on its way to machine code.
    List<StageInfo> stages() {
        return stages(toMachineCode());
    }

    /// Runs the optimized program in the interpreter, on this process's streams, and returns its exit status.
    ///
    /// @param arguments the program's name, then its arguments
    public int interpret(List<String> arguments) {
        return produce(() -> {
            List<Stage> stages = new ArrayList<>(Schedule.toIr(options, frontEnd, changes, false));
            stages.addAll(frontEnd.lowering());
            frontEnd.prepareToInterpret();
            Module module = run(stages);
            return runner.step("interpreter", () -> runMain(module, arguments));
        });
    }

    /// A fault is shown like an error, but the status is the one that its signal would give.
    private int runMain(Module module, List<String> arguments) {
        try {
            return new Interpreter(module).runMain(arguments);
        } catch (ProgramStop fault) {
            new Diagnostics(diagnostics.sources(), messages)
                    .error(fault.position(), requireNonNull(fault.getMessage()))
                    .report();
            return fault.status();
        }
    }

    /// The preprocessed text of a C file.
    ///
    /// @param asAssembly whether the file holds assembly among its directives, rather than C
    public byte[] preprocessed(boolean asAssembly) {
        if (!(frontEnd instanceof CFrontEnd c)) throw new UsageException("only C can be preprocessed");
        return produce(() -> runner.step(CFrontEnd.TOKENS, () -> c.preprocess(asAssembly)));
    }

    /// Stops after one of [Whet#stages], and gives the text of what it made.
    public String dump(String stage) {
        List<Stage> schedule = toMachineCode();
        List<String> names = stages(schedule).stream().map(StageInfo::name).toList();
        if (!names.contains(stage)) throw UsageException.unknown("stage", stage, names);
        int stagesAfterIr = names.indexOf(stage) - names.indexOf(IR.name());
        return produce(() -> {
            if (stagesAfterIr < 0) {
                if (!stage.equals(CFrontEnd.TOKENS)) readTree(stage);
                return runner.step(stage, () -> frontEnd.show(stage));
            }
            if (stagesAfterIr > schedule.size()) return generateAssembly();
            return IrPrinter.print(run(schedule.subList(0, stagesAfterIr)));
        });
    }

    /// The module as it is after one of the stages that work on IR or on machine instructions.
    public Module after(String stage) {
        List<Stage> schedule = toMachineCode();
        List<String> names = schedule.stream().map(Stage::name).toList();
        if (!names.contains(stage)) throw UsageException.unknown("stage", stage, names);
        return produce(() -> run(schedule.subList(0, names.indexOf(stage) + 1)));
    }

    /// Goes all the way to assembly, and shows `observer` what each stage leaves.
    ///
    /// @return what the positions that it was given stand for
    public Sources trace(Observer observer) {
        runner.reportTo(observer);
        return produce(() -> {
            Module module = run(toMachineCode());
            for (Function function : module.definedFunctions()) {
                if (!observer.follows(function) || function.linkage() == Symbol.Linkage.INLINE_ONLY) continue;
                observer.assembled(
                        ASSEMBLY.name(),
                        function,
                        runner.step(
                                ASSEMBLY.name(),
                                () -> Observer.Line.of(
                                        origins -> target.assembly(function, origins)
                                                .text(),
                                        Instruction::position)));
            }
            return diagnostics.sources();
        });
    }

    /// Runs the program as `stage` leaves it, and counts how often each block is entered. There are no counts for the
    /// back end's stages, nor for those that need native code where `workload` cannot run it.
    public Optional<BlockCounts> countBlocksAfter(String stage, Workload workload) {
        var census = new Census(toMachineCode(), stage, changes, workload);
        if (frontEnd instanceof TeachingFrontEnd teaching && census.precedesLowering()) {
            return Optional.of(produce(() ->
                    census.interpret(run(census.stages()), teaching.program().costs(), runner)));
        }
        if (census.isInBackEnd() || !workload.runsNativeCode()) return Optional.empty();
        return Optional.of(census.run(object(census.stagesWithCounters()), !language.isTeaching()));
    }

    /// The names that a C file declares, with their types.
    public String symbolTables() {
        if (!(frontEnd instanceof CFrontEnd c)) throw new UsageException("only C's symbol tables can be listed");
        return produce(() -> runner.step(CFrontEnd.TREE, c::symbolTables));
    }

    /// An error in the input, for a caller that shows errors in a form of its own.
    public record Mistake(@Nullable Location place, String message) {}

    /// The errors that have been reported.
    public List<Mistake> errors() {
        Sources sources = diagnostics.sources();
        return diagnostics.reported().stream()
                .filter(diagnostic -> diagnostic.severity() == Diagnostic.Severity.ERROR)
                .map(error -> new Mistake(
                        sources.contains(error.position()) ? sources.locate(error.position()) : null, error.message()))
                .toList();
    }

    /// The headers that making the result took.
    public List<String> includedFiles(boolean systemHeaders) {
        List<String> files = new ArrayList<>(frontEnd.includedFiles(systemHeaders));
        if (program != null) {
            for (Compilation unit : program.laterUnits()) files.addAll(unit.includedFiles(systemHeaders));
        }
        return files;
    }

    private String generateAssembly() {
        var emission = new Emission(target, Emission.Goal.TEXT);
        return emission.assembly(run(emission.after(toMachineCode())));
    }

    /// Parses, if the language has a tree, and runs the tree stages: all of them, or those up to `last`.
    private void readTree(@Nullable String last) {
        if (!(frontEnd instanceof TreeFrontEnd<?> trees)) return;
        runner.parse(trees);
        if (CFrontEnd.TREE.equals(last)) return;
        for (Stage stage : Schedule.onTree(options, frontEnd, changes, last)) {
            runner.runOnTree(trees, stage);
            if (stage.name().equals(last)) return;
        }
    }

    private Module run(List<Stage> stages) {
        Module module = unit();
        if (program != null) {
            module = program.merge(module);
            options.applyTo(module, diagnostics.sources());
        }
        runner.run(module, stages);
        return module;
    }

    /// This file alone, before any pass.
    Module unit() {
        readTree(null);
        Module module = runner.translate(this::translate);
        if (options.profileInput != null || options.profileOutput != null) {
            if (language.isTeaching()) throw new UsageException("profiles are for C, DIESEL and Whet IR");
            Profiling.apply(module, options, diagnostics, runner);
            diagnostics.stopIfErrors();
        }
        return module;
    }

    private Module translate() {
        Module module = frontEnd.translate(runner);
        diagnostics.stopIfErrors();
        options.applyTo(module, diagnostics.sources());
        return module;
    }

    private <T> T produce(Supplier<T> result) {
        if (started) throw new IllegalStateException("a compilation gives only one result");
        started = true;
        try {
            T made = Workers.call("the pipeline", frontEnd.needsDeepStack(), result);
            diagnostics.stopIfErrors();
            if (options.statistics) messages.accept(statistics.table());
            return made;
        } catch (CompileException failure) {
            throw reported(failure);
        }
    }

    private CompileException reported(CompileException failure) {
        diagnostics.report(failure);
        return CompileException.alreadyReported();
    }
}
