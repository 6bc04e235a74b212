package dev.whet.target.x64.asm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.whet.codegen.object.Chunk;
import dev.whet.codegen.object.Relocation;
import dev.whet.ir.Constant;
import dev.whet.ir.Type;
import dev.whet.target.x64.asm.Operand.Callee;
import dev.whet.target.x64.asm.Operand.Immediate;
import dev.whet.target.x64.asm.Operand.InRegister;
import dev.whet.target.x64.asm.Operand.Linked;
import dev.whet.target.x64.asm.Operand.Memory;
import dev.whet.target.x64.asm.Operand.ThreadWord;
import dev.whet.target.x64.isa.Condition;
import dev.whet.target.x64.isa.Format;
import dev.whet.target.x64.isa.Reg;
import dev.whet.target.x64.isa.Shape;
import dev.whet.target.x64.isa.X64;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Every form of every instruction, with the operands at which encodings change, or with random ones.
public final class InstructionForms {
    static final String START = "start";

    private static final List<Operand> GENERAL = registers(Reg.RAX, Reg.RCX, Reg.RSP, Reg.RSI, Reg.R8, Reg.R13);
    private static final List<Operand> VECTOR = registers(Reg.XMM0, Reg.XMM5, Reg.XMM12);
    private static final List<Operand> SMALL = List.of(new Immediate(1), new Immediate(9));
    private static final List<Operand> MEMORY = List.of(
            Memory.at(Reg.RAX, 0),
            Memory.at(Reg.RSP, 0),
            Memory.at(Reg.RBP, 0),
            Memory.at(Reg.R12, 127),
            Memory.at(Reg.R13, 0),
            Memory.at(Reg.RDI, -129),
            new Memory(Reg.RSP, Reg.R12, 8, -128),
            new Memory(Reg.R13, Reg.RBP, 1, 0),
            new Memory(Reg.RBX, Reg.R9, 2, 128),
            new Memory(null, Reg.R15, 4, 0),
            new Memory(null, null, 1, 4096),
            Linked.near(START, 3),
            new ThreadWord(0));

    /// From a high register, the system's assembler picks the other encoding of these, which is a byte shorter.
    private static final List<X64> HAVE_TWO_ENCODINGS = List.of(X64.MOVSS_MERGE, X64.MOVSD_MERGE, X64.MOVQ_LOW);

    private record Line(X64 opcode, Type type, @Nullable Condition condition, List<Operand> operands, boolean vex) {
        void addTo(Assembler assembler) {
            if (vex) assembler.preferVex();
            assembler.instruction(opcode, type, condition, operands.toArray(Operand[]::new));
        }
    }

    private final List<Line> lines = new ArrayList<>();
    private final boolean vex;

    InstructionForms(boolean vex) {
        this.vex = vex;
        for (X64 opcode : X64.values()) {
            int before = lines.size();
            for (Type type : typesOf(opcode)) {
                addForms(opcode, type);
                if (vex && hasWideForm(opcode, type)) addForms(opcode, type.doubled());
            }
            assertTrue(lines.size() > before, opcode + " is not tested");
        }
    }

    public static InstructionForms withRandomOperands(long seed) {
        var random = new SplittableRandom(seed);
        var forms = new InstructionForms(random.nextBoolean());
        forms.lines.replaceAll(line -> {
            if (line.vex() && HAVE_TWO_ENCODINGS.contains(line.opcode())) return line;
            List<Operand> operands = line.operands().stream()
                    .map(operand -> vary(operand, line, random))
                    .toList();
            return new Line(line.opcode(), line.type(), line.condition(), operands, line.vex());
        });
        return forms;
    }

    /// Another operand of the same kind.
    private static Operand vary(Operand operand, Line line, SplittableRandom random) {
        int number = random.nextInt() >> random.nextInt(Integer.SIZE);
        return switch (operand) {
            case InRegister(Reg register)
            when register == Reg.RCX && line.opcode().format() == Format.SHIFT -> operand;
            case InRegister(Reg register) -> new InRegister(Reg.of((register.number() & 16) + random.nextInt(16)));
            case Immediate _ when SMALL.contains(operand) -> new Immediate(random.nextInt(1, 64));
            case Immediate(long value) when value != (int) value -> new Immediate(random.nextLong());
            case Immediate _ -> new Immediate(Constant.of(line.type(), number).low());
            case Memory _ -> {
                Reg base = random.nextInt(8) == 0 ? null : Reg.of(random.nextInt(16));
                Reg index = Reg.of(random.nextInt(16));
                yield index == Reg.RSP || random.nextBoolean()
                        ? new Memory(base, null, 1, number)
                        : new Memory(base, index, 1 << random.nextInt(4), number);
            }
            default -> operand;
        };
    }

