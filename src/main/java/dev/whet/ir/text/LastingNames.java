package dev.whet.ir.text;

import dev.whet.ir.Block;
import dev.whet.ir.Local;
import dev.whet.ir.Slot;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Spellings that last while a function changes, so that two of its texts differ only where its code does. Each is
/// given when it is first asked for, and never to anything else.
public final class LastingNames implements Names {
    private final Namespace registers = new Namespace("%", "");
    private final Namespace slots = new Namespace("$", "");
    private final Namespace blocks = new Namespace("", "b");

    public LastingNames() {}

    @Override
    public String of(Local local) {
        return (local instanceof Slot ? slots : registers).spell(local, local.name());
    }

    @Override
    public String of(Block block) {
        return blocks.spell(block, block.name());
    }

    private static final class Namespace {
        private final String sigil;
        private final String numberPrefix;
        private final IdentityHashMap<Object, String> spellings = new IdentityHashMap<>();
        private final Map<String, Integer> namesakes = new HashMap<>();
        private int numbered;

        Namespace(String sigil, String numberPrefix) {
            this.sigil = sigil;
            this.numberPrefix = numberPrefix;
        }

        String spell(Object thing, @Nullable String name) {
            return spellings.computeIfAbsent(
                    thing,
                    _ -> sigil
                            + (name == null
                                    ? numberPrefix + numbered++
                                    : Spelling.unique(name, numberPrefix, namesakes)));
        }
    }
}
