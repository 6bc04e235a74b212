package dev.whet.pipeline;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.Function;
import dev.whet.ir.Global;
import dev.whet.ir.Module;
import dev.whet.ir.Symbol;
import dev.whet.opt.ModulePass;
import dev.whet.opt.Remarks;
import dev.whet.opt.ipo.ModuleLinker;
import dev.whet.opt.profile.ApplyProfile;
import dev.whet.opt.profile.InsertCounters;
import dev.whet.opt.profile.Profile;
import dev.whet.source.CompileException;
import dev.whet.source.Diagnostics;
import dev.whet.source.SourceFile;
import dev.whet.source.Sources;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The two halves of profile-guided optimization, which work on a unit as its front end leaves it.
final class Profiling {
    private static final String STAGE = "profile";
    private static final String WRITER = "profile-writer.c";
    private static final String RECORD = "__whet_profile_record";
    private static final String PATH = "__whet_profile_path";

    private Profiling() {}

    /// Counts or weighs the branches of a unit, if the options ask for either.
    static void apply(Module module, Options options, Diagnostics diagnostics, StageRunner runner) {
        Path input = options.profileInput;
        Path output = options.profileOutput;
        if (output != null) {
            run(module, runner, (_, _) -> instrument(module, output, diagnostics, runner));
        } else if (input != null) {
            run(module, runner, (_, context) -> weigh(module, input, diagnostics, context.remarks()));
        }
    }

    private static void run(Module module, StageRunner runner, ModulePass pass) {
        runner.run(module, List.of(Stage.module(STAGE, "count or weigh branches", Stage.Form.ANY, pass)));
    }

    private static void instrument(Module module, Path output, Diagnostics diagnostics, StageRunner runner) {
        Global record = InsertCounters.into(module, RECORD);
        Symbol path = module.addText(PATH, output.toString()).symbol();
        // The two are exported for just as long as it takes the writer's declarations to find them.
        path.setLinkage(Symbol.Linkage.EXPORTED);
        // The user's warning flags are not about the writer.
        var unheard = new Diagnostics(diagnostics.sources(), _ -> {});
        var writer = new CFrontEnd(writerSource(), false, new Options(), unheard);
        writer.parse();
        if (!new ModuleLinker(module).absorb(List.of(writer.translate(runner)))) {
            throw new CompileException(Sources.NONE, "-fprofile-generate needs 'syscall' to be the C library's");
        }
        record.setLinkage(Symbol.Linkage.INTERNAL);
        path.setLinkage(Symbol.Linkage.INTERNAL);
    }

    private static SourceFile writerSource() {
        try (InputStream text = requireNonNull(Profiling.class.getResourceAsStream(WRITER))) {
            return new SourceFile(WRITER, text.readAllBytes());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static void weigh(Module module, Path input, Diagnostics diagnostics, Remarks remarks) {
        Profile profile = read(input, diagnostics);
        if (profile == null) return;
        ApplyProfile.Fit fit = ApplyProfile.to(module, profile, remarks);
        for (Function function : fit.stale()) {
            diagnostics
                    .warning(function.position(), "the profile of '%s' is stale, and is ignored", function.name())
                    .help("build with -fprofile-generate and run the program again")
                    .report();
        }
        if (fit.measured() == 0
                && fit.stale().isEmpty()
                && !module.definedFunctions().isEmpty()) {
            diagnostics
                    .warning(Sources.NONE, "the profile '%s' has no counts for '%s'", input, module.name())
                    .report();
        }
    }

    private static @Nullable Profile read(Path input, Diagnostics diagnostics) {
        String reason;
        try {
            return Profile.parse(Files.readAllBytes(input));
        } catch (Profile.UnreadableException unreadable) {
            reason = requireNonNull(unreadable.getMessage());
        } catch (IOException _) {
            reason = Files.exists(input) ? "it cannot be read" : "there is no such file";
        }
        diagnostics
                .warning(Sources.NONE, "the profile '%s' is ignored, because %s", input, reason)
                .report();
        return null;
    }
}
