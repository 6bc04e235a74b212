package dev.whet.lang.diesel;

import dev.whet.lang.diesel.tree.DieselNode;
import dev.whet.lang.diesel.tree.DieselNode.RoutineBlock;
import dev.whet.lang.diesel.tree.Entity;
import dev.whet.lang.diesel.tree.Entity.Datum;
import dev.whet.lang.diesel.tree.Entity.NamedConstant;
import dev.whet.lang.diesel.tree.Entity.Subprogram;
import dev.whet.lang.diesel.tree.TracePrinter;
import dev.whet.source.Sources;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// A table of every name that a program declares, scope by scope.
final class SymbolListing {
    private final Sources sources;
    private final StringBuilder text = new StringBuilder("\nSymbol table:\n");

    private SymbolListing(Sources sources) {
        this.sources = sources;
    }

    static String of(RoutineBlock program, Sources sources) {
        var listing = new SymbolListing(sources);
        listing.row("Name", "Level", "Scope", "Kind", "Type", "Declared at");
        listing.entity(program.routine(), 0, null);
        listing.scope(program, 1);
        return listing.text.toString();
    }

    private void scope(RoutineBlock block, int level) {
        for (Entity local : block.routine().locals()) {
            if (!(local instanceof Entity.Unknown)) entity(local, level, block.routine());
        }
        for (DieselNode inner : block.innerBlocks()) {
            scope((RoutineBlock) inner, level + 1);
        }
    }

    private void entity(Entity entity, int level, @Nullable Subprogram scope) {
        String kind = switch (entity) {
            case NamedConstant constant -> "constant = " + TracePrinter.text(constant.value());
            case Datum datum when datum.isArray() -> "array[" + datum.length() + "]";
            case Datum datum -> datum.owner().parameters().contains(datum) ? "parameter" : "variable";
            case Subprogram routine -> routine.origin().name().toLowerCase(Locale.ROOT);
            default -> entity.description();
        };
        String place = sources.locate(entity.position()).toString();
        row(
                entity.name(),
                Integer.toString(level),
                scope == null ? "-" : scope.name(),
                kind,
                entity.type().spelling(),
                place);
    }

    private void row(String name, String level, String scope, String kind, String type, String place) {
        text.append(
                String.format(Locale.ROOT, "%-16s %5s  %-16s %-20s %-8s %s\n", name, level, scope, kind, type, place));
    }
}
