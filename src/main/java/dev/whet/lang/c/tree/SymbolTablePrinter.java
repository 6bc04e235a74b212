package dev.whet.lang.c.tree;

import dev.whet.source.Sources;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/// Lists a unit's functions and variables, and then those of each function, as `depth|name|kind|type`.
public final class SymbolTablePrinter {
    private SymbolTablePrinter() {}

    public static String print(TranslationUnit unit, Sources sources) {
        List<Symbol> symbols = unit.symbols().stream()
                .filter(symbol -> !sources.isSystem(symbol.position()))
                .toList();
        var text = new StringBuilder();
        table("global", 0, symbols, text);
        for (Symbol symbol : symbols) {
            if (symbol instanceof FunctionSymbol function && function.definition() != null) {
                Set<Symbol> variables =
                        new LinkedHashSet<>(function.definition().parameters());
                variables.addAll(function.definition().locals());
                table("function " + function.name(), 1, variables, text);
            }
        }
        return text.toString();
    }

    private static void table(String title, int depth, Collection<Symbol> symbols, StringBuilder text) {
        text.append("*** Symbol table ").append(title).append(" ***\n");
        for (Symbol symbol : symbols) {
            String kind = symbol instanceof FunctionSymbol ? "function" : "variable";
            text.append(depth)
                    .append('|')
                    .append(symbol.name())
                    .append('|')
                    .append(kind)
                    .append('|');
            text.append(symbol.type()).append('\n');
        }
    }
}
