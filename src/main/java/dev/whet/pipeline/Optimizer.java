package dev.whet.pipeline;

import static dev.whet.pipeline.Stage.Form.ANY;

import java.util.List;

/// The optimizer's passes, and their order at each level.
final class Optimizer {
    /// Every pass, under the name that `--passes` and the levels below know it by.
    static final List<Stage> PASSES =
            List.of(Stage.function("ssa", "give each register a single definition", ANY, (f, _) -> f.setSsa(true)));

    /// Stands for the target's calling convention, which goes after every pass that looks across functions. It is left
    /// out when no machine code is wanted.
    static final String CONVENTION = "convention";

    private Optimizer() {}

    static List<String> order(Level level) {
        return switch (level) {
            case O0 -> List.of("ssa", CONVENTION);
            case O1 -> List.of("ssa", CONVENTION);
            case O2 -> List.of("ssa", CONVENTION);
        };
    }
}