    /// The encoder's bytes must be those that the system's assembler makes of the printer's text.
    public void compareWithSystemAssembler(Path folder) throws IOException, InterruptedException {
        byte[] expected = systemBytes(folder, assembler -> lines.forEach(line -> line.addTo(assembler)));
        int offset = 0;
        for (Line line : lines) {
            byte[] actual = ownBytes(line::addTo, offset);
            String wanted = HexFormat.of().formatHex(Arrays.copyOfRange(expected, offset, offset + actual.length));
            assertEquals(wanted, HexFormat.of().formatHex(actual), () -> text(line::addTo));
            offset += actual.length;
        }
        assertEquals(expected.length, offset);
    }

    private static boolean hasWideForm(X64 opcode, Type type) {
        return type.isVector()
                && !type.isWide()
                && !opcode.name().matches(".*_BY_VECTOR|MOV[HL]+PS")
                && (opcode.hasLanes()
                        || opcode.name().matches("P(?!INSR|EXTR|MOVMSK|REFETCH|AUSE).*|.*PS|.*2(PD|DQ)|VPB.*"));
    }

    private static List<Type> typesOf(X64 opcode) {
        if (opcode.hasByteForm()) return List.of(Type.I8, Type.I16, Type.I32, Type.I64);
        if (opcode.hasLanes()) return List.of(Type.F32, Type.F64, Type.F32X4, Type.F64X2);
        return switch (opcode) {
            case VEXTRACTI128, VINSERTI128 -> List.of(Type.I32X8);
            case ANDN, SHLX, SHRX, SARX, RORX -> List.of(Type.I32, Type.I64);
            case SET -> List.of(Type.I8);
            case PUSH, POP, CALL, JMP -> List.of(Type.PTR);
            case MOVD_TO_VECTOR, MOVD_FROM_VECTOR, PMOVMSKB, MOVMSKPS, MOVMSKPD, PEXTRW -> List.of(Type.I32);
            case MOVSL, MOVQ_TO_VECTOR, MOVQ_FROM_VECTOR -> List.of(Type.I64);
            case CMOV, BSWAP, CVTTSS2SI, CVTTSD2SI, CVTSS2SI, CVTSD2SI -> List.of(Type.I32, Type.I64);
            default -> opcode.isSized() ? List.of(Type.I32, Type.I64) : List.of(Type.I32X4);
        };
    }

    private void addForms(X64 opcode, Type type) {
        List<Operand> own = type.isIntegerOrPointer() ? GENERAL : VECTOR;
        List<Operand> anywhere = both(own, MEMORY);
        switch (opcode) {
            case LEA -> add(opcode, type, List.of(GENERAL, MEMORY.subList(0, MEMORY.size() - 1)));
            case XCHG, LOCK_XADD, LOCK_CMPXCHG -> add(opcode, type, List.of(MEMORY, GENERAL));
            case MOVLPS, MOVHPS -> add(opcode, type, List.of(VECTOR, MEMORY));
            case MOVHPS_STORE -> add(opcode, type, List.of(MEMORY, VECTOR));
            case CVTSI2SS, CVTSI2SD, CVTSI2SS_MERGE, CVTSI2SD_MERGE, MOVD_TO_VECTOR ->
                add(opcode, type, List.of(VECTOR, anywhere));
            case MOVQ_TO_VECTOR -> add(opcode, type, List.of(VECTOR, GENERAL));
            case MOVD_FROM_VECTOR, MOVQ_FROM_VECTOR, PMOVMSKB, MOVMSKPS, MOVMSKPD ->
                add(opcode, type, List.of(GENERAL, VECTOR));
            case PEXTRW -> add(opcode, type, List.of(GENERAL, VECTOR, SMALL));
            case MOVSS_MERGE, MOVSD_MERGE, MOVHLPS, MOVQ_LOW ->
                add(opcode, type, List.of(VECTOR, VECTOR.subList(0, 2)));
            case CVTTSS2SI, CVTTSD2SI, CVTSS2SI, CVTSD2SI -> add(opcode, type, List.of(GENERAL, both(VECTOR, MEMORY)));
            case FCMP, CMPSS, CMPSD, PSHUFD, PSHUFLW, PSHUFHW, SHUFPS ->
                add(opcode, type, List.of(VECTOR, anywhere, SMALL));
            case VEXTRACTI128 -> add(opcode, type, List.of(anywhere, VECTOR, SMALL));
            case VINSERTI128 -> add(opcode, type, List.of(VECTOR, VECTOR, anywhere, SMALL));
            case RORX -> add(opcode, type, List.of(GENERAL, anywhere, SMALL));
            case PINSRW -> add(opcode, type, List.of(VECTOR, GENERAL, SMALL));
            case BT_CONSTANT -> add(opcode, type, List.of(anywhere, SMALL));
            default -> addFormsOfFormat(opcode, type, own, anywhere);
        }
    }

