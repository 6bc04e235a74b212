package dev.whet.codegen.object;

import static java.util.Objects.requireNonNull;

import dev.whet.debug.DebugInfo;
import dev.whet.ir.Address;
import dev.whet.ir.Alias;
import dev.whet.ir.Function;
import dev.whet.ir.Global;
import dev.whet.ir.InlineAssembly;
import dev.whet.ir.Label;
import dev.whet.ir.Module;
import dev.whet.ir.Symbol;
import dev.whet.source.CompileException;
import dev.whet.source.Sources;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Writes a module for the GNU assembler: what [ObjectLayout] does in bytes, this does in directives.
public final class AssemblyLayout {
    private static final int BYTES_PER_LINE = 32;

    private final Sections sections;
    private final StringBuilder out = new StringBuilder();
    private @Nullable Section current;

    private AssemblyLayout(Module module) {
        sections = new Sections(module);
    }

    /// Lays out `module`, given the code of each function that it emits and its debugging sections.
    public static String layOut(Module module, Map<Function, FunctionAssembly> code, List<Section> debugging) {
        var layout = new AssemblyLayout(module);
        layout.directive(".file", string(module.baseName()));
        DebugInfo info = DebugInfo.of(module);
        for (int i = 0; info != null && i < info.files().size(); i++) {
            layout.directive(".file", (i + 1) + " " + string(info.files().get(i)));
        }
        for (InlineAssembly assembly : module.assembly()) layout.out.append(attributed(assembly.template(), assembly));
        List<Symbol> imports = new ArrayList<>();
        for (Symbol symbol : module.symbols()) {
            if (!symbol.isEmitted()) imports.add(symbol);
            else if (symbol instanceof Function function) layout.function(function, requireNonNull(code.get(function)));
            else if (symbol instanceof Global global) layout.global(global);
            else if (symbol instanceof Alias alias) layout.alias(alias);
        }
        layout.hooks(module.constructors(), SectionKind.CONSTRUCTORS);
        layout.hooks(module.destructors(), SectionKind.DESTRUCTORS);
        layout.declare(imports);
        PropertyNote.of(module).forEach(layout::encoded);
        debugging.forEach(layout::encoded);
        layout.out.append('\n');
        layout.directive(".section", ".note.GNU-stack,\"\",@progbits");
        return layout.out.toString();
    }

    /// A user's text between line markers, so that the assembler's messages about it name the place of `source`.
    public static String attributed(String text, InlineAssembly source) {
        if (source.line() == 0) return "\t" + text + "\n";
        return "# " + source.line() + " " + string(source.file()) + " 1\n\t" + text + "\n# 0 \"\" 2\n";
    }

    /// Spells the name of a symbol or a label, in quotes if the assembler could take it for anything else.
    public static String symbol(String name) {
        boolean plain = !name.isEmpty() && !name.equals(".");
        for (int i = 0; i < name.length(); i++) {
            char c = name.charAt(i);
            if (c < ' ' || c == '"' || c == '\\') {
                throw new CompileException(Sources.NONE, "the name '" + name + "' cannot be written in assembly");
            }
            plain &= Character.isLetter(c) || c == '_' || c == '.' || (i > 0 && (c == '$' || Character.isDigit(c)));
        }
        return plain ? name : '"' + name + '"';
    }

    private void function(Function function, FunctionAssembly code) {
        String name = symbol(function.name());
        begin(function, sections.of(function), Math.max(function.alignment(), code.alignment()), "@function");
        out.append("\t.cfi_startproc\n").append(code.text()).append("\t.cfi_endproc\n");
        directive(".size", name + ", .-" + name);
        if (!code.constants().isEmpty()) {
            enter(sections.constantsOf(function));
            out.append(code.constants());
        }
    }

    /// Writes a section that is already bytes, with labels only at its start.
    private void encoded(Section section) {
        Chunk contents = section.contents();
        out.append('\n');
        enter(section);
        directive(".balign", Integer.toString(contents.alignment()));
        for (LocalLabel label : contents.labels()) {
            out.append(symbol(label.name())).append(":\n");
        }
        byte[] bytes = contents.toByteArray();
        long offset = 0;
        for (Relocation relocation : contents.relocations()) {
            data(bytes, offset, relocation.offset());
            reference(relocation.kind(), relocation.symbol(), relocation.addend());
            offset = (long) relocation.offset() + relocation.kind().size();
        }
        data(bytes, offset, bytes.length);
    }

    private void reference(RelocationKind kind, String name, long addend) {
        String target = symbol(name) + kind.suffix() + (addend == 0 ? "" : (addend > 0 ? "+" : "") + addend);
        directive(kind.size() == Long.BYTES ? ".quad" : ".long", target);
    }

    private void global(Global global) {
        if (global.isCommon()) {
            visibility(global);
            directive(".comm", symbol(global.name()) + "," + global.size() + "," + global.alignment());
            return;
        }
        Section section = sections.place(global);
        begin(global, section, global.alignment(), "@object");
        long offset = 0;
        for (Global.Relocation relocation : global.relocations()) {
            data(global.leadingBytes(), offset, relocation.offset());
            Address target = relocation.target();
            if (relocation.origin() == null)
                reference(RelocationKind.ABSOLUTE_64, target.symbol().name(), target.offset());
            else distance(relocation, relocation.origin());
            offset = relocation.end();
        }
        data(global.leadingBytes(), offset, global.size());
        directive(".size", symbol(global.name()) + ", " + global.size());
    }

