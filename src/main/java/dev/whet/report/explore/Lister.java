package dev.whet.report.explore;

import dev.whet.codegen.Allocation;
import dev.whet.ir.Block;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Local;
import dev.whet.ir.Register;
import dev.whet.ir.Slot;
import dev.whet.ir.Value;
import dev.whet.ir.text.InstructionPrinter;
import dev.whet.ir.text.LastingNames;
import dev.whet.ir.text.Names;
import dev.whet.report.explore.Snapshot.Section;
import dev.whet.source.Sources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Lists one function again and again as it changes. Names last from one listing to the next, and an instruction keeps
/// the values that it mentioned when the allocator replaces them with registers.
final class Lister implements Names {
    private final LastingNames names = new LastingNames();
    private IdentityHashMap<Instruction, Row> rows = new IdentityHashMap<>();
    /// The last listing's rows by text and position, for the copies that block layout makes.
    private Map<Row, Row> lookalikes = Map.of();
    private @Nullable Allocation allocation;

    @Override
    public String of(Local local) {
        return allocation != null && local instanceof Register && local.name() != null
                ? "%" + local.name()
                : names.of(local);
    }

    @Override
    public String of(Block block) {
        return names.of(block);
    }

    /// The name that a value had before allocation.
    String valueName(Local value) {
        return names.of(value);
    }

    /// An instruction's row in the last listing.
    @Nullable
    Row rowOf(@Nullable Object instruction) {
        return instruction instanceof Instruction known ? rows.get(known) : null;
    }

    /// Says which value a move that the allocator added is about.
    void explain(Instruction move, Register value) {
        rows.put(move, new Row("", move.position(), List.of(valueName(value)), false));
    }

    List<Section> list(Function function) {
        allocation = function.attachment(Allocation.class);
        List<Section> sections = new ArrayList<>(List.of(heading(function)));
        nameInOrder(function);
        var printer = new InstructionPrinter(function, this);
        var listed = new IdentityHashMap<Instruction, Row>();
        for (Block block : function.blocks()) {
            List<Row> lines = new ArrayList<>(List.of(Row.plain(of(block) + ":", Sources.NONE)));
            for (Instruction each = block.first(); each != null; each = each.next()) {
                Row row = describe(each, "  " + printer.print(each));
                listed.put(each, row);
                lines.add(row);
            }
            sections.add(new Section(of(block), lines));
        }
        rows = listed;
        if (allocation != null) rememberLookalikes(sections);
        return sections;
    }

    /// Numbers should follow the definitions, not the first uses.
    private void nameInOrder(Function function) {
        for (Block block : function.blocks()) {
            of(block);
            for (Instruction each = block.first(); each != null; each = each.next()) {
                if (each.hasResult()) of(each.result());
            }
        }
    }

    private Section heading(Function function) {
        List<String> parameters =
                function.parameters().stream().map(this::valueName).toList();
        String title = "function @" + function.name() + "(" + String.join(", ", parameters) + ")";
        List<Row> lines = new ArrayList<>(List.of(new Row(title, function.position(), parameters, false)));
        for (Slot slot : function.slots()) {
            String text = "  slot " + of(slot) + " size(" + slot.size() + ")";
            lines.add(new Row(text, Sources.NONE, List.of(of(slot)), true));
        }
        return new Section("", lines);
    }

    private Row describe(Instruction instruction, String text) {
        if (allocation != null) {
            Row plain = Row.plain(text, instruction.position());
            Row earlier = rows.get(instruction);
            return earlier != null ? earlier.withText(text) : lookalikes.getOrDefault(plain, plain);
        }
        Set<String> values = new LinkedHashSet<>();
        if (instruction.hasResult()) values.add(of(instruction.result()));
        for (Value operand : instruction.operands()) {
            if (operand instanceof Local local) values.add(of(local));
        }
        return new Row(text, instruction.position(), List.copyOf(values), instruction.hasResult());
    }

    private void rememberLookalikes(List<Section> sections) {
        lookalikes = new HashMap<>();
        for (Section section : sections) {
            for (Row row : section.rows()) {
                if (row.position() != Sources.NONE) lookalikes.put(Row.plain(row.text(), row.position()), row);
            }
        }
    }
}
