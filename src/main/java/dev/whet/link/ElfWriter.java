package dev.whet.link;

import dev.whet.codegen.object.Chunk;
import dev.whet.codegen.object.ObjectCode;
import dev.whet.codegen.object.Relocation;
import dev.whet.codegen.object.RelocationKind;
import dev.whet.codegen.object.Section;
import dev.whet.codegen.object.SectionKind;
import dev.whet.source.CompileException;
import dev.whet.source.Sources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Writes a relocatable ELF object for x86-64, as the System V ABI and its x86-64 supplement lay it out: the file
/// header, each section's bytes, and then the table of section headers.
public final class ElfWriter {
    private static final int HEADER_SIZE = 64;
    private static final int SECTION_TABLE_OFFSET_FIELD = 40;
    private static final int RELOCATION_SIZE = 24;

    /// Each section may bring a section of relocations, and indexes from 0xff00 up are reserved.
    private static final int MAX_SECTIONS = 32_000;

    private static final int PROGRAM_BITS = 1;
    private static final int SYMBOL_TABLE = 2;
    private static final int STRING_TABLE = 3;
    private static final int RELOCATIONS = 4;
    private static final int NOTE = 7;
    private static final int NO_BITS = 8;
    private static final int INIT_ARRAY = 14;
    private static final int FINI_ARRAY = 15;
    private static final int PREINIT_ARRAY = 16;

    private static final int WRITABLE = 0x1;
    private static final int ALLOCATED = 0x2;
    private static final int EXECUTABLE = 0x4;
    private static final int INFO_IS_SECTION = 0x40;
    private static final int THREAD_LOCAL = 0x400;
    private static final int RETAINED = 0x200000;

    /// The linker reads [#RETAINED] only in a file that says it follows GNU's extensions.
    private static final int GNU_ABI = 3;

    // The tables come first, so that their indexes are known while the rest is built.
    private static final int SECTION_NAMES_INDEX = 1;
    private static final int SYMBOL_NAMES_INDEX = 2;
    private static final int SYMBOLS_INDEX = 3;

    /// One entry of the section table. The meaning of `link` and `info` depends on the type.
    private static final class Header {
        final String name;
        final int nameOffset;
        final int type;
        final Chunk contents;
        int flags;
        int link;
        int info;
        int entrySize;
        long zeroFilledSize;

        Header(String name, int nameOffset, int type, Chunk contents) {
            this.name = name;
            this.nameOffset = nameOffset;
            this.type = type;
            this.contents = contents;
        }
    }

    private final List<Header> headers = new ArrayList<>();
    private final StringTable sectionNames = new StringTable();
    private final SymbolTable symbols;

    private ElfWriter(ObjectCode code) {
        Map<Section, Integer> indexes = new HashMap<>();
        for (Section section : code.sections()) {
            indexes.put(section, SYMBOLS_INDEX + 1 + indexes.size());
        }
        symbols = new SymbolTable(code, indexes);
    }

    public static byte[] write(ObjectCode code) {
        if (code.sections().size() > MAX_SECTIONS) {
            throw new CompileException(Sources.NONE, "an object can have at most " + MAX_SECTIONS + " sections");
        }
        var writer = new ElfWriter(code);
        writer.addTables();
        for (Section section : code.sections()) {
            writer.add(section);
        }
        if (!code.unwind().isEmpty())
            writer.add(".eh_frame", PROGRAM_BITS, EhFrame.of(code.unwind())).flags = ALLOCATED;
        // Without this note the linker makes the stack executable.
        writer.add(".note.GNU-stack", PROGRAM_BITS, new Chunk());
        writer.addRelocations();
        return writer.file();
    }

    private void addTables() {
        add(".shstrtab", STRING_TABLE, sectionNames.contents());
        add(".strtab", STRING_TABLE, symbols.names());
        Header table = add(".symtab", SYMBOL_TABLE, symbols.entries());
        table.link = SYMBOL_NAMES_INDEX;
        table.info = symbols.firstGlobal();
        table.entrySize = SymbolTable.ENTRY_SIZE;
    }

