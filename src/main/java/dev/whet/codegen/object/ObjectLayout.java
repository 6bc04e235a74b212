package dev.whet.codegen.object;

import static java.util.Objects.requireNonNull;

import dev.whet.codegen.object.ObjectCode.Definition;
import dev.whet.ir.Address;
import dev.whet.ir.Alias;
import dev.whet.ir.Function;
import dev.whet.ir.Global;
import dev.whet.ir.Label;
import dev.whet.ir.Module;
import dev.whet.ir.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// Places a module's encoded functions and its variables in sections, in the module's order.
public final class ObjectLayout {
    /// Fills the gaps between functions with a breakpoint instruction.
    private static final int CODE_FILLER = 0xcc;

    private final Sections sections;
    private final Map<Symbol, Definition> definitions = new LinkedHashMap<>();
    private final List<UnwindRecord> unwind = new ArrayList<>();
    private final Map<Function, Map<String, Integer>> labelOffsets = new HashMap<>();
    private final Map<Function, FunctionCode> code;

    private ObjectLayout(Module module, Map<Function, FunctionCode> code) {
        this.code = code;
        sections = new Sections(module);
    }

    /// Lays out `module`, given the code of each function that it emits and its debugging sections.
    public static ObjectCode layOut(Module module, Map<Function, FunctionCode> code, List<Section> debugging) {
        var layout = new ObjectLayout(module, code);
        List<Symbol> symbols = module.symbols();
        for (Symbol symbol : symbols) {
            if (!symbol.isEmitted() || Sections.isCommon(symbol)) continue;
            if (symbol instanceof Function function) layout.place(function, requireNonNull(code.get(function)));
            if (symbol instanceof Global global) layout.place(global);
        }
        for (Symbol symbol : symbols) {
            if (symbol instanceof Alias alias) layout.place(alias);
        }
        layout.place(module.constructors(), SectionKind.CONSTRUCTORS);
        layout.place(module.destructors(), SectionKind.DESTRUCTORS);
        List<Section> all = new ArrayList<>(layout.sections.all());
        all.addAll(PropertyNote.of(module));
        all.addAll(debugging);
        return new ObjectCode(module, all, List.copyOf(layout.definitions.values()), layout.unwind);
    }

    private void place(Function function, FunctionCode code) {
        Section section = sections.of(function);
        code.text().requireAlignment(function.alignment());
        int offset = section.append(code.text(), CODE_FILLER);
        define(function, section, offset, code.text().size());

        // A label, since the function's own name may come to mean another module's definition.
        String start = ".L.start." + unwind.size();
        section.contents().label(start, offset);
        unwind.add(new UnwindRecord(start, code.text().size(), code.unwind()));
        if (code.constants().size() > 0) sections.constantsOf(function).append(code.constants(), 0);
    }

    private void place(Global global) {
        Section section = sections.place(global);
        if (section.kind().isZeroFilled()) {
            define(global, section, section.reserve(global.size(), global.alignment()), global.size());
            return;
        }
        Chunk contents = section.contents();
        contents.align(global.alignment(), 0);
        int start = contents.size();
        contents.put(global.leadingBytes());
        contents.fill((int) global.size() - global.leadingBytes().length, 0);
        for (Global.Relocation relocation : global.relocations()) {
            Address target = relocation.target();
            int offset = start + (int) relocation.offset();
            if (relocation.origin() == null)
                contents.relocate(
                        offset, RelocationKind.ABSOLUTE_64, target.symbol().name(), target.offset());
            else putDistance(contents, offset, relocation, relocation.origin());
        }
        define(global, section, start, global.size());
    }

    /// The labels of one function keep their distance wherever the linker puts it.
    private void putDistance(Chunk contents, int offset, Global.Relocation relocation, Label origin) {
        Map<String, Integer> offsets = labelOffsets.computeIfAbsent(origin.function(), this::labelOffsetsIn);
        Address target = relocation.target();
        long distance = target.offset()
                + requireNonNull(offsets.get(target.symbol().name()))
                - requireNonNull(offsets.get(origin.name()));
        for (int i = 0; i < relocation.size(); i++) contents.patch8(offset + i, (int) (distance >> (Byte.SIZE * i)));
    }

    private Map<String, Integer> labelOffsetsIn(Function function) {
        var offsets = new HashMap<String, Integer>();
        for (LocalLabel label : requireNonNull(code.get(function)).text().labels())
            offsets.put(label.name(), label.offset());
        return offsets;
    }

    private void place(Alias alias) {
        Definition target = requireNonNull(definitions.get(alias.finalTarget()));
        define(alias, target.section(), target.offset(), target.size());
    }

    private void place(List<Module.Hook> hooks, SectionKind kind) {
        for (Module.Hook hook : hooks) {
            Chunk contents = sections.of(hook, kind).contents();
            contents.align(Long.BYTES, 0);
            contents.putReference(RelocationKind.ABSOLUTE_64, hook.function().name(), 0);
        }
    }

    private void define(Symbol symbol, Section section, long offset, long size) {
        definitions.put(symbol, new Definition(symbol, section, offset, size));
    }
}