    private void addFormsOfFormat(X64 opcode, Type type, List<Operand> own, List<Operand> anywhere) {
        switch (opcode.format()) {
            case BARE -> add(opcode, type, List.of());
            case ARITHMETIC, MOVE, TEST, EITHER_WAY -> {
                add(opcode, type, List.of(own, anywhere));
                add(opcode, type, List.of(MEMORY, own));
                if (type.isInteger()) add(opcode, type, List.of(anywhere, constants(type)));
                if (opcode == X64.MOV && type == Type.I64)
                    add(opcode, type, List.of(own, List.of(new Immediate(1L << 31))));
            }
            case SHIFT -> add(opcode, type, List.of(anywhere, both(SMALL, registers(Reg.RCX))));
            case MULTIPLY_CONSTANT -> add(opcode, type, List.of(own, anywhere, constants(type)));
            case REG_RM -> add(opcode, type, List.of(own, anywhere));
            case REG_REG_RM -> add(opcode, type, List.of(own, own, anywhere));
            case REG_RM_REG -> add(opcode, type, List.of(own, anywhere, own));
            case RM_REG -> add(opcode, type, List.of(anywhere, own));
            case RM -> {
                if (type.isInteger()) add(opcode, type, List.of(anywhere));
                else add(opcode, type, opcode.shape() == Shape.UPDATE ? List.of(VECTOR, SMALL) : List.of(MEMORY));
            }
            case IN_OPCODE -> add(opcode, type, List.of(own));
            case TRANSFER ->
                add(opcode, type, List.of(opcode == X64.CALL ? both(anywhere, List.of(new Callee(START))) : anywhere));
        }
    }

    /// Adds the instruction with every combination of the given choices for its operands.
    private void add(X64 opcode, Type type, List<List<Operand>> choices) {
        List<List<Operand>> combinations = List.of(List.of());
        for (List<Operand> choice : choices) {
            combinations = combinations.stream()
                    .flatMap(start -> choice.stream().map(operand -> both(start, List.of(operand))))
                    .toList();
        }
        for (List<Operand> operands : combinations) {
            boolean conditional = opcode == X64.CMOV || opcode == X64.SET;
            lines.add(
                    new Line(opcode, type, conditional ? Condition.values()[lines.size() % 16] : null, operands, vex));
        }
    }

    private static List<Operand> constants(Type type) {
        return Stream.of(0, 127, 128, -128, -129, Integer.MAX_VALUE, Integer.MIN_VALUE)
                .<Operand>map(value -> new Immediate(Constant.of(type, value).low()))
                .toList();
    }

    private static List<Operand> registers(Reg... registers) {
        return Stream.of(registers).<Operand>map(InRegister::new).toList();
    }

    private static List<Operand> both(List<Operand> first, List<Operand> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    /// The encoding of code that is placed `offset` bytes after [#START].
    static byte[] ownBytes(Consumer<Assembler> code, int offset) {
        BinaryAssembler assembler = new BinaryAssembler();
        code.accept(assembler);
        Chunk text = assembler.finish().text();
        for (Relocation relocation : text.relocations()) {
            text.patch32(relocation.offset(), (int) relocation.addend() - offset - relocation.offset());
        }
        return text.toByteArray();
    }

    private static String text(Consumer<Assembler> code) {
        TextAssembler assembler = new TextAssembler(".L");
        code.accept(assembler);
        return assembler.finish().text();
    }

    static byte[] systemBytes(Path folder, Consumer<Assembler> code) throws IOException, InterruptedException {
        Files.writeString(folder.resolve("code.s"), START + ":\n" + text(code));
        run(folder, "as", "--fatal-warnings", "code.s", "-o", "code.o");
        run(folder, "objcopy", "-O", "binary", "-j", ".text", "code.o", "code.bin");
        return Files.readAllBytes(folder.resolve("code.bin"));
    }

    private static void run(Path folder, String... command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertEquals(0, process.waitFor(), output);
    }
}
