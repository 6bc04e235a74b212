package dev.whet.cli;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.whet.cli.Commands.Result;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeModel;
import java.lang.classfile.MethodTransform;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// `--verify` in a copy of Whet whose allocator forgets that calls destroy registers.
class FaultyAllocatorTest {
    private static final String VICTIM = "dev/whet/codegen/alloc/Occupancy.class";

    @TempDir
    Path folder;

    @Test
    void aWrongAllocationIsNamedWithItsFunction() throws Exception {
        plantFault();
        Path source = Files.writeString(
                folder.resolve("a.c"),
                "int next(void); int sum(void) { int a = next(), b = next(); return a - b * next(); }");
        Path object = folder.resolve("a.o");

        Result result = faultyWhet("cc", "-O2", "--verify", "-c", source, "-o", object);
        result.failed(70, "'allocate'");
        result.failed(70, "'sum'");
        result.failed(70, "does not read");
        assertFalse(Files.exists(object));

        // Nothing but the check notices.
        faultyWhet("cc", "-O2", "-c", source, "-o", object).succeeded();
        assertTrue(Files.exists(object));
    }

    /// Writes the class with nothing left of the method that marks registers as destroyed.
    private void plantFault() throws IOException {
        MethodTransform emptied = (method, element) -> {
            if (element instanceof CodeModel) method.withCode(CodeBuilder::return_);
            else method.with(element);
        };
        ClassTransform fault =
                ClassTransform.transformingMethods(method -> method.methodName().equalsString("block"), emptied);
        Path planted = folder.resolve(VICTIM);
        Files.createDirectories(planted.getParent());
        try (InputStream sound = ClassLoader.getSystemResourceAsStream(VICTIM)) {
            Files.write(planted, ClassFile.of().transformClass(ClassFile.of().parse(sound.readAllBytes()), fault));
        }
    }

    /// Assertions are off, since they would turn the checks on unasked.
    private Result faultyWhet(Object... arguments) throws IOException, InterruptedException {
        List<String> words = new ArrayList<>(Commands.whetProcess(arguments).command());
        words.remove("-ea");
        int classPath = words.indexOf("-cp") + 1;
        words.set(classPath, folder + File.pathSeparator + words.get(classPath));
        return Commands.run(words);
    }
}
