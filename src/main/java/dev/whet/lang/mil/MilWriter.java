package dev.whet.lang.mil;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.Block;
import dev.whet.ir.Constant;
import dev.whet.ir.Instruction;
import dev.whet.ir.Local;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Slot;
import dev.whet.ir.Value;
import dev.whet.lang.Listing;
import dev.whet.lang.Listing.Line;
import dev.whet.lang.Procedure;
import dev.whet.lang.ProcedureWriter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Writes one procedure as MIL that its dialect's usual interpreter reads. That of the dialect with functions takes no
/// tab after a mnemonic, no sign and no literal after `.>`.
final class MilWriter extends ProcedureWriter {
    private final MilProgram program;
    /// The variables that need no further declaration at the top, such as those whose first mention is one.
    private final Set<String> declared = new HashSet<>();
    /// Holds a literal that is to be printed.
    private final Register scratch;
    private @Nullable String endLabel;

    MilWriter(MilProgram program, Procedure procedure, Names names) {
        super(procedure, names);
        this.program = program;
        scratch = procedure.newTemporary();
    }

    void writeTo(List<Line> listing) {
        writeBlocks();
        if (endLabel != null) addLabel(endLabel);
        if (program.hasFunctions()) listing.add(Line.frame("func " + fitted(procedure.name())));
        procedure.variables().forEach((name, variable) -> declare(listing, fitted(name), variable));
        given().forEach((variable, name) -> declare(listing, name, variable));
        if (!program.hasFunctions()) listing.add(Line.frame(""));
        listing.addAll(lines);
        if (program.hasFunctions()) listing.add(Line.frame("endfunc"));
    }

    private void declare(List<Line> listing, String name, Local variable) {
        if (declared.add(name))
            listing.add(new Line(Listing.Kind.FRAME, declaration(name, variable), 0, isCounter(variable)));
    }

    private String declaration(String name, Local variable) {
        return variable instanceof Slot array
                ? line(Mnemonic.DECLARE_ARRAY, name, String.valueOf(array.size() / Integer.BYTES))
                : line(Mnemonic.DECLARE, name);
    }

    private String line(Mnemonic mnemonic, String... operands) {
        String list = String.join(", ", operands);
        return program.hasFunctions() ? mnemonic.text + " " + list : "\t" + mnemonic.text + "\t" + list;
    }

    @Override
    protected String fitted(String name) {
        return names().fitted(name);
    }

    @Override
    protected @Nullable String ownLabel(Block block) {
        String name = block.name();
        return name == null ? null : fitted(name);
    }

    @Override
    protected String labelLine(String label) {
        return ": " + label;
    }

    @Override
    protected String jumpLine(String label) {
        return line(Mnemonic.JUMP, label);
    }

    @Override
    protected String branchLine(Instruction branch, String label) {
        return line(Mnemonic.BRANCH, label, operand(branch, 0));
    }

    @Override
    protected void write(Instruction instruction, boolean isLast) {
        if (instruction.op() == Op.RETURN) {
            writeReturn(instruction, isLast);
        } else if (instruction.op() == Op.MEMSET) {
            redeclare(instruction, (Slot) instruction.operand(0));
        } else if (isDeclaration(instruction)) {
            redeclare(instruction, instruction.result());
        } else if (!isPartOfNext(instruction)) {
            add(instruction, spell(instruction));
        }
    }

    private boolean isDeclaration(Instruction instruction) {
        return instruction.op() == Op.COPY
                && instruction.operand(0).equals(Constant.i32(0))
                && procedure.isSpelledOut(instruction);
    }

    private void redeclare(Instruction instruction, Local variable) {
        if (!given().containsKey(variable)) declared.add(nameOf(variable));
        add(instruction, declaration(nameOf(variable), variable));
    }

    /// `ret` in `main` crashes the usual interpreter, so only the user's own is kept there.
    private void writeReturn(Instruction exit, boolean isLast) {
        boolean fallsOff = !procedure.isSpelledOut(exit) && exit.operand(0).equals(Constant.i32(0));
        if (fallsOff && isLast) return;
        if (fallsOff && procedure.name().equals("main")) {
            if (endLabel == null) endLabel = names().fresh("END");
            add(exit, jumpLine(endLabel));
        } else {
            add(exit, line(Mnemonic.RETURN, operand(exit, 0)));
        }
    }

    private static boolean isPartOfNext(Instruction instruction) {
        Instruction user = instruction.hasResult() ? fed(instruction) : null;
        return user != null
                && switch (instruction.op()) {
                    case ARGUMENT -> true;
                    case READ ->
                        user.op() == Op.STORE_ELEMENT && user.operand(2).equals(instruction.result());
                    case LOAD_ELEMENT -> user.op() == Op.PRINT;
                    default -> false;
                };
    }

    private String spell(Instruction instruction) {
        Op op = instruction.op();
        Value last = instruction.operandCount() == 0 ? null : instruction.operand(instruction.operandCount() - 1);
        Instruction feeder = last == null ? null : feeder(last, instruction);
        if (op == Op.STORE_ELEMENT && feeder != null && feeder.op() == Op.READ) {
            return line(Mnemonic.READ_ELEMENT, operand(instruction, 0), operand(instruction, 1));
        }
        if (op == Op.PRINT && feeder != null && feeder.op() == Op.LOAD_ELEMENT) {
            return line(Mnemonic.PRINT_ELEMENT, operand(feeder, 0), operand(feeder, 1));
        }
        if (op == Op.PRINT && last instanceof Constant && program.hasFunctions()) {
            add(instruction, line(Mnemonic.COPY, nameOf(scratch), operand(instruction, 0)));
            return line(Mnemonic.PRINT, nameOf(scratch));
        }
        if (op == Op.ADD && last instanceof Constant step && !program.costs().hasConstant(step)) {
            return line(
                    Mnemonic.SUBTRACT,
                    nameOf(instruction.result()),
                    operand(instruction, 0),
                    String.valueOf(-step.low()));
        }
        return switch (op) {
            case NEG -> line(Mnemonic.SUBTRACT, nameOf(instruction.result()), "0", operand(instruction, 0));
            case ARGUMENT -> line(Mnemonic.COPY, nameOf(instruction.result()), "$" + operand(instruction, 0));
            case CALL ->
                line(
                        Mnemonic.CALL,
                        fitted(Procedure.nameOf(requireNonNull(instruction.callee()))),
                        nameOf(instruction.result()));
            default -> spellPlain(instruction);
        };
    }

    private String spellPlain(Instruction instruction) {
        Mnemonic mnemonic = Mnemonic.of(instruction.op());
        if (mnemonic == null) throw unwritable(instruction, "MIL");
        List<String> operands = new ArrayList<>();
        if (instruction.hasResult()) operands.add(nameOf(instruction.result()));
        for (int i = 0; i < instruction.operandCount(); i++) {
            operands.add(operand(instruction, i));
        }
        return line(mnemonic, operands.toArray(new String[0]));
    }

    private String operand(Instruction instruction, int index) {
        Value value = instruction.operand(index);
        if (value instanceof Constant constant) return String.valueOf(constant.low());
        Instruction feeder = feeder(value, instruction);
        return feeder != null && feeder.op() == Op.ARGUMENT ? "$" + operand(feeder, 0) : nameOf((Local) value);
    }
}
