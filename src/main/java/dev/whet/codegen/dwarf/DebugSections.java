package dev.whet.codegen.dwarf;

import dev.whet.codegen.object.Chunk;
import dev.whet.codegen.object.FunctionCode;
import dev.whet.codegen.object.Section;
import dev.whet.codegen.object.SectionKind;
import dev.whet.debug.Datum;
import dev.whet.debug.DebugInfo;
import dev.whet.debug.Entry;
import dev.whet.debug.Property;
import dev.whet.debug.Subprogram;
import dev.whet.ir.Function;
import dev.whet.ir.Module;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// The debugging sections of a module whose functions have all been emitted.
public final class DebugSections {
    static final int VERSION = 4;
    private static final String LINES = ".debug_line";

    private DebugSections() {}

    /// The sections for an object file; none without `-g`.
    public static List<Section> forObject(Module module, Map<Function, FunctionCode> code) {
        DebugInfo info = DebugInfo.of(module);
        if (info == null) return List.of();
        var program = new LineProgram(info.files());
        for (Function function : module.definedFunctions()) {
            FunctionCode encoded = code.get(function);
            List<String> bounds = info.subprogram(function).bounds();
            if (encoded != null)
                program.addSequence(
                        bounds.getFirst(), encoded.lines(), encoded.text().size());
        }
        return all(module, info, program.finish());
    }

    /// The sections for the assembler, which fills in the line table itself from `.loc` directives.
    public static List<Section> forAssembly(Module module) {
        DebugInfo info = DebugInfo.of(module);
        return info == null ? List.of() : all(module, info, new Chunk());
    }

    private static List<Section> all(Module module, DebugInfo info, Chunk lineTable) {
        Entry unit = info.unit();
        List<String> bounds = new ArrayList<>();
        Set<Entry> origins = new LinkedHashSet<>();
        for (Function function : module.definedFunctions()) {
            Subprogram subprogram = info.subprogram(function);
            bounds.addAll(subprogram.bounds());
            if (!subprogram.bounds().isEmpty()) unit.children().add(subprogram.entry());
            origins.addAll(subprogram.origins());
        }
        unit.children().addAll(origins);
        // The unit's own low address is the base of every range list.
        unit.set(Property.LOW_PC, new Datum.CodeAddress(null)).set(Property.RANGES, new Datum.Ranges(bounds));
        unit.set(Property.STATEMENT_LIST, new Datum.SectionOffset(startOf(LINES)));

        List<Section> sections = new ArrayList<>(new EntryEncoder(module).encode(unit));
        sections.add(newSection(LINES));
        sections.getLast().contents().put(lineTable);
        return sections;
    }

    static Section newSection(String name) {
        var section = new Section(name, SectionKind.DEBUG);
        section.contents().label(startOf(name), 0);
        return section;
    }

    /// The label at the start of this object's part of a section.
    static String startOf(String section) {
        return ".L" + section;
    }
}
