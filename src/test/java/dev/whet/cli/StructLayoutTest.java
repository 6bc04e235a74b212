package dev.whet.cli;

import static dev.whet.cli.Commands.buildAndRun;
import static dev.whet.cli.Commands.buildAndRunWithGcc;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Random structures and unions must have gcc's size and alignment, and each member must occupy the same bits.
class StructLayoutTest {
    private static final List<String> TYPES = List.of("char", "unsigned short", "int", "unsigned long", "__int128");

    private final Random random = new Random(7);
    private final StringBuilder declarations = new StringBuilder();
    private final StringBuilder statements = new StringBuilder();

    @Test
    void agreesWithGcc(@TempDir Path folder) throws Exception {
        for (int i = 0; i < Integer.getInteger("rounds", 300); i++)
            addType((random.nextInt(6) == 0 ? "union" : "struct") + " t" + i);
        Path program = Files.writeString(folder.resolve("layout.c"), """
                #include <stdio.h>
                static void show(const char *name, const void *object, int size, int alignment) {
                    printf("%%s %%d ", name, alignment);
                    for (int i = 0; i < size; i++) printf("%%02x", ((const unsigned char *) object)[i]);
                    printf("\\n");
                }
                #define SHOW(type, m) { static type x = {.m = -1}; show(#type "." #m, &x, sizeof x, _Alignof(type)); }
                %s
                int main(void) {
                %s
                }
                """.formatted(declarations, statements));
        List<String> expected = buildAndRunWithGcc(folder, program).lines().toList();
        List<String> actual = buildAndRun(folder, program).lines().toList();
        for (int i = 0; i < expected.size(); i++) assertEquals(expected.get(i), actual.get(i));
    }

    private void addType(String name) {
        String limit = random.nextInt(4) == 0 ? Integer.toString(1 << random.nextInt(4)) : "";
        declarations
                .append("#pragma pack(")
                .append(limit)
                .append(")\n")
                .append(name)
                .append(" {");
        boolean microsoft = random.nextInt(4) == 0;
        for (int i = random.nextInt(6); i >= 0; i--) addMember(name, "m" + i, microsoft);
        declarations
                .append(" }")
                .append(microsoft ? " __attribute__((ms_struct))" : attributes(4))
                .append(";\n");
    }

    private void addMember(String owner, String name, boolean plain) {
        int rank = random.nextInt(TYPES.size());
        boolean bitField = random.nextInt(3) > 0;
        int width = random.nextInt(8) == 0 ? 0 : 1 + random.nextInt(8 << rank);
        boolean named = !bitField || (width > 0 && random.nextInt(6) > 0);
        declarations.append(' ').append(TYPES.get(rank)).append(' ').append(named ? name : "");
        declarations
                .append(bitField ? ":" + width : "")
                .append(plain ? "" : attributes(10))
                .append(';');
        if (named)
            statements.append("SHOW(").append(owner).append(", ").append(name).append(")\n");
    }

    /// Each attribute appears once in `rarity` times.
    private String attributes(int rarity) {
        String packed = random.nextInt(rarity) == 0 ? " __attribute__((packed))" : "";
        if (random.nextInt(rarity) > 0) return packed;
        return packed + " __attribute__((aligned(" + (1 << random.nextInt(6)) + ")))";
    }
}