    private void add(Section section) {
        SectionKind kind = section.kind();
        int type = switch (kind) {
            case TEXT, READ_ONLY, READ_ONLY_AFTER_RELOCATION, DATA, THREAD_DATA, DEBUG -> PROGRAM_BITS;
            case NOTES, PROPERTIES -> NOTE;
            case ZERO, THREAD_ZERO -> NO_BITS;
            case EARLY_CONSTRUCTORS -> PREINIT_ARRAY;
            case CONSTRUCTORS -> INIT_ARRAY;
            case DESTRUCTORS -> FINI_ARRAY;
        };
        Header header = add(section.name(), type, section.contents());
        header.flags = (kind == SectionKind.DEBUG ? 0 : ALLOCATED)
                | (kind == SectionKind.TEXT ? EXECUTABLE : 0)
                | (kind.isWritable() ? WRITABLE : 0)
                | (kind.isThreadLocal() ? THREAD_LOCAL : 0)
                | (section.isLinkerRoot() ? RETAINED : 0);
        if (type == NO_BITS) header.zeroFilledSize = section.size();
        if (type == INIT_ARRAY || type == FINI_ARRAY || type == PREINIT_ARRAY) header.entrySize = Long.BYTES;
    }

    private Header add(String name, int type, Chunk contents) {
        var header = new Header(name, sectionNames.add(name), type, contents);
        headers.add(header);
        return header;
    }

    private void addRelocations() {
        int count = headers.size();
        for (int index = 1; index <= count; index++) {
            Header subject = headers.get(index - 1);
            if (subject.contents.relocations().isEmpty()) continue;
            Header header = add(".rela" + subject.name, RELOCATIONS, encode(subject.contents.relocations()));
            header.flags = INFO_IS_SECTION;
            header.link = SYMBOLS_INDEX;
            header.info = index;
            header.entrySize = RELOCATION_SIZE;
        }
    }

    private Chunk encode(List<Relocation> relocations) {
        var out = new Chunk();
        out.requireAlignment(Long.BYTES);
        for (Relocation relocation : relocations) {
            SymbolTable.Reference target = symbols.resolve(relocation.symbol());
            out.put64(relocation.offset());
            out.put32(typeOf(relocation.kind()));
            out.put32(target.index());
            out.put64(relocation.addend() + target.offset());
        }
        return out;
    }

    private static int typeOf(RelocationKind kind) {
        return switch (kind) {
            case ABSOLUTE_64 -> 1; // R_X86_64_64
            case RELATIVE_32 -> 2; // R_X86_64_PC32
            case CALL_32 -> 4; // R_X86_64_PLT32
            case GOT_SLOT_32 -> 9; // R_X86_64_GOTPCREL
            case ABSOLUTE_32 -> 10; // R_X86_64_32
            case THREAD_BLOCK_OFFSET_32 -> 21; // R_X86_64_DTPOFF32
            case THREAD_DYNAMIC_32 -> 19; // R_X86_64_TLSGD
            case THREAD_OFFSET_SLOT_32 -> 22; // R_X86_64_GOTTPOFF
            case THREAD_OFFSET_32 -> 23; // R_X86_64_TPOFF32
            case GOT_LOAD_32 -> 42; // R_X86_64_REX_GOTPCRELX
        };
    }

    private byte[] file() {
        var out = new Chunk();
        var table = new Chunk();
        fileHeader(out);
        table.fill(HEADER_SIZE, 0); // Section 0 means "none".
        for (Header header : headers) {
            out.align(Long.BYTES, 0);
            sectionHeader(table, header, out.size());
            out.putBytesOf(header.contents);
        }
        out.align(Long.BYTES, 0);
        out.patch32(SECTION_TABLE_OFFSET_FIELD, out.size());
        out.putBytesOf(table);
        return out.toByteArray();
    }

    private void fileHeader(Chunk out) {
        out.put(new byte[] {0x7f, 'E', 'L', 'F', 2, 1, 1}); // 64 bits, little-endian, version 1.
        boolean retains = false;
        for (Header header : headers) retains |= (header.flags & RETAINED) != 0;
        out.fill(1, retains ? GNU_ABI : 0);
        out.fill(8, 0);
        out.put16(1); // Relocatable.
        out.put16(62); // x86-64.
        out.put32(1); // The version again.
        out.fill(3 * Long.BYTES, 0); // No entry point and no segments; the section table's offset comes later.
        out.put32(0); // Flags.
        out.put16(HEADER_SIZE);
        out.put32(0); // The size and number of segment headers.
        out.put16(HEADER_SIZE);
        out.put16(headers.size() + 1);
        out.put16(SECTION_NAMES_INDEX);
    }

    private static void sectionHeader(Chunk out, Header header, int offset) {
        out.put32(header.nameOffset);
        out.put32(header.type);
        out.put64(header.flags);
        out.put64(0); // No address yet.
        out.put64(offset);
        out.put64(header.contents.size() + header.zeroFilledSize);
        out.put32(header.link);
        out.put32(header.info);
        out.put64(header.contents.alignment());
        out.put64(header.entrySize);
    }
}
