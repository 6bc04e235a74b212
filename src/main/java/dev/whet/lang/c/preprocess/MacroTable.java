package dev.whet.lang.c.preprocess;

import dev.whet.lang.c.lex.Dialect;
import dev.whet.lang.c.lex.Name;
import dev.whet.lang.c.lex.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The macros in force, indexed by the ids of their names.
final class MacroTable {
    private @Nullable Macro[] macros = new Macro[1 << 12];
    private final Map<Name, List<@Nullable Macro>> saved = new HashMap<>();

    MacroTable(Names names) {
        if (names.dialect().has(Dialect.Variant.PREPROCESSED)) return;
        for (Macro.Builtin builtin : Macro.Builtin.values()) {
            Name name = names.intern(builtin.spelling);
            set(name, new Macro(name, builtin));
        }
    }

    @Nullable
    Macro get(Name name) {
        return name.id() < macros.length ? macros[name.id()] : null;
    }

    boolean isDefined(Name name) {
        return get(name) != null;
    }

    void set(Name name, @Nullable Macro macro) {
        if (name.id() >= macros.length) macros = Arrays.copyOf(macros, name.id() * 2);
        macros[name.id()] = macro;
    }

    /// The directives that define the macros in force, one to a line.
    String definitions() {
        var text = new StringBuilder();
        for (Macro macro : macros) {
            if (macro != null && macro.builtin == null)
                text.append(macro.definition()).append('\n');
        }
        return text.toString();
    }

    /// `#pragma push_macro`
    void save(Name name) {
        saved.computeIfAbsent(name, _ -> new ArrayList<>()).add(get(name));
    }

    /// `#pragma pop_macro`
    void restore(Name name) {
        List<@Nullable Macro> stack = saved.get(name);
        if (stack != null && !stack.isEmpty()) set(name, stack.removeLast());
    }
}
