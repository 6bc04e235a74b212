package dev.whet.lang.tac;

import dev.whet.ir.Address;
import dev.whet.ir.Block;
import dev.whet.ir.Constant;
import dev.whet.ir.Instruction;
import dev.whet.ir.Local;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Value;
import dev.whet.lang.Listing;
import dev.whet.lang.Listing.Line;
import dev.whet.lang.Procedure;
import dev.whet.lang.ProcedureWriter;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/// Writes one procedure, or a fragment's own text, as three-address code.
final class TacWriter extends ProcedureWriter {
    private static final String INDENT = "    ";

    private final TacProgram program;
    private final boolean isFragment;
    private final Set<String> assigned = new TreeSet<>();
    private final Set<String> shown;
    /// What the next call through a register calls.
    private String callee = "";

    TacWriter(TacProgram program, Procedure procedure, Names names) {
        super(procedure, names);
        this.program = program;
        isFragment = program.isFragment && procedure.name().equals(TacReader.TOP);
        shown = new TreeSet<>(program.shown);
    }

    void writeTo(List<Line> listing) {
        writeBlocks();
        boolean isNamed = !lines.isEmpty() && lines.getFirst().text().equals(labelLine(procedure.name()));
        if (!isNamed && !procedure.name().equals(TacReader.TOP)) {
            listing.add(new Line(Listing.Kind.LABEL, labelLine(procedure.name()), 0, false));
        }
        if (isFragment && !shown.equals(assigned)) {
            listing.add(Line.frame((TacReader.LIVE_COMMENT + " " + String.join(", ", shown)).strip()));
        }
        listing.addAll(lines);
    }

    /// Code that passes have put ahead of a procedure's label must still come under it, so that label moves up, and
    /// jumps to it get another.
    @Override
    protected @Nullable String ownLabel(Block block) {
        boolean startsProcedure = procedure.name().equals(block.name());
        return startsProcedure
                        && !(block.id() == 1 && isSilent(procedure.function().entry()))
                ? null
                : block.name();
    }

    @Override
    protected String labelLine(String label) {
        return label + ":";
    }

    @Override
    protected String jumpLine(String label) {
        return INDENT + "jump " + label;
    }

    @Override
    protected String branchLine(Instruction branch, String label) {
        Instruction test = branch.operand(0).definition();
        return INDENT + "if " + (test != null && isTest(test) ? binary(test) : operand(branch, 0) + " != 0") + " goto "
                + label;
    }

    private static boolean isTest(Instruction instruction) {
        return instruction.op().isComparison()
                && instruction.block().terminator().op() == Op.BRANCH
                && instruction.block().terminator().operand(0).equals(instruction.result());
    }

    @Override
    protected @Nullable String labelOutside(Block block) {
        return isSilent(block) ? exitLabel(block.terminator()) : null;
    }

    private @Nullable String exitLabel(Instruction end) {
        return end.op() == Op.RETURN && end.operand(0) instanceof Constant way && !way.isZero()
                ? program.exits.get((int) way.low() - 1)
                : null;
    }

    /// Whether nothing before the block's terminator needs writing.
    private boolean isSilent(Block block) {
        for (Instruction each = block.terminator().previous(); each != null; each = each.previous()) {
            if (!isSilent(each)) return false;
        }
        return block.successorCount() < 2;
    }

    private boolean isSilent(Instruction instruction) {
        return switch (instruction.op()) {
            case LOAD -> globalName(instruction).equals(instruction.result().name());
            case STORE ->
                instruction.operand(1) instanceof Register register
                        && globalName(instruction).equals(register.name());
            case PRINT -> isFragment && counts(instruction);
            case OPAQUE -> fed(instruction) != null;
            case COPY ->
                instruction.result().name() == null && !instruction.result().isUsed();
            default ->
                instruction.op().isComparison()
                        && (isTest(instruction) || !instruction.result().isUsed());
        };
    }

    private static String globalName(Instruction access) {
        return ((Address) access.operand(0)).symbol().name().substring(TacProgram.GLOBAL_PREFIX.length());
    }

