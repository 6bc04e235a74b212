package dev.whet.pipeline;

import dev.whet.codegen.Target;
import dev.whet.ir.Module;
import dev.whet.lang.c.rewrite.CVocabulary;
import dev.whet.lang.diesel.ConstantFolding;
import dev.whet.lang.diesel.CourseListing;
import dev.whet.lang.diesel.DieselVocabulary;
import dev.whet.opt.local.AlgebraRuleSet;
import dev.whet.rules.Vocabulary;
import dev.whet.source.Diagnostics;
import dev.whet.source.SourceFile;
import dev.whet.source.Sources;
import dev.whet.target.x64.X64Target;
import dev.whet.target.x64.peephole.PeepholeRuleSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/// The compiler, as a library.
///
///     Whet whet = new Whet(new Options().level(Level.O2), System.err::print);
///     byte[] object = whet.open(SourceFile.read(path), Language.C).object();
///
/// One instance may run any number of compilations, from any number of threads.
public final class Whet {
    public static final String VERSION = "0.1.0";

    private final Options options;
    private final Consumer<String> messages;
    private final Target target;

    /// @param messages receives diagnostics, remarks and statistics, as whole lines
    public Whet(Options options, Consumer<String> messages) {
        this.options = options;
        this.messages = messages;
        this.target = new X64Target(options.processor);
    }

    /// Prepares to compile a file. Nothing is read until a result is asked for.
    public Compilation open(SourceFile file, Language language) {
        return new Compilation(file, language, options, target, messages);
    }

    /// Prepares to compile IR that the caller has built. The passes change it in place, so it can be compiled once.
    public Compilation open(Module module) {
        return new Compilation(module, options, target, messages);
    }

    /// Prints what the DIESEL course's compiler would, with errors in its form, and returns the number of errors.
    public int listDiesel(
            SourceFile file, Set<CourseListing.Setting> settings, ConstantFolding folding, Consumer<String> out) {
        var listing = new CourseListing(settings, folding, new Diagnostics(new Sources(), messages), out);
        return Workers.call("the DIESEL listing", () -> listing.print(DieselFrontEnd.input(file, options)));
    }

    /// The stages that a file goes through under these options, in order.
    public List<StageInfo> stages(Language language) {
        return open(SourceFile.of("", ""), language).stages();
    }

    /// What a rule file can be about. It starts in the first, and a `for` line chooses another.
    public static List<Vocabulary> vocabularies() {
        return List.of(new AlgebraRuleSet(), new CVocabulary(), new DieselVocabulary(), new PeepholeRuleSet());
    }

    /// The passes that [Options#passes] can name.
    public static List<StageInfo> passes() {
        return Passes.ALL.stream().map(Stage::info).toList();
    }
}
