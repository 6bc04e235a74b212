package dev.whet.report;

import dev.whet.ir.Block;
import dev.whet.ir.Function;
import dev.whet.ir.text.Names;
import dev.whet.pipeline.Language;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// What `whet analyze` finds about a function, in the names of a listing of it. The function is not changed.
public final class BlockFacts {
    private BlockFacts() {}

    /// For each reachable block, the sets of each analysis, under names such as `live in`.
    public static Map<Block, Map<String, List<String>>> of(
            Function function, Names names, Language language, List<Analysis> analyses) {
        var facts = new Facts(function, new Notation(function, names), Facts.costsOf(language), false);
        Map<Block, Map<String, List<String>>> found = new HashMap<>();
        for (Analysis analysis : analyses) {
            facts.find(analysis).result().rows().forEach((block, sets) -> {
                Map<String, List<String>> row = found.computeIfAbsent(block, _ -> new LinkedHashMap<>());
                sets.forEach((column, members) -> row.put(analysis.id() + " " + column, members));
            });
        }
        return found;
    }
}
