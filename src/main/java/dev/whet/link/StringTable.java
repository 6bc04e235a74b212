package dev.whet.link;

import dev.whet.codegen.object.Chunk;
import java.nio.charset.StandardCharsets;

/// An ELF string table: names end with a zero byte, and are referred to by offset.
final class StringTable {
    private final Chunk contents = new Chunk();

    StringTable() {
        contents.put8(0);
    }

    int add(String name) {
        if (name.isEmpty()) return 0;
        int offset = contents.size();
        contents.put(name.getBytes(StandardCharsets.UTF_8));
        contents.put8(0);
        return offset;
    }

    Chunk contents() {
        return contents;
    }
}
