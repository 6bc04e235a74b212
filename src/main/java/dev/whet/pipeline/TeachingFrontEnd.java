package dev.whet.pipeline;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.Function;
import dev.whet.ir.Module;
import dev.whet.lang.TeachingProgram;
import dev.whet.lang.c.mini.MiniC;
import dev.whet.lang.mil.MilProgram;
import dev.whet.lang.mil.MilReader;
import dev.whet.lang.tac.TacProgram;
import dev.whet.lang.tac.TacReader;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import dev.whet.opt.count.Instrument;
import dev.whet.source.CompileException;
import dev.whet.source.Diagnostics;
import dev.whet.source.SourceFile;
import dev.whet.source.Sources;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// MIL, three-address code or Mini C. Their passes count evaluations, and their IR can be written back as text.
final class TeachingFrontEnd implements FrontEnd {
    private final SourceFile file;
    private final Language language;
    private final Options options;
    private final Diagnostics diagnostics;
    private @Nullable TeachingProgram program;

    TeachingFrontEnd(SourceFile file, Language language, Options options, Diagnostics diagnostics) {
        this.file = file;
        this.language = language;
        this.options = options;
        this.diagnostics = diagnostics;
    }

    @Override
    public String show(String stage) {
        throw new IllegalArgumentException("a teaching language has no stage before the IR");
    }

    @Override
    public Module translate(StageRunner runner) {
        program = runner.step(Compilation.IR.name(), this::read);
        return program.module();
    }

    /// The program that [#translate] read.
    TeachingProgram program() {
        return requireNonNull(program);
    }

    private TeachingProgram read() {
        return switch (language) {
            case TAC -> readTac();
            case MINI_C -> MilProgram.of(MiniC.read(file, diagnostics));
            default -> MilReader.read(file, diagnostics);
        };
    }

    private TeachingProgram readTac() {
        TacProgram read = TacReader.read(file, diagnostics, options.inputs, options.live);
        List<String> named = new ArrayList<>(options.inputs.keySet());
        named.addAll(Objects.requireNonNullElse(options.live, List.of()));
        for (String register : named) {
            if (!read.isFragment())
                throw new UsageException("--set and --live are for fragments, but this program has a 'main'");
            if (!read.registers().contains(register))
                throw UsageException.unknown("register", register, read.registers());
        }
        return read;
    }

    /// The same pass, asking the language's cost model instead of the target's.
    Stage counting(Stage stage) {
        if (!(stage.work() instanceof Stage.OnEachFunction work)) return stage;
        Pass pass = work.pass();
        return Stage.function(
                stage.name(),
                stage.summary(),
                stage.input(),
                (function, context) ->
                        pass.run(function, new PassContext(program().costs(), context.remarks())));
    }

    @Override
    public void instrument(Module module, boolean forWriting) {
        Function only = program().onlyFunction();
        if (!forWriting) {
            Instrument.untilMainReturns(module, program().costs());
        } else if (only != null) {
            Instrument.inRegister(only, program().costs());
        } else {
            throw new CompileException(
                    Sources.NONE,
                    "'" + file.name() + "' cannot be written with a counter: it has several functions or calls, and"
                            + " its language has no globals; 'whet run --instrument' and 'whet compare' can count it");
        }
    }

    @Override
    public List<Stage> lowering() {
        return List.of(Schedule.lowering(diagnostics.sources(), true));
    }
}
