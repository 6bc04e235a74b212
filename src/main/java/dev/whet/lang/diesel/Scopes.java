package dev.whet.lang.diesel;

import static java.util.Objects.requireNonNull;

import dev.whet.lang.diesel.tree.DieselType;
import dev.whet.lang.diesel.tree.Entity;
import dev.whet.lang.diesel.tree.Entity.Datum;
import dev.whet.lang.diesel.tree.Entity.Subprogram;
import dev.whet.lang.diesel.tree.Entity.Subprogram.Origin;
import dev.whet.source.Diagnostic;
import dev.whet.source.Sources;
import dev.whet.source.Suggestions;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// The names that are visible at the point that the parser has reached. A look-up takes the same time at any depth.
final class Scopes {
    private record Binding(
            Entity entity, int level, @Nullable Binding hidden) {}

    private final Mistakes mistakes;
    private final Map<String, Binding> bindings = new LinkedHashMap<>();
    private final Deque<Subprogram> open = new ArrayDeque<>();

    Scopes(Mistakes mistakes) {
        this.mistakes = mistakes;
        declare(new Entity.TypeName(DieselType.INTEGER));
        declare(new Entity.TypeName(DieselType.REAL));
        declare(new Subprogram("read", Origin.READ, DieselType.INTEGER, Sources.NONE));
        predeclare(new Subprogram("write", Origin.WRITE, DieselType.VOID, Sources.NONE), DieselType.INTEGER);
        predeclare(new Subprogram("trunc", Origin.TRUNC, DieselType.INTEGER, Sources.NONE), DieselType.REAL);
    }

    private void predeclare(Subprogram routine, DieselType parameter) {
        routine.parameters().add(new Datum("value", parameter, Datum.SCALAR, routine, Sources.NONE));
        declare(routine);
    }

    void enter(Subprogram routine) {
        open.push(routine);
    }

    void leave() {
        for (Entity local : open.pop().locals()) {
            bindings.computeIfPresent(local.name(), (_, binding) -> binding.hidden);
        }
    }

    Subprogram routine() {
        return open.getFirst();
    }

    void declare(Entity entity) {
        Binding earlier = bindings.get(entity.name());
        if (earlier != null && earlier.level == open.size() && !(earlier.entity instanceof Entity.Unknown)) {
            Diagnostic error = mistakes.inMeaning(entity.position(), "Redeclaration: " + entity.spelling());
            pointAt(earlier.entity, error).report();
            return;
        }
        bindings.put(entity.name(), new Binding(entity, open.size(), earlier));
        if (!open.isEmpty()) routine().locals().add(entity);
    }

    /// What a name stands for, if it is of the wanted kind. Otherwise that is reported, and the result is unknown.
    Entity find(Token name, String wantedKind, Predicate<Entity> isWanted) {
        Binding binding = bindings.get(name.text().toUpperCase(Locale.ROOT));
        if (binding != null && (binding.entity instanceof Entity.Unknown || isWanted.test(binding.entity))) {
            return binding.entity;
        }
        var unknown = new Entity.Unknown(name.text(), name.position());
        if (binding == null) {
            reportUndeclared(name);
            declare(unknown);
        } else {
            String message = "not declared as " + wantedKind + ": " + name.text();
            Diagnostic error = mistakes.inMeaning(name.position(), message);
            pointAt(binding.entity, error.help("'%s' is %s", name.text(), binding.entity.description()))
                    .report();
        }
        return unknown;
    }

    private void reportUndeclared(Token name) {
        Diagnostic error = mistakes.inMeaning(name.position(), "not declared: " + name.text());
        String nearest = Suggestions.nearest(name.text().toUpperCase(Locale.ROOT), bindings.keySet());
        if (nearest != null)
            error.help(
                    "did you mean '%s'?",
                    requireNonNull(bindings.get(nearest)).entity.spelling());
        error.report();
    }

    private static Diagnostic pointAt(Entity entity, Diagnostic error) {
        if (entity.position() == Sources.NONE)
            return error.help("'%s' is predeclared as %s", entity.spelling(), entity.description());
        return error.note(entity.position(), "'%s' is declared here", entity.spelling());
    }
}