    /// Writes a range of the contents that start with `leadingBytes` and go on as zeros.
    private void data(byte[] leadingBytes, long from, long to) {
        long end = Math.min(to, leadingBytes.length);
        while (end > from && leadingBytes[(int) end - 1] == 0) end--;
        for (long start = from; start < end; start += BYTES_PER_LINE) {
            directive(".ascii", string(leadingBytes, (int) start, (int) Math.min(end, start + BYTES_PER_LINE)));
        }
        long zeros = to - Math.max(from, end);
        if (zeros > 0) directive(".zero", Long.toString(zeros));
    }

    private void alias(Alias alias) {
        binding(alias);
        directive(
                ".set", symbol(alias.name()) + ", " + symbol(alias.finalTarget().name()));
    }

    private void hooks(List<Module.Hook> hooks, SectionKind kind) {
        for (Module.Hook hook : hooks) {
            enter(sections.of(hook, kind));
            directive(".balign", "8");
            directive(".quad", symbol(hook.function().name()));
        }
    }

    private void begin(Symbol symbol, Section section, int alignment, String type) {
        out.append('\n');
        enter(section);
        binding(symbol);
        directive(".type", symbol(symbol.name()) + ", " + type);
        if (alignment > 1) directive(".balign", Integer.toString(alignment));
        out.append(symbol(symbol.name())).append(":\n");
    }

    /// To state an undefined name's visibility is to demand its definition (gABI, "Symbol Visibility"). So that is
    /// done only for the names that the text uses, as in an object.
    private void declare(List<Symbol> imports) {
        Set<String> used = null;
        for (Symbol symbol : imports) {
            if (symbol.visibility() != Symbol.Visibility.DEFAULT) {
                if (used == null) used = namesUsed();
                if (!used.contains(symbol(symbol.name()))) continue;
            }
            binding(symbol);
        }
    }

    /// Each word of the text so far, other than in strings of data.
    private Set<String> namesUsed() {
        Set<String> names = new HashSet<>();
        Matcher word = Pattern.compile("\\.ascii .*|\"[^\"\\n]*\"|[\\p{L}_.][\\p{L}\\p{Nd}_.$]*")
                .matcher(out);
        while (word.find()) names.add(word.group());
        return names;
    }

    private void binding(Symbol symbol) {
        if (symbol.linkage() == Symbol.Linkage.INTERNAL) return;
        String name = symbol(symbol.name());
        if (symbol.linkage() == Symbol.Linkage.WEAK) directive(".weak", name);
        else if (symbol.isEmitted()) directive(".globl", name);
        visibility(symbol);
    }

    private void visibility(Symbol symbol) {
        String name = symbol(symbol.name());
        if (symbol.visibility() == Symbol.Visibility.HIDDEN) directive(".hidden", name);
        if (symbol.visibility() == Symbol.Visibility.PROTECTED) directive(".protected", name);
    }

    private void enter(Section section) {
        if (section == current) return;
        current = section;
        String attributes = switch (section.kind()) {
            case TEXT -> "\"ax\",@progbits";
            case READ_ONLY -> "\"a\",@progbits";
            case READ_ONLY_AFTER_RELOCATION, DATA -> "\"aw\",@progbits";
            case ZERO -> "\"aw\",@nobits";
            case THREAD_DATA -> "\"awT\",@progbits";
            case THREAD_ZERO -> "\"awT\",@nobits";
            case EARLY_CONSTRUCTORS -> "\"aw\",@preinit_array";
            case CONSTRUCTORS -> "\"aw\",@init_array";
            case DESTRUCTORS -> "\"aw\",@fini_array";
            case NOTES, PROPERTIES -> "\"a\",@note";
            case DEBUG -> "\"\",@progbits";
        };
        if (section.isLinkerRoot()) attributes = attributes.replace("\",", "R\",");
        directive(".section", symbol(section.name()) + "," + attributes);
    }

    private void directive(String name, String operands) {
        out.append('\t').append(name).append(' ').append(operands).append('\n');
    }

    private static String string(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        return string(bytes, 0, bytes.length);
    }

    private static String string(byte[] bytes, int from, int to) {
        var text = new StringBuilder("\"");
        for (int i = from; i < to; i++) {
            int value = Byte.toUnsignedInt(bytes[i]);
            if (value == '\n') text.append("\\n");
            else if (value == '"' || value == '\\') text.append('\\').append((char) value);
            else if (value >= ' ' && value <= '~') text.append((char) value);
            else text.append('\\').append(value >> 6).append((value >> 3) & 7).append(value & 7);
        }
        return text.append('"').toString();
    }

    private void distance(Global.Relocation relocation, Label origin) {
        String width = switch (relocation.size()) {
            case 1 -> ".byte";
            case 2 -> ".short";
            case 4 -> ".long";
            default -> ".quad";
        };
        Address target = relocation.target();
        directive(width, symbol(target.symbol().name()) + "-" + symbol(origin.name()) + "+" + target.offset());
    }
}
