package dev.whet.cli;

import static dev.whet.cli.Commands.run;
import static dev.whet.cli.Commands.whet;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.whet.cli.Commands.Result;
import dev.whet.interp.Interpreter;
import dev.whet.ir.Constant;
import dev.whet.ir.Function;
import dev.whet.ir.Module;
import dev.whet.pipeline.Language;
import dev.whet.pipeline.Level;
import dev.whet.pipeline.Options;
import dev.whet.pipeline.Whet;
import dev.whet.source.SourceFile;
import dev.whet.target.x64.asm.InstructionForms;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/// The kinds of differential test. Each makes a batch of programs from a seed, and compares Whet with a peer on them.
enum Trial {
    /// One of Csmith's programs prints the checksum that it prints under gcc.
    CSMITH {
        @Override
        int compare(long seed, Path folder) throws Exception {
            var program = CsmithProgram.of(seed, folder, folder.resolveSibling("csmith-programs"));
            if (!program.ends()) return 0;
            Path source = Files.writeString(folder.resolve("random.c"), program.text());
            expectAtEachLevel(program.output(), folder, CsmithProgram.FLAGS, source);
            return 1;
        }
    },

    /// Each kernel of a [LoopProgram] gives gcc's results.
    LOOPS {
        @Override
        int compare(long seed, Path folder) throws Exception {
            Path source = Files.writeString(folder.resolve("loops.c"), LoopProgram.generate(seed, KERNELS));
            // Without the flag, gcc 12 folds `0.0 - fabs((double) i)` to a negation, which makes -0.0 of 0.
            String expected =
                    run(buildWithGcc(folder, "-frounding-math", source)).succeeded();
            assertEquals(KERNELS, expected.lines().count());
            expectAtEachLevel(expected, folder, "-w", source);
            return KERNELS;
        }
    },

    /// Each program of [RandomIr] gives in machine code what it gives, unoptimized, in the interpreter.
    IR {
        @Override
        int compare(long seed, Path folder) throws Exception {
            Path source = Files.writeString(folder.resolve("random.wir"), RandomIr.generate(seed, IR_PROGRAMS));
            expectAtEachLevel(interpret(source), folder, source);
            return IR_PROGRAMS;
        }
    },

    /// Each function of an [ExpressionProgram] computes what the evaluator does.
    EXPRESSIONS {
        @Override
        int compare(long seed, Path folder) throws Exception {
            Path source = Files.writeString(folder.resolve("expressions.wir"), ExpressionProgram.generate(seed));
            expectAtEachLevel("", folder, source, compileWithGcc(folder, "checker", ExpressionProgram.CHECKER));
            return ExpressionProgram.FUNCTIONS;
        }
    },

    /// Whet's objects and gcc's call each other, with each signature of an [AbiProgram]. The seed picks the level.
    ABI {
        @Override
        int compare(long seed, Path folder) throws Exception {
            var program = new AbiProgram(seed);
            Path gccCaller = compileWithGcc(folder, "caller", program.caller());
            Path gccCallee = compileWithGcc(folder, "callee", program.callee());
            List<String> level = LEVELS.get(Math.floorMod(seed, LEVELS.size()));
            expect("done\n", level, folder, folder.resolve("caller.c"), gccCallee);
            expect("done\n", level, folder, gccCaller, folder.resolve("callee.c"));
            return AbiProgram.FUNCTIONS;
        }
    },

    /// Every form of every instruction, with random operands, is encoded as the system's assembler does it. They make
    /// one program.
    ENCODER {
        @Override
        int compare(long seed, Path folder) throws Exception {
            InstructionForms.withRandomOperands(seed).compareWithSystemAssembler(folder);
            return 1;
        }
    };

    private static final List<List<String>> LEVELS =
            List.of(List.of("-O0"), List.of("-O1"), List.of("-O2"), List.of("-O3", "-march=native"));
    private static final int KERNELS = 60;
    private static final int IR_PROGRAMS = 50;
    /// Processor time, which unlike the clock does not depend on the machine's load.
    private static final int WHET_SECONDS = 20;

    /// Leaves its files in `folder`, and beside it what a later run can use again. Returns how many programs it
    /// compared.
    ///
    /// @throws AssertionError if Whet fails, or a result differs
    abstract int compare(long seed, Path folder) throws Exception;

    private static void expectAtEachLevel(String expected, Path folder, Object... inputs) throws Exception {
        Files.writeString(folder.resolve("expected.txt"), expected);
        for (List<String> level : LEVELS) expect(expected, level, folder, inputs);
    }

    private static void expect(String expected, List<String> level, Path folder, Object... inputs) throws Exception {
        Path program = folder.resolve("by-whet");
        String context = "at " + String.join(" ", level);
        Result build = whet("cc", level, "-o", program, List.of(inputs), "-lm");
        assertEquals(0, build.status(), () -> "the build failed " + context + ":\n" + build.err());
        Result result = runFor(WHET_SECONDS, program);
        assertEquals(0, result.status(), "the exit status " + context);
        List<String> wanted = expected.lines().toList();
        List<String> actual = result.out().lines().toList();
        for (int i = 0; i < Math.max(wanted.size(), actual.size()); i++) {
            assertEquals(lineAt(i, wanted), lineAt(i, actual), "line " + (i + 1) + " of the output " + context);
        }
    }

    private static String lineAt(int index, List<String> lines) {
        return index < lines.size() ? lines.get(index) : "no more lines";
    }

    private static String interpret(Path source) throws IOException {
        Module module = new Whet(new Options().level(Level.O0), System.err::print)
                .open(SourceFile.read(source), Language.WHET_IR)
                .optimized();
        var checksums = new StringBuilder();
        try (var interpreter = new Interpreter(module)) {
            for (int number = 0; number < IR_PROGRAMS; number++) {
                var program = (Function) module.find("p" + number);
                checksums
                        .append(interpreter
                                .call(program, Constant.i64(RandomIr.argument(number)))
                                .low())
                        .append('\n');
            }
        }
        return checksums.toString();
    }

    private static Result runFor(int seconds, Path program) throws Exception {
        return run("prlimit", "--core=0", "--cpu=" + seconds, program);
    }

    private static Path buildWithGcc(Path folder, Object... inputs) throws Exception {
        Path program = folder.resolve("by-gcc");
        run("gcc", "-w", "-o", program, List.of(inputs), "-lm").succeeded();
        return program;
    }

    private static Path compileWithGcc(Path folder, String name, String text) throws Exception {
        Path object = folder.resolve(name + ".o");
        run("gcc", "-w", "-c", Files.writeString(folder.resolve(name + ".c"), text), "-o", object)
                .succeeded();
        return object;
    }
}
