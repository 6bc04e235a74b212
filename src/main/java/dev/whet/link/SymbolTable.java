package dev.whet.link;

import static java.util.Objects.requireNonNull;

import dev.whet.codegen.object.Chunk;
import dev.whet.codegen.object.LocalLabel;
import dev.whet.codegen.object.ObjectCode;
import dev.whet.codegen.object.ObjectCode.Definition;
import dev.whet.codegen.object.Section;
import dev.whet.ir.Alias;
import dev.whet.ir.Global;
import dev.whet.ir.Module;
import dev.whet.ir.Symbol;
import java.util.HashMap;
import java.util.Map;

/// The `.symtab` of one object, and the way from a relocation's name to an entry in it.
///
/// ELF wants local symbols first. Names that the object does not define are added as relocations ask for them, so a
/// declaration that nothing uses leaves no trace.
final class SymbolTable {
    static final int ENTRY_SIZE = 24;

    private static final int LOCAL = 0;
    private static final int GLOBAL = 1;
    private static final int WEAK = 2;

    private static final int NO_TYPE = 0;
    private static final int OBJECT = 1;
    private static final int FUNCTION = 2;
    private static final int SECTION = 3;
    private static final int FILE = 4;
    private static final int THREAD_LOCAL = 6;

    private static final int UNDEFINED_SECTION = 0;
    private static final int ABSOLUTE_SECTION = 0xfff1;
    private static final int COMMON_SECTION = 0xfff2;

    /// An address: that of entry `index`, plus `offset`.
    record Reference(int index, int offset) {}

    private final Module module;
    private final Map<Section, Integer> sectionIndexes;
    private final Map<String, Reference> references = new HashMap<>();
    private final Map<Section, Integer> sectionSymbols = new HashMap<>();
    private final Chunk entries = new Chunk();
    private final StringTable names = new StringTable();
    private final int firstGlobal;

    SymbolTable(ObjectCode code, Map<Section, Integer> sectionIndexes) {
        this.module = code.module();
        this.sectionIndexes = sectionIndexes;
        entries.requireAlignment(Long.BYTES);
        add("", LOCAL, NO_TYPE, 0, UNDEFINED_SECTION, 0, 0);
        add(module.baseName(), LOCAL, FILE, 0, ABSOLUTE_SECTION, 0, 0);
        for (Section section : code.sections()) {
            int index = add("", LOCAL, SECTION, 0, indexOf(section), 0, 0);
            sectionSymbols.put(section, index);
            for (LocalLabel label : section.contents().labels()) {
                references.put(label.name(), new Reference(index, label.offset()));
            }
        }
        for (Definition definition : code.definitions()) {
            if (definition.symbol().linkage() == Symbol.Linkage.INTERNAL) define(definition, LOCAL);
        }
        firstGlobal = entries.size() / ENTRY_SIZE;
        for (Definition definition : code.definitions()) {
            Symbol symbol = definition.symbol();
            if (symbol.linkage() != Symbol.Linkage.INTERNAL) define(definition, globalBinding(symbol));
        }
        for (Symbol symbol : module.symbols()) {
            if (symbol instanceof Global global && global.isCommon()) defineCommon(global);
        }
    }

    Chunk entries() {
        return entries;
    }

    Chunk names() {
        return names.contents();
    }

    int firstGlobal() {
        return firstGlobal;
    }

    Reference resolve(String name) {
        Reference reference = references.get(name);
        if (reference == null) {
            reference = new Reference(declare(name), 0);
            references.put(name, reference);
        }
        return reference;
    }

    private void define(Definition definition, int binding) {
        Symbol symbol = definition.symbol();
        if (binding == LOCAL
                && symbol.name().startsWith(".L")
                // A thread-local relocation may refer only to a thread-local symbol (gABI, "Symbol Type").
                && !definition.section().kind().isThreadLocal()
                && !definition.section().kind().isZeroFilled()) {
            // As in the assembler, such a name stays out of the table, where a debugger would show it.
            int base = requireNonNull(sectionSymbols.get(definition.section()));
            references.put(symbol.name(), new Reference(base, (int) definition.offset()));
            return;
        }
        Symbol storage = symbol instanceof Alias alias ? alias.finalTarget() : symbol;
        int type = storage instanceof Global global ? (global.isThreadLocal() ? THREAD_LOCAL : OBJECT) : FUNCTION;
        int section = indexOf(definition.section());
        int index =
                add(symbol.name(), binding, type, visibility(symbol), section, definition.offset(), definition.size());
        references.put(symbol.name(), new Reference(index, 0));
    }

    /// A common symbol's value is its alignment.
    private void defineCommon(Global global) {
        int index = add(
                global.name(), GLOBAL, OBJECT, visibility(global), COMMON_SECTION, global.alignment(), global.size());
        references.put(global.name(), new Reference(index, 0));
    }

    private int declare(String name) {
        Symbol symbol = module.find(name);
        if (symbol == null) return add(name, GLOBAL, NO_TYPE, 0, UNDEFINED_SECTION, 0, 0);
        int type = symbol instanceof Global global && global.isThreadLocal() ? THREAD_LOCAL : NO_TYPE;
        return add(name, globalBinding(symbol), type, visibility(symbol), UNDEFINED_SECTION, 0, 0);
    }

    private int add(String name, int binding, int type, int visibility, int section, long value, long size) {
        int index = entries.size() / ENTRY_SIZE;
        entries.put32(names.add(name));
        entries.put8((binding << 4) | type);
        entries.put8(visibility);
        entries.put16(section);
        entries.put64(value);
        entries.put64(size);
        return index;
    }

    private int indexOf(Section section) {
        return requireNonNull(sectionIndexes.get(section));
    }

    private static int globalBinding(Symbol symbol) {
        return symbol.linkage() == Symbol.Linkage.WEAK ? WEAK : GLOBAL;
    }

    private static int visibility(Symbol symbol) {
        return switch (symbol.visibility()) {
            case DEFAULT -> 0;
            case HIDDEN -> 2;
            case PROTECTED -> 3;
        };
    }
}
