package dev.whet.pipeline;

import dev.whet.codegen.Target;
import dev.whet.codegen.dwarf.DebugSections;
import dev.whet.codegen.object.AssemblyLayout;
import dev.whet.codegen.object.FunctionAssembly;
import dev.whet.codegen.object.FunctionCode;
import dev.whet.codegen.object.ObjectLayout;
import dev.whet.ir.Function;
import dev.whet.ir.Module;
import dev.whet.link.ElfWriter;
import dev.whet.link.Toolchain;
import dev.whet.source.CompileException;
import dev.whet.source.Sources;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/// The last stage of a compilation to machine code. It encodes or prints each function as soon as that is finished, on
/// whichever thread has it, and afterwards lays the results out in the module's order.
final class Emission {
    /// What to keep of each function.
    enum Goal {
        /// Bytes, or else text if the module needs the system's assembler.
        OBJECT,
        TEXT,
        BYTES,
        BYTES_AND_TEXT
    }

    private final Target target;
    private final Goal goal;
    private final Map<Function, FunctionCode> code = new ConcurrentHashMap<>();
    private final Map<Function, FunctionAssembly> text = new ConcurrentHashMap<>();

    Emission(Target target, Goal goal) {
        this.target = target;
        this.goal = goal;
    }

    /// The stages of `schedule`, and then this one.
    List<Stage> after(List<Stage> schedule) {
        List<Stage> stages = new ArrayList<>(schedule);
        StageInfo last = Compilation.ASSEMBLY;
        stages.add(Stage.function(last.name(), last.summary(), Stage.Form.BACK_END, (function, _) -> emit(function)));
        return stages;
    }

    private void emit(Function function) {
        boolean onlyText =
                goal == Goal.TEXT || (goal == Goal.OBJECT && function.module().needsAssembler());
        if (onlyText || goal == Goal.BYTES_AND_TEXT) text.put(function, target.assembly(function));
        if (!onlyText) code.put(function, target.encode(function));
        function.releaseBody();
    }

    /// A relocatable ELF object.
    ///
    /// @param messages receives what the assembler prints, if one is needed
    byte[] object(Module module, Consumer<String> messages) {
        if (module.needsAssembler()) return assemble(assembly(module), messages);
        return ElfWriter.write(ObjectLayout.layOut(module, code, DebugSections.forObject(module, code)));
    }

    String assembly(Module module) {
        return AssemblyLayout.layOut(module, text, DebugSections.forAssembly(module));
    }

    /// Gives `loader` the code, and its text if it has asked for that, with no debugging information.
    <T> T load(Module module, Loader<T> loader) {
        Consumer<String> listener = loader.assemblyListener();
        if (listener != null) listener.accept(AssemblyLayout.layOut(module, text, List.of()));
        return loader.load(ObjectLayout.layOut(module, code, List.of()));
    }

    private static byte[] assemble(String assembly, Consumer<String> messages) {
        var printed = new ByteArrayOutputStream();
        try {
            return Toolchain.require().assemble(assembly, printed);
        } catch (IOException failure) {
            throw new CompileException(
                    Sources.NONE, "cannot run the assembler on a file in TMPDIR: " + failure.getMessage());
        } finally {
            if (printed.size() > 0) messages.accept(printed.toString(StandardCharsets.UTF_8));
        }
    }
}
