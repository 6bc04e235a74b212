package dev.whet.cli;

import dev.whet.pipeline.UsageException;
import dev.whet.pipeline.Whet;
import dev.whet.prove.Prover;
import dev.whet.prove.Solver;
import dev.whet.prove.Verdict;
import dev.whet.rules.Rule;
import dev.whet.rules.RuleParser;
import dev.whet.rules.Vocabulary;
import dev.whet.source.Diagnostics;
import dev.whet.source.Sources;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/// `whet prove`.
@Command(
        name = "prove",
        description = "Prove rewrite rules with Z3, or show a counter-example.",
        footer = {"", "Example:", "  whet prove examples/extending/double.rules"})
final class ProveCommand implements Callable<Integer> {
    private final Streams streams;

    @Parameters(
            arity = "1..*",
            paramLabel = "FILE",
            description = "Rule files; each may use the definitions of those before it.")
    private List<Path> files = List.of();

    @Option(names = "--effort", paramLabel = "N", description = "Let Z3 work N times harder before it gives up.")
    private int effort = 1;

    @Option(names = "--z3", paramLabel = "PROGRAM", description = "Run this instead of the z3 on the search path.")
    private String z3 = "z3";

    ProveCommand(Streams streams) {
        this.streams = streams;
    }

    @Override
    public Integer call() throws IOException {
        if (effort < 1 || effort > Prover.MOST_EFFORT) {
            throw new UsageException("--effort takes a number from 1 to " + Prover.MOST_EFFORT);
        }
        var diagnostics = new Diagnostics(new Sources(), streams.err()::print);
        var parser = new RuleParser(Whet.vocabularies(), diagnostics);
        for (Path file : files) parser.parse(Inputs.read(file, streams));

        var prover = new Prover(Solver.installed(z3), effort);
        int rules = 0;
        int proved = 0;
        for (Vocabulary vocabulary : Whet.vocabularies()) {
            for (List<Rule> cases : Prover.byName(parser.rulesFor(vocabulary))) {
                Verdict verdict = prover.prove(vocabulary, cases, Set.of());
                rules++;
                if (verdict instanceof Verdict.Proved) proved++;
                report(cases.getFirst(), verdict, diagnostics.sources());
            }
        }
        streams.print("proved " + proved + " of " + rules + (rules == 1 ? " rule\n" : " rules\n"));
        return proved == rules ? ExitStatus.DONE : ExitStatus.BAD_INPUT;
    }

    private void report(Rule rule, Verdict verdict, Sources sources) throws IOException {
        String outcome = switch (verdict) {
            case Verdict.Proved() -> "proved";
            case Verdict.Wrong(List<String> facts) -> "wrong, as here:\n    " + String.join("\n    ", facts);
            case Verdict.Undecided undecided -> undecided.describe() + "; a higher --effort may help";
            case Verdict.NeverApplies() -> "never applies: no values satisfy its types and guards";
            case Verdict.Untranslatable(String reason) -> "not proved: " + reason;
        };
        streams.print(sources.locate(rule.position()) + ": " + rule.name() + ": " + outcome + "\n");
    }
}
