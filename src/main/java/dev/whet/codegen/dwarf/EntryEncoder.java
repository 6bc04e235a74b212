package dev.whet.codegen.dwarf;

import static java.util.Objects.requireNonNull;

import dev.whet.codegen.object.Chunk;
import dev.whet.codegen.object.RelocationKind;
import dev.whet.codegen.object.Section;
import dev.whet.debug.Datum;
import dev.whet.debug.Entry;
import dev.whet.debug.Formula;
import dev.whet.debug.Property;
import dev.whet.ir.Module;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Encodes a tree of entries as `.debug_info`, with the abbreviations and range lists that it refers to (DWARF 4,
/// section 7.5).
final class EntryEncoder {
    private static final int FORM_ADDRESS = 0x01;
    private static final int FORM_STRING = 0x08;
    private static final int FORM_SIGNED = 0x0d;
    private static final int FORM_UNSIGNED = 0x0f;
    private static final int FORM_REFERENCE = 0x13;
    private static final int FORM_SECTION_OFFSET = 0x17;
    private static final int FORM_EXPRESSION = 0x18;
    private static final int FORM_FLAG_PRESENT = 0x19;

    private record Reference(int offset, Entry target) {}

    private final Section info = DebugSections.newSection(".debug_info");
    private final Section abbreviations = DebugSections.newSection(".debug_abbrev");
    private final Section ranges = DebugSections.newSection(".debug_ranges");
    private final Chunk out = info.contents();
    private final FormulaEncoder formulas;
    private final Map<ByteBuffer, Integer> abbreviationCodes = new HashMap<>();
    private final Map<Entry, Integer> offsets = new HashMap<>();
    private final List<Reference> references = new ArrayList<>();

    EntryEncoder(Module module) {
        this.formulas = new FormulaEncoder(module);
    }

    List<Section> encode(Entry unit) {
        out.put32(0); // The length, which is known last.
        out.put16(DebugSections.VERSION);
        out.putReference(RelocationKind.ABSOLUTE_32, DebugSections.startOf(abbreviations.name()), 0);
        out.put8(Long.BYTES);
        put(unit);
        out.patch32(0, out.size() - Integer.BYTES);
        for (Reference reference : references) {
            out.patch32(reference.offset, requireNonNull(offsets.get(reference.target)));
        }
        abbreviations.contents().put8(0);
        return List.of(info, abbreviations, ranges);
    }

    private void put(Entry entry) {
        entry.properties().values().removeIf(value -> value instanceof Formula formula && !formulas.exists(formula));
        offsets.put(entry, out.size());
        out.putUnsigned(abbreviationOf(entry));
        for (Datum value : entry.properties().values()) {
            putValue(value);
        }
        if (entry.children().isEmpty()) return;
        for (Entry child : entry.children()) {
            put(child);
        }
        out.put8(0);
    }

    /// The number of the entry's shape, which is declared when it first occurs.
    private int abbreviationOf(Entry entry) {
        var shape = new Chunk();
        shape.putUnsigned(entry.tag().code());
        shape.put8(entry.children().isEmpty() ? 0 : 1);
        for (Map.Entry<Property, Datum> property : entry.properties().entrySet()) {
            shape.putUnsigned(property.getKey().code());
            shape.put8(formOf(property.getValue()));
        }
        shape.put16(0);
        int fresh = abbreviationCodes.size() + 1;
        Integer known = abbreviationCodes.putIfAbsent(ByteBuffer.wrap(shape.toByteArray()), fresh);
        if (known != null) return known;
        abbreviations.contents().putUnsigned(fresh);
        abbreviations.contents().put(shape);
        return fresh;
    }

    private static int formOf(Datum value) {
        return switch (value) {
            case Datum.Text _ -> FORM_STRING;
            case Datum.Unsigned _ -> FORM_UNSIGNED;
            case Entry _ -> FORM_REFERENCE;
            case Formula _ -> FORM_EXPRESSION;
            case Datum.Signed _ -> FORM_SIGNED;
            case Datum.Present _ -> FORM_FLAG_PRESENT;
            case Datum.CodeAddress _ -> FORM_ADDRESS;
            case Datum.SectionOffset _, Datum.Ranges _ -> FORM_SECTION_OFFSET;
        };
    }

    private void putValue(Datum value) {
        switch (value) {
            case Datum.Text text -> out.putText(text.text());
            case Datum.Unsigned number -> out.putUnsigned(number.value());
            case Entry target -> {
                references.add(new Reference(out.size(), target));
                out.put32(0);
            }
            case Formula formula -> {
                Chunk expression = formulas.encode(formula);
                out.putUnsigned(expression.size());
                out.put(expression);
            }
            case Datum.Signed number -> out.putSigned(number.value());
            case Datum.Present _ -> {}
            case Datum.CodeAddress address -> {
                if (address.label() == null) out.put64(0);
                else out.putReference(RelocationKind.ABSOLUTE_64, address.label(), 0);
            }
            case Datum.SectionOffset offset -> out.putReference(RelocationKind.ABSOLUTE_32, offset.label(), 0);
            case Datum.Ranges list -> putRanges(list.bounds());
        }
    }

    private void putRanges(List<String> bounds) {
        Chunk lists = ranges.contents();
        out.putReference(RelocationKind.ABSOLUTE_32, DebugSections.startOf(ranges.name()), lists.size());
        for (String label : bounds) {
            lists.putReference(RelocationKind.ABSOLUTE_64, label, 0);
        }
        lists.fill(2 * Long.BYTES, 0);
    }
}
