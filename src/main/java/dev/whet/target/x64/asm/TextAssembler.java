package dev.whet.target.x64.asm;

import static dev.whet.codegen.object.AssemblyLayout.symbol;

import dev.whet.codegen.object.FunctionAssembly;
import dev.whet.codegen.object.UnwindStep;
import dev.whet.debug.SourceLine;
import dev.whet.ir.Instruction;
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
import dev.whet.target.x64.isa.X64;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/// Prints a function for the GNU assembler, in AT&T syntax.
public final class TextAssembler implements Assembler {
    private final StringBuilder text = new StringBuilder();
    private final StringBuilder constants = new StringBuilder();
    private final String placePrefix;
    private final ObjIntConsumer<Instruction> origins;
    private boolean prefersVex;

    /// @param placePrefix what the name of each place starts with; its number follows
    public TextAssembler(String placePrefix) {
        this(placePrefix, (_, _) -> {});
    }

    /// An assembler that tells where its text came from.
    ///
    /// @param origins hears each [#origin], with the length of the text so far
    public TextAssembler(String placePrefix, ObjIntConsumer<Instruction> origins) {
        this.placePrefix = placePrefix;
        this.origins = origins;
    }

    @Override
    public void origin(Instruction instruction) {
        origins.accept(instruction, text.length());
    }

    public FunctionAssembly finish() {
        return new FunctionAssembly(text.toString(), constants.toString(), CODE_ALIGNMENT);
    }

    @Override
    public void instruction(X64 opcode, Type type, @Nullable Condition condition, Operand... operands) {
        boolean vex = Vex.applies(opcode, operands, prefersVex);
        text.append(vex && !opcode.needsVex() ? "\tv" : "\t").append(opcode.spelling());
        text.append(condition == null ? suffix(opcode, type) : condition);
        // The destination no longer tells how much memory the source is.
        if (vex && opcode.halvesResult() && !opcode.needsVex()) text.append(type.isWide() ? 'y' : 'x');
        for (int i = operands.length - 1; i >= 0; i--) {
            text.append(i == operands.length - 1 ? " " : ", ");
            if (opcode.format() == Format.TRANSFER && !(operands[i] instanceof Callee)) text.append('*');
            operand(operands[i], opcode.operandBytes(i, type));
        }
        if (vex && Vex.repeatsDestination(opcode, type, operands)) {
            text.append(", ");
            operand(operands[0], opcode.operandBytes(0, type));
        }
        text.append('\n');
    }

    @Override
    public void preferVex() {
        prefersVex = true;
    }

    private static String suffix(X64 opcode, Type type) {
        if (!opcode.isSized() && !opcode.hasLanes()) return "";
        return switch (type) {
            case I8 -> "b";
            case I16 -> "w";
            case I32 -> "l";
            case I64 -> "q";
            case F32 -> "ss";
            case F64 -> "sd";
            case F32X4, F32X8 -> "ps";
            case F64X2, F64X4 -> "pd";
            default -> throw new IllegalArgumentException(opcode + " has no form for " + type);
        };
    }

    private void operand(Operand operand, int bytes) {
        switch (operand) {
            case InRegister(Reg register) -> text.append('%').append(register.spelling(bytes));
            case Immediate(long value) -> text.append('$').append(value);
            case Memory memory -> memory(memory);
            case Linked linked -> linked(linked);
            case ThreadWord(int offset) -> text.append("%fs:").append(offset);
            case Callee(String name) -> text.append(symbol(name)).append("@PLT");
        }
    }

    private void memory(Memory memory) {
        Reg base = memory.base();
        Reg index = memory.index();
        if (memory.displacement() != 0 || base == null) text.append(memory.displacement());
        if (base == null && index == null) return;
        text.append('(');
        if (base != null) text.append('%').append(base.spelling(Long.BYTES));
        if (index != null) text.append(",%").append(index.spelling(Long.BYTES));
        if (index != null && memory.scale() > 1) text.append(',').append(memory.scale());
        text.append(')');
    }

    private void linked(Linked linked) {
        text.append(symbol(linked.symbol())).append(linked.kind().suffix());
        if (linked.addend() > 0) text.append('+');
        if (linked.addend() != 0) text.append(linked.addend());
        Reg base = linked.base();
        text.append("(%")
                .append(base == null ? "rip" : base.spelling(Long.BYTES))
                .append(')');
    }

    @Override
    public void jump(@Nullable Condition condition, int place) {
        String name = condition == null ? "jmp" : "j" + condition;
        text.append('\t')
                .append(name)
                .append(' ')
                .append(symbol(placePrefix + place))
                .append('\n');
    }

    @Override
    public void bind(int place) {
        name(placePrefix + place);
    }

    @Override
    public void name(String name) {
        text.append(symbol(name)).append(":\n");
    }

    @Override
    public void align() {
        text.append("\t.balign ").append(CODE_ALIGNMENT).append('\n');
    }

    @Override
    public void unwind(UnwindStep.Kind kind, Reg register, int offset) {
        UnwindStep step = new UnwindStep(0, kind, register.dwarfNumber(), offset);
        text.append('\t').append(step.directive()).append('\n');
    }

    @Override
    public void line(SourceLine line) {
        text.append("\t.loc ").append(line.file()).append(' ').append(line.line());
        text.append(' ').append(line.column()).append(line.endsPrologue() ? " prologue_end\n" : "\n");
    }

    @Override
    public void literal(String name, int size, long low, long high) {
        beginConstant(name, size);
        constants.append(size == Integer.BYTES ? "\t.long 0x" : "\t.quad 0x").append(Long.toHexString(low));
        for (int word = 1; word < size / Long.BYTES; word++) {
            constants.append(", 0x").append(Long.toHexString(word % 2 == 0 ? low : high));
        }
        constants.append('\n');
    }

    @Override
    public void table(String name, List<String> targets) {
        beginConstant(name, Integer.BYTES);
        for (String target : targets) {
            constants
                    .append("\t.long ")
                    .append(symbol(target))
                    .append(" - ")
                    .append(symbol(name))
                    .append('\n');
        }
    }

    private void beginConstant(String name, int alignment) {
        constants
                .append("\t.balign ")
                .append(alignment)
                .append('\n')
                .append(symbol(name))
                .append(":\n");
    }

    @Override
    public void verbatim(String lines) {
        text.append(lines);
    }

    /// How an operand in memory is written.
    public static String spell(Operand memory) {
        var printer = new TextAssembler("");
        printer.operand(memory, Long.BYTES);
        return printer.text.toString();
    }
}
