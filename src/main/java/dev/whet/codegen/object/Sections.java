package dev.whet.codegen.object;

import dev.whet.ir.Alias;
import dev.whet.ir.CodeOption;
import dev.whet.ir.Function;
import dev.whet.ir.Global;
import dev.whet.ir.Module;
import dev.whet.ir.Symbol;
import dev.whet.source.CompileException;
import dev.whet.source.Sources;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/// Chooses the section of each function, variable and start-up hook of one module, for objects and assembly alike.
final class Sections {
    /// Bytes that are stored must fit in an array, and code reaches data with 32-bit offsets.
    private static final long MAX_STORED_SIZE = 1 << 30;

    private final Map<String, Section> byName = new LinkedHashMap<>();
    /// The definitions that the linker must keep.
    private final Set<Symbol> roots = new HashSet<>();
    /// The names of their sections, which must be known before another symbol opens one.
    private final Set<String> rootSections = new HashSet<>();

    private final Module module;
    private long storedSize;

    Sections(Module module) {
        this.module = module;
        for (Symbol symbol : module.symbols()) {
            if (symbol.isLinkerRoot() && symbol.isEmitted())
                addRoot(symbol instanceof Alias alias ? alias.finalTarget() : symbol);
        }
    }

    private void addRoot(Symbol symbol) {
        SectionKind kind = symbol instanceof Global global ? kindOf(global, isZero(global)) : SectionKind.TEXT;
        String name = symbol.section();
        roots.add(symbol);
        rootSections.add(name != null ? name : ownSectionName(symbol, kind));
    }

    /// The sections asked for so far, in order of first use.
    List<Section> all() {
        return List.copyOf(byName.values());
    }

    /// Whether the linker, not this object, finds room for `symbol`.
    static boolean isCommon(Symbol symbol) {
        return symbol instanceof Global global && global.isCommon();
    }

    Section standard(SectionKind kind) {
        return named(kind.defaultName(), kind, Sources.NONE);
    }

    Section of(Function function) {
        String name = function.section();
        if (name != null) return named(name, SectionKind.TEXT, function.position());
        return standardFor(function, SectionKind.TEXT, CodeOption.FUNCTION_SECTIONS);
    }

    /// Where the function's jump tables and literals go. Shared with others, a table would keep its function alive.
    Section constantsOf(Function function) {
        return standardFor(function, SectionKind.READ_ONLY, CodeOption.FUNCTION_SECTIONS);
    }

    private Section standardFor(Symbol symbol, SectionKind kind, CodeOption separate) {
        if (!module.has(separate) && !roots.contains(symbol)) return standard(kind);
        return named(ownSectionName(symbol, kind), kind, symbol.position());
    }

    private static String ownSectionName(Symbol symbol, SectionKind kind) {
        return kind.defaultName() + "." + symbol.name();
    }

    /// The section of `global`, whose size is counted against the limit: ask once for each.
    Section place(Global global) {
        String name = global.section();
        SectionKind kind = name == null ? kindOf(global, isZero(global)) : kindIn(name, global);
        if (!kind.isZeroFilled()) storedSize += Math.min(global.size(), MAX_STORED_SIZE) + global.alignment();
        if (storedSize > MAX_STORED_SIZE) {
            throw new CompileException(
                    global.position(), "'" + global.name() + "' takes this file's initialized data past 1 GiB");
        }
        return name == null
                ? standardFor(global, kind, CodeOption.DATA_SECTIONS)
                : named(name, kind, global.position());
    }

    /// The linker sorts these sections by the priority in their names.
    Section of(Module.Hook hook, SectionKind kind) {
        if (hook.priority() == Module.Hook.DEFAULT_PRIORITY) return standard(kind);
        String name = String.format(Locale.ROOT, "%s.%05d", kind.defaultName(), hook.priority());
        return named(name, kind, hook.function().position());
    }

    private Section named(String name, SectionKind kind, int position) {
        Section section = byName.get(name);
        if (section == null) {
            section = new Section(name, kind, rootSections.contains(name));
            byName.put(name, section);
        } else if (section.kind() != kind) {
            throw new CompileException(
                    position, "section '" + name + "' cannot hold a mixture of code, constants and variables");
        }
        return section;
    }

    private static SectionKind kindOf(Global global, boolean zeroFilled) {
        if (global.isThreadLocal()) return zeroFilled ? SectionKind.THREAD_ZERO : SectionKind.THREAD_DATA;
        if (!global.isReadOnly()) return zeroFilled ? SectionKind.ZERO : SectionKind.DATA;
        return global.relocations().isEmpty() ? SectionKind.READ_ONLY : SectionKind.READ_ONLY_AFTER_RELOCATION;
    }

    /// A section that the user names stores its bytes, unless it is named after a standard one that does not.
    private static SectionKind kindIn(String name, Global global) {
        SectionKind standard = null;
        for (SectionKind kind : EnumSet.range(SectionKind.TEXT, SectionKind.DESTRUCTORS)) {
            boolean matches = name.equals(kind.defaultName()) || name.startsWith(kind.defaultName() + ".");
            if (matches && standard == null) standard = kind;
        }
        boolean isNote = name.startsWith(SectionKind.NOTES.defaultName());
        if (isNote && kindOf(global, false) == SectionKind.READ_ONLY) return SectionKind.NOTES;
        if (standard == null) {
            SectionKind own = kindOf(global, false);
            return own == SectionKind.READ_ONLY_AFTER_RELOCATION ? SectionKind.DATA : own;
        }
        if (standard.isThreadLocal() != global.isThreadLocal() || (standard.isZeroFilled() && !isZero(global))) {
            throw new CompileException(global.position(), "section '" + name + "' cannot hold '" + global.name() + "'");
        }
        return standard;
    }

    private static boolean isZero(Global global) {
        for (byte value : global.leadingBytes()) {
            if (value != 0) return false;
        }
        return global.relocations().isEmpty();
    }
}
