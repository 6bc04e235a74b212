package dev.whet.link;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.util.Objects.requireNonNull;

import dev.whet.codegen.object.LocalLabel;
import dev.whet.codegen.object.ObjectCode;
import dev.whet.codegen.object.ObjectCode.Definition;
import dev.whet.codegen.object.Relocation;
import dev.whet.codegen.object.RelocationKind;
import dev.whet.codegen.object.Section;
import dev.whet.codegen.object.SectionKind;
import dev.whet.source.CompileException;
import dev.whet.source.Sources;
import dev.whet.target.x64.asm.Gates;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;

/// Does a linker's work in memory: places a module's sections in one run of pages, and fills in its relocations.
///
///     | room for the caller, code, jumps to imports | constants, addresses | variables |
///       executable                                    read-only              writable
///
/// An import may be any distance away, so calls reach it through a jump and loads through a table of addresses.
public final class Image {
    public static final int PAGE = 4096;

    /// Code reaches data with 32-bit distances, plus the offsets that `Linking` allows.
    private static final long MAX_SIZE = (1L << 31) - (1 << 25);

    private static final int JUMP_SIZE = 16;

    private final ObjectCode object;
    private final Map<Section, Long> starts = new LinkedHashMap<>();
    private final Map<String, Long> offsets = new HashMap<>();
    private final Map<String, Long> jumps = new LinkedHashMap<>();
    private final Map<String, Long> slots = new LinkedHashMap<>();
    private final Set<String> imports = new LinkedHashSet<>();
    private final long codeEnd;
    private final long constantsEnd;
    private int alignment = PAGE;
    private long size;

    /// @param reserved how many executable bytes at the start are left for the caller
    /// @throws CompileException if the module is too large
    public Image(ObjectCode object, int reserved) {
        this.object = object;
        findReferences();
        size = reserved;
        place(SectionKind.TEXT);
        jumps.replaceAll((_, _) -> take(JUMP_SIZE, JUMP_SIZE));
        codeEnd = take(0, PAGE);
        place(SectionKind.READ_ONLY, SectionKind.READ_ONLY_AFTER_RELOCATION);
        place(SectionKind.CONSTRUCTORS, SectionKind.DESTRUCTORS);
        slots.replaceAll((_, _) -> take(Long.BYTES, Long.BYTES));
        constantsEnd = take(0, PAGE);
        place(SectionKind.DATA, SectionKind.ZERO);
        take(size == 0 ? 1 : 0, 1);
        take(0, PAGE);
        if (size > MAX_SIZE) {
            throw new CompileException(Sources.NONE, "a module's code and data must fit in 2016 MiB to be loaded");
        }
        for (Definition definition : object.definitions()) {
            offsets.put(definition.symbol().name(), startOf(definition.section()) + definition.offset());
        }
    }

    public long size() {
        return size;
    }

    /// What the image's address must be a multiple of.
    public int alignment() {
        return alignment;
    }

    public long codeEnd() {
        return codeEnd;
    }

    public long constantsEnd() {
        return constantsEnd;
    }

    /// The names that the module uses and does not define, in order of first use.
    public Set<String> imports() {
        return imports;
    }

    public long offsetOf(String name) {
        return requireNonNull(offsets.get(name));
    }

    /// Writes the image into zeroed memory at its final address.
    public void write(MemorySegment memory, ToLongFunction<String> addressOfImport) {
        ToLongFunction<String> addressOf =
                name -> imports.contains(name) ? addressOfImport.applyAsLong(name) : memory.address() + offsetOf(name);
        jumps.forEach((name, offset) -> put(memory, offset, Gates.jumpTo(addressOf.applyAsLong(name))));
        slots.forEach((name, offset) -> memory.set(JAVA_LONG_UNALIGNED, offset, addressOf.applyAsLong(name)));
        starts.forEach((section, start) -> {
            put(memory, start, section.contents().toByteArray());
            for (Relocation relocation : section.contents().relocations()) {
                relocate(memory, start + relocation.offset(), relocation, addressOf);
            }
        });
    }

    /// The addresses in the written image's constructor or destructor sections, lowest priority first.
    public List<Long> hooks(MemorySegment memory, SectionKind kind) {
        List<Section> sections = new ArrayList<>(object.sections());
        sections.removeIf(section -> section.kind() != kind);
        sections.sort(Comparator.comparing((Section section) -> section.name().equals(kind.defaultName()))
                .thenComparing(Section::name));
        List<Long> hooks = new ArrayList<>();
        for (Section section : sections) {
            for (long offset = 0; offset + Long.BYTES <= section.size(); offset += Long.BYTES) {
                hooks.add(memory.get(JAVA_LONG_UNALIGNED, startOf(section) + offset));
            }
        }
        return hooks;
    }

    public static void put(MemorySegment memory, long offset, byte[] bytes) {
        MemorySegment.copy(bytes, 0, memory, ValueLayout.JAVA_BYTE, offset, bytes.length);
    }

    private void findReferences() {
        Set<String> defined = new HashSet<>();
        for (Definition definition : object.definitions())
            defined.add(definition.symbol().name());
        for (Section section : object.sections()) {
            for (LocalLabel label : section.contents().labels()) defined.add(label.name());
        }
        for (Section section : object.sections()) {
            for (Relocation relocation : section.contents().relocations()) {
                String name = relocation.symbol();
                RelocationKind kind = relocation.kind();
                if (kind == RelocationKind.GOT_LOAD_32 || kind == RelocationKind.GOT_SLOT_32) slots.put(name, 0L);
                if (defined.contains(name)) continue;
                imports.add(name);
                if (kind == RelocationKind.CALL_32) jumps.put(name, 0L);
            }
        }
    }

    private void place(SectionKind... kinds) {
        for (Section section : object.sections()) {
            if (!List.of(kinds).contains(section.kind())) continue;
            long start = take(section.size(), section.contents().alignment());
            starts.put(section, start);
            for (LocalLabel label : section.contents().labels()) offsets.put(label.name(), start + label.offset());
        }
    }

    private long take(long bytes, int boundary) {
        alignment = Math.max(alignment, boundary);
        long start = (size + boundary - 1) & -(long) boundary;
        size = start + bytes;
        return start;
    }

    private long startOf(Section section) {
        return requireNonNull(starts.get(section));
    }

    private void relocate(MemorySegment memory, long field, Relocation relocation, ToLongFunction<String> addressOf) {
        String name = relocation.symbol();
        if (relocation.kind() == RelocationKind.ABSOLUTE_64) {
            memory.set(JAVA_LONG_UNALIGNED, field, addressOf.applyAsLong(name) + relocation.addend());
            return;
        }
        long target = switch (relocation.kind()) {
            case RELATIVE_32 -> offsetOf(name);
            case CALL_32 -> jumps.containsKey(name) ? jumps.get(name) : offsetOf(name);
            case GOT_LOAD_32, GOT_SLOT_32 -> requireNonNull(slots.get(name));
            default -> throw new IllegalStateException(relocation.kind() + " cannot be applied in memory");
        };
        memory.set(JAVA_INT_UNALIGNED, field, Math.toIntExact(target + relocation.addend() - field));
    }
}
