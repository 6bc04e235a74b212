package dev.whet.target.x64.asm;

import static dev.whet.target.x64.asm.InstructionForms.START;
import static dev.whet.target.x64.asm.InstructionForms.ownBytes;
import static dev.whet.target.x64.asm.InstructionForms.systemBytes;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.whet.ir.Type;
import dev.whet.target.x64.asm.Operand.InRegister;
import dev.whet.target.x64.asm.Operand.Linked;
import dev.whet.target.x64.isa.Condition;
import dev.whet.target.x64.isa.Reg;
import dev.whet.target.x64.isa.X64;
import java.nio.file.Path;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// The encoder's bytes must be those that the system's assembler makes of the printer's text.
class AssemblersTest {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everyFormOfEveryInstruction(boolean vex, @TempDir Path folder) throws Exception {
        new InstructionForms(vex).compareWithSystemAssembler(folder);
    }

    @Test
    void jumpsAreAsShortAsTheyCanBe(@TempDir Path folder) throws Exception {
        Consumer<Assembler> code = assembler -> {
            Random random = new Random(1);
            int places = 2000;
            for (int place = 0; place < places; place++) {
                assembler.bind(place);
                for (int i = random.nextInt(6); i > 0; i--) {
                    assembler.instruction(X64.MOV, Type.I64, new InRegister(Reg.RAX), Linked.near(START, 0));
                }
                Condition condition = random.nextBoolean() ? null : Condition.values()[random.nextInt(16)];
                assembler.jump(condition, Math.clamp(place + random.nextLong(-8, 8), 0, places - 1));
            }
        };
        assertArrayEquals(systemBytes(folder, code), ownBytes(code, 0));
    }

    /// Each jump is pushed out of reach only by the growth of the next, which would take a round for each.
    @Test
    void aLongChainOfGrowingJumpsStillReaches(@TempDir Path folder) throws Exception {
        int jumps = 300;
        Consumer<Assembler> code = assembler -> {
            for (int i = 0; i < jumps + 2; i++) {
                if (i < jumps) assembler.jump(null, i);
                else fill(assembler, 5);
                if (i >= 1) assembler.bind(i - 1);
                fill(assembler, 124);
            }
        };
        assertArrayEquals(systemBytes(folder, code), ownBytes(code, 0));
    }

    @Test
    void paddingReachesTheBoundary() {
        for (int size = 1; size <= Assembler.CODE_ALIGNMENT; size++) {
            BinaryAssembler assembler = new BinaryAssembler();
            fill(assembler, size);
            assembler.align();
            assembler.name("loop");
            assertEquals(
                    Assembler.CODE_ALIGNMENT,
                    assembler.finish().text().labels().getFirst().offset());
        }
    }

    private static void fill(Assembler assembler, int bytes) {
        for (int i = 0; i < bytes; i++) {
            assembler.instruction(X64.RET, Type.VOID);
        }
    }
}
