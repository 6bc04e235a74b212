package dev.whet.ir.text;

import dev.whet.ir.Block;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Local;
import dev.whet.ir.Register;
import dev.whet.ir.Slot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The spellings of one function's registers, slots and blocks. They depend on names and on the order of the text,
/// never on the order in which things were made.
public final class LocalNames implements Names {
    private final Namespace registers;
    private final Namespace slots;
    private final Namespace blocks;
    private final List<Register> undefined = new ArrayList<>();

    public LocalNames(Function function) {
        registers = new Namespace("%", "", function.registerCount());
        slots = new Namespace("$", "", function.slotCount());
        blocks = new Namespace("", "b", function.blockCount());
        for (Register parameter : function.parameters()) of(parameter);
        for (Slot slot : function.slots()) of(slot);
        for (Block block : function.blocks()) {
            of(block);
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                if (instruction.hasResult()) of(instruction.result());
            }
        }
        undefined.clear();
    }

    @Override
    public String of(Local local) {
        if (local instanceof Register register && registers.spellings[register.id()] == null) {
            undefined.add(register);
        }
        return (local instanceof Slot ? slots : registers).spell(local.id(), local.name());
    }

    @Override
    public String of(Block block) {
        return blocks.spell(block.id(), block.name());
    }

    /// The registers asked about so far that are neither parameters nor results.
    List<Register> undefinedRegisters() {
        return Collections.unmodifiableList(undefined);
    }

    private static final class Namespace {
        final @Nullable String[] spellings;
        private final String sigil;
        private final String numberPrefix;
        private final Map<String, Integer> namesakes = new HashMap<>();
        private int numbered;

        Namespace(String sigil, String numberPrefix, int size) {
            this.sigil = sigil;
            this.numberPrefix = numberPrefix;
            this.spellings = new String[size];
        }

        String spell(int id, @Nullable String name) {
            String spelling = spellings[id];
            if (spelling == null) {
                spelling = sigil + (name == null ? number(id) : Spelling.unique(name, numberPrefix, namesakes));
                spellings[id] = spelling;
            }
            return spelling;
        }

        /// A block's number is its place in the layout.
        private String number(int id) {
            return numberPrefix + (numberPrefix.isEmpty() ? numbered++ : id);
        }
    }
}
