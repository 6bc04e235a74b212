package dev.whet.interp;

import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.whet.analysis.SsaVerifier;
import dev.whet.ir.Constant;
import dev.whet.ir.Function;
import dev.whet.ir.Module;
import dev.whet.ir.eval.Evaluator;
import dev.whet.ir.eval.Samples;
import dev.whet.ir.eval.Samples.Operation;
import dev.whet.ir.text.IrParser;
import dev.whet.source.CompileException;
import dev.whet.source.SourceFile;
import dev.whet.source.Sources;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class InterpreterTest {
    private static final String DECLARATIONS = """
            global @constant read_only = { "text\\0" }
            global @buffer align(8) = { zero 200 }
            function @strlen(ptr) -> i64
            function @strtold(ptr, ptr) -> f80
            function @qsort(ptr, i64, i64, ptr)
            function @abort()
            function @exit(i32)
            function @fork() -> i32
            function @longjmp(ptr, i32)
            function @nowhere()
            function @leave() {
                call @exit(259)
                unreachable
            }
            """;

    private final Sources sources = new Sources();

    /// `body` starts on line 3, and " / " separates its lines.
    private Module program(String body) {
        String text = "whet-ir 1\nfunction @main() -> i32 {\n" + body.replace(" / ", "\n") + "\nreturn 0\n}\n";
        Module module = IrParser.parse(SourceFile.of("test.wir", text + DECLARATIONS), sources);
        SsaVerifier.verify(module);
        return module;
    }

    private static void callMain(Interpreter interpreter, Module module) {
        interpreter.call((Function) requireNonNull(module.find("main")));
    }

    /// The executor's short cuts must mean what the evaluator does.
    @ParameterizedTest
    @EnumSource
    void everyOperationGivesWhatFoldingDoes(Module.Rounding rounding) {
        Module module = new Module("operations");
        module.setRounding(rounding);
        Map<Operation, Function> functions = new LinkedHashMap<>();
        for (Operation operation : Samples.operations()) functions.put(operation, Samples.define(module, operation));
        Samples samples = new Samples();
        try (Interpreter interpreter = new Interpreter(module)) {
            functions.forEach((operation, function) -> {
                for (int i = 0; i < 20; i++) {
                    Constant[] operands = samples.operands(operation);
                    Constant folded = Evaluator.evaluate(operation.op(), operation.result(), 0, rounding, operands);
                    if (folded == null) assertThrows(ProgramStop.class, () -> interpreter.call(function, operands));
                    else
                        assertEquals(
                                folded, interpreter.call(function, operands), operation + Arrays.toString(operands));
                }
            });
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            %x = sdiv i32 1, 0                     | 136 | 3  | division by zero
            %x = srem i64 0x8000000000000000, -1   | 136 | 3  | division of the least integer by -1
            %x = load i32 null+8                   | 139 | 3  | read through a null pointer
            store 0x10000, i8 1                    | 139 | 3  | write at 0x10000, where the program has no memory
            %x = load i64 -8                       | 139 | 3  | read at 0xfffffffffffffff8
            store @constant, i8 1                  | 139 | 3  | write to a constant
            memset @buffer, 0, 8 / memcopy @buffer, null, 1 | 139 | 4 | read through a null pointer
            call i64 @strlen(null)                 | 139 | 3  | read through a null pointer
            call null()                            | 139 | 3  | call through a null pointer
            %f = copy ptr @buffer / call %f()      | 139 | 4  | call through 0x
            call i32 @main()                       | 139 | 3  | stack overflow
            %x = alloca ptr -16 align(16)          | 139 | 3  | stack overflow
            call @longjmp(@buffer, 1)              | 139 | 3  | longjmp to a function that is no longer running
            call @abort()                          | 134 | 3  | the program aborted
            trap / after:                          | 132 | 3  | the program reached a trap
            call @qsort(@buffer, 9, 4, @leave)     | 3   | 17 | the program exited with status 3
            """)
    void aStopHasItsStatusPlaceAndCause(String body, int status, int line, String message) {
        Module module = program(body);
        try (Interpreter interpreter = new Interpreter(module)) {
            ProgramStop stop = assertThrows(ProgramStop.class, () -> callMain(interpreter, module));
            assertTrue(requireNonNull(stop.getMessage()).startsWith(message), stop.getMessage());
            assertEquals(List.of(status, line), List.of(stop.status(), sources.line(stop.position())));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            call f80 @strtold(@constant, null) | cannot call 'strtold', which returns a long double
            call i32 @fork()                   | cannot call 'fork'
            call @nowhere()                    | 'nowhere' is defined neither in the program nor in the C library
            """)
    void whatCannotBeInterpretedIsRefusedByName(String body, String message) {
        Module module = program(body);
        try (Interpreter interpreter = new Interpreter(module)) {
            CompileException refusal = assertThrows(CompileException.class, () -> callMain(interpreter, module));
            assertTrue(requireNonNull(refusal.getMessage()).contains(message), refusal.getMessage());
            assertEquals(3, sources.line(refusal.position()));
        }
    }

    @Test
    void countsEachInstructionAndKeepsToTheLimit() {
        Module module = program("entry: jump loop / loop: %i = phi i32 [entry: 5, loop: %j] / %j = sub i32 %i, 1"
                + " / branch %j, loop, done / done:");
        try (Interpreter interpreter = new Interpreter(module, 17)) {
            callMain(interpreter, module);
            List<String> counts = new ArrayList<>();
            interpreter.forEachCount(
                    (instruction, count) -> counts.add(instruction.op().mnemonic() + " " + count));
            assertEquals(List.of("jump 1", "phi 5", "sub 5", "branch 5", "return 1"), counts);
        }
        try (Interpreter interpreter = new Interpreter(module, 16)) {
            ProgramStop stop = assertThrows(ProgramStop.class, () -> callMain(interpreter, module));
            assertEquals(ProgramStop.Reason.STEP_LIMIT, stop.reason());
        }
    }
}