    @Override
    protected void write(Instruction instruction, boolean isLast) {
        if (isFragment && instruction.hasResult() && counts(instruction)) shown.add(nameOf(instruction.result()));
        if (isSilent(instruction)) return;
        switch (instruction.op()) {
            case RETURN -> writeReturn(instruction, isLast);
            case STORE -> assign(instruction, globalName(instruction), operand(instruction, 1));
            case STORE_WORD ->
                statement(instruction, "store " + operand(instruction, 1) + ", (" + operand(instruction, 0) + ")");
            case PARAM -> noteCallee(instruction);
            case CALL -> statement(instruction, "call " + program.callees.getOrDefault(instruction.callee(), callee));
            case PRINT -> {
                if (counts(instruction)) assign(instruction, "arg0", operand(instruction, 0));
                statement(instruction, "call print");
            }
            case READ -> {
                statement(instruction, "call read");
                if (!nameOf(instruction.result()).equals("ret"))
                    assign(instruction, nameOf(instruction.result()), "ret");
            }
            default -> assign(instruction, nameOf(instruction.result()), expression(instruction));
        }
    }

    /// A callee must be a register that this procedure assigns, and that the stores before the call leave alone.
    private void noteCallee(Instruction queuing) {
        callee = operand(queuing, 0);
        if (!assigned.contains(callee) || callee.matches("arg[0-9]+|ret|print|read")) {
            String value = callee;
            callee = names().fresh("t");
            assign(queuing, callee, value);
        }
    }

    private void writeReturn(Instruction exit, boolean isLast) {
        String outside = exitLabel(exit);
        String result = INDENT + "ret := ";
        if (outside != null) {
            add(exit, jumpLine(outside));
        } else if (!lines.isEmpty()
                && procedure.isSpelledOut(exit)
                && lines.getLast().position() == exit.position()
                && lines.getLast().text().startsWith(result)) {
            statement(exit, "return " + lines.removeLast().text().substring(result.length()));
            // A fragment shows only what `:=` assigns.
            if (isFragment && lines.stream().noneMatch(line -> line.text().startsWith(result))) assigned.remove("ret");
        } else if (!isLast || procedure.isSpelledOut(exit) || !procedure.equals(program.procedures.getLast())) {
            statement(exit, "return");
        }
    }

    private void statement(Instruction origin, String text) {
        add(origin, INDENT + text);
    }

    private void assign(Instruction origin, String register, String value) {
        assigned.add(register);
        statement(origin, register + " := " + value);
    }

    private String expression(Instruction instruction) {
        return switch (instruction.op()) {
            case COPY -> operand(instruction, 0);
            case OPAQUE -> handle(instruction);
            case LOAD -> globalName(instruction);
            case LOAD_WORD -> "load (" + operand(instruction, 0) + ")";
            case NEG -> (instruction.operand(0) instanceof Constant ? "- " : "-") + operand(instruction, 0);
            case LOGICAL_NOT -> "!" + operand(instruction, 0);
            default -> {
                if (instruction.op().isComparison()) throw unwritable(instruction, "three-address code");
                yield binary(instruction);
            }
        };
    }

    private String binary(Instruction instruction) {
        for (Map.Entry<String, Op> operator : Statement.OPERATORS) {
            if (operator.getValue() == instruction.op())
                return operand(instruction, 0) + " " + operator.getKey() + " " + operand(instruction, 1);
        }
        throw unwritable(instruction, "three-address code");
    }

    private String handle(Instruction opaque) {
        return program.handles.get((int) ((Constant) opaque.operand(0)).low() - TacProgram.FIRST_HANDLE);
    }

    private String operand(Instruction instruction, int index) {
        Value value = instruction.operand(index);
        if (value instanceof Constant constant) return String.valueOf(constant.low());
        Instruction feeder = feeder(value, instruction);
        return feeder != null && feeder.op() == Op.OPAQUE ? handle(feeder) : nameOf((Local) value);
    }
}
