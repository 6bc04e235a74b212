package dev.whet.cli;

import static dev.whet.cli.Commands.run;
import static dev.whet.cli.Commands.whet;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// The attribute `retain` keeps a definition, and no more, when the linker drops unused sections.
class RetainTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"-c, kept.o", "-S, kept.s"})
    void definitionsOutliveTheLinkersCollection(String mode, String output) throws Exception {
        Path source = Files.writeString(folder.resolve("kept.c"), """
                #define KEEP __attribute__((retain))
                int dropped_variable = 1;
                void dropped_function(void) {}
                KEEP static const char kept_text[] = "version 1";
                KEEP int kept_tentative;
                KEEP _Thread_local int kept_per_thread = 2;
                __attribute__((section("table"))) int neighbour = 3;
                KEEP __attribute__((section("table"))) int kept_entry = 4;
                KEEP static int kept_function(void) { return 5; }
                int kept_target = 6;
                KEEP extern int kept_alias __attribute__((alias("kept_target")));
                """);
        Path main = Files.writeString(folder.resolve("main.c"), "int main(void) {}");
        Path program = folder.resolve("program");
        whet("cc", "-O2", "-fcommon", mode, source, "-o", folder.resolve(output))
                .succeeded();
        run("gcc", "-Wl,--gc-sections", main, folder.resolve(output), "-o", program)
                .succeeded();

        String names = run("nm", program).succeeded();
        for (String kept : List.of("text", "tentative", "per_thread", "entry", "function", "alias")) {
            assertTrue(names.contains("kept_" + kept), kept);
        }
        assertFalse(names.contains("dropped_"), names);
    }
}
