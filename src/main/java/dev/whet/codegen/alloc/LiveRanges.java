package dev.whet.codegen.alloc;

import dev.whet.analysis.IntList;
import dev.whet.codegen.Constraints;
import dev.whet.codegen.alloc.Occurrence.Need;
import dev.whet.codegen.alloc.Variable.PhiInput;
import dev.whet.ir.Block;
import dev.whet.ir.Flag;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Finds where each variable is live, read and written, and where instructions take registers for themselves.
///
/// A fixed or tied operand is served by a move just before its instruction, and a fixed result by one just after. So no
/// variable is ever bound to a register: it only has a reason to prefer the one that makes the move vanish.
final class LiveRanges {
    final List<Variable> variables = new ArrayList<>();
    final List<Occurrence> occurrences = new ArrayList<>();

    private final Timeline timeline;
    private final Occupancy occupancy;
    private final Constraints constraints = new Constraints();
    private final OperandOrder operandOrder;
    private final @Nullable Variable[] byRegister;
    private final @Nullable Occurrence[] firstInStep;
    /// During the backward walk, by register id: where the variable's current segment ends, or 0 if dead.
    private final int[] liveUntil;

    private float frequency;

    LiveRanges(Timeline timeline, Occupancy occupancy) {
        this.timeline = timeline;
        this.occupancy = occupancy;
        Function function = timeline.function;
        byRegister = new Variable[function.registerCount()];
        liveUntil = new int[function.registerCount()];
        firstInStep = new Occurrence[timeline.length() / Timeline.STEP];
        operandOrder = new OperandOrder(function.registerCount());
        for (Block block : timeline.order) {
            createVariables(block);
        }
        BlockBoundaries boundaries = new BlockBoundaries(timeline, this);
        for (int i = timeline.order.size() - 1; i >= 0; i--) {
            walk(timeline.order.get(i), boundaries.liveAtEnd(i), boundaries.liveOnlyFromStart(i));
        }
        for (Variable variable : variables) {
            variable.segments.finishPrepending();
        }
    }

    /// Whether the instruction only gives another name to a register, and so disappears.
    static boolean isRenaming(Instruction instruction) {
        return instruction.op() == Op.COPY && instruction.operand(0) instanceof Register;
    }

    Variable variableOf(Value register) {
        Variable variable = byRegister[((Register) register).id()];
        if (variable == null) {
            throw new IllegalStateException(register + " is used where it has no definition");
        }
        return variable;
    }

    /// The head of the list of an instruction's occurrences.
    @Nullable
    Occurrence firstIn(int step) {
        return firstInStep[step / Timeline.STEP];
    }

    private void createVariables(Block block) {
        for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
            if (!instruction.hasResult()) {
                continue;
            }
            Register result = instruction.result();
            Variable variable;
            if (isRenaming(instruction)) {
                variable = variableOf(instruction.operand(0));
                variable.type = result.type().bits() > variable.type.bits() ? result.type() : variable.type;
            } else {
                Value constant = instruction.op() == Op.COPY ? instruction.operand(0) : null;
                variable = new Variable(result, variables.size(), block, constant);
                variables.add(variable);
            }
            byRegister[result.id()] = variable;
            operandOrder.noteOrigins(instruction, constraints);
        }
    }

    private void walk(Block block, IntList opening, IntList closing) {
        frequency = timeline.frequencies.of(block);
        int start = timeline.start(block);
        int end = timeline.end(block);
        for (int i = 0; i < opening.size(); i++) {
            open(variables.get(opening.get(i)), end);
        }
        for (int step = end - Timeline.STEP; step > start; step -= Timeline.STEP) {
            Instruction instruction = timeline.instructionAt(step);
            if (!isRenaming(instruction)) {
                visit(instruction, step);
            }
        }
        for (Instruction phi = block.first(); phi != null && phi.isPhi(); phi = phi.next()) {
            definePhi(phi, start + Timeline.READ);
        }
        for (int i = 0; i < closing.size(); i++) {
            Variable variable = variables.get(closing.get(i));
            if (isLive(variable)) {
                close(variable, start);
            }
        }
    }

    private void definePhi(Instruction phi, int point) {
        Variable variable = variableOf(phi.result());
        define(variable, point);
        variable.inputs = new ArrayList<>(phi.operandCount());
        for (int i = 0; i < phi.operandCount(); i++) {
            Value value = phi.operand(i);
            Variable source = value instanceof Register ? variableOf(value) : null;
            variable.inputs.add(new PhiInput(phi.block().inEdge(i), source, value));
        }
    }

    private void visit(Instruction instruction, int step) {
        Instruction following = timeline.instructionAfter(step);
        for (Instruction joined = instruction.next();
                joined != null && !joined.equals(following);
                joined = joined.next()) {
            visitResult(joined, step);
        }
        Occurrence result = visitResult(instruction, step);
        if (instruction.has(Flag.RETURNS_TWICE)) {
            for (Variable variable : variables) {
                variable.survivesLongjmp |= isLive(variable) && variable.constant == null;
            }
        }
        occupancy.block(constraints.clobberedEarly(), step + Timeline.READ);
        occupancy.block(constraints.clobbered(), step + Timeline.WRITE);
        visitOperands(instruction, step, result);
    }

    private @Nullable Occurrence visitResult(Instruction instruction, int step) {
        constraints.load(instruction);
        if (!instruction.hasResult()) {
            return null;
        }
        Variable variable = variableOf(instruction.result());
        int fixed = constraints.fixedResult();
        boolean early = constraints.hasEarlyResult() || constraints.tied() != Constraints.NONE;
        boolean moved = fixed != Constraints.NONE || variable.constant != null;
        if (fixed != Constraints.NONE) {
            occupancy.block(1L << fixed, step + Timeline.WRITE);
            occupancy.block(early ? 1L << fixed : 0, step + Timeline.READ);
        }
        if (moved && !isLive(variable)) {
            return null;
        }
        int point = step + (moved ? Timeline.AFTER : early ? Timeline.READ : Timeline.WRITE);
        define(variable, point);
        Need need = moved ? Need.MOVE : constraints.allowsResultSlot() ? Need.REGISTER_OR_SLOT : Need.REGISTER;
        Occurrence occurrence = record(variable, point, Occurrence.RESULT, need);
        occurrence.fixed = fixed;
        return occurrence;
    }

    private void visitOperands(Instruction instruction, int step, @Nullable Occurrence result) {
        int tied = constraints.tied();
        int reused = tied != Constraints.NONE ? tied : constraints.preferred();
        if (reused != Constraints.NONE && instruction.operand(reused) instanceof Register) {
            chooseOperandOrder(instruction, reused);
        }
        for (int i = 0; i < instruction.operandCount(); i++) {
            if (!(instruction.operand(i) instanceof Register register)
                    || sharesTiedPlace(instruction, i, constraints)) {
                continue;
            }
            Variable variable = variableOf(register);
            int fixed = constraints.fixed(i);
            boolean moved = fixed != Constraints.NONE || i == tied;
            if (fixed != Constraints.NONE) {
                occupancy.block(1L << fixed, step + Timeline.READ);
                operandOrder.noteFixedUse(register, fixed);
            }
            if (moved && variable.constant != null) {
                continue;
            }
            boolean foldable = constraints.allowsSlot(i) && variable.constant == null;
            Need need = moved ? Need.MOVE : foldable ? Need.REGISTER_OR_SLOT : Need.REGISTER;
            Occurrence occurrence = record(variable, step + (moved ? Timeline.BEFORE : Timeline.READ), i, need);
            occurrence.fixed = fixed;
            if (i == reused && result != null && (i == tied || !isLive(variable))) {
                occurrence.pairWith(result);
            }
            open(variable, occurrence.point + 1);
        }
    }

    /// Whether an operand is the tied operand's value again, and so can be read from the result's place.
    static boolean sharesTiedPlace(Instruction instruction, int operand, Constraints of) {
        int tied = of.tied();
        return tied != Constraints.NONE
                && operand != tied
                && !of.hasEarlyResult()
                && of.fixed(operand) == Constraints.NONE
                && instruction.operand(operand).equals(instruction.operand(tied));
    }

    /// Puts first whichever of two commuting operands the result had better overwrite.
    private void chooseOperandOrder(Instruction instruction, int first) {
        int second = constraints.commutesWith(first);
        Register kept = (Register) instruction.operand(first);
        if (second != Constraints.NONE && instruction.operand(second) instanceof Register other) {
            boolean keptDies = dies(variableOf(kept));
            boolean otherDies = dies(variableOf(other));
            if (keptDies == otherDies ? operandOrder.isBetterOverwritten(other, kept, instruction) : otherDies) {
                instruction.setOperand(first, other);
                instruction.setOperand(second, kept);
            }
        }
        operandOrder.noteOverwritten((Register) instruction.operand(first), instruction);
    }

    private boolean dies(Variable variable) {
        return !isLive(variable) && variable.constant == null;
    }

    private Occurrence record(Variable variable, int point, int operand, Need need) {
        Occurrence occurrence = new Occurrence(variable, point, operand, need, frequency);
        occurrence.nextInStep = firstIn(point);
        firstInStep[point / Timeline.STEP] = occurrence;
        occurrences.add(occurrence);
        return occurrence;
    }

    private boolean isLive(Variable variable) {
        return liveUntil[variable.register.id()] != 0;
    }

    private void open(Variable variable, int end) {
        liveUntil[variable.register.id()] = Math.max(liveUntil[variable.register.id()], end);
    }

    private void define(Variable variable, int point) {
        open(variable, Timeline.stepOf(point) + Timeline.STEP);
        close(variable, point);
        variable.definedAt = point;
    }

    private void close(Variable variable, int start) {
        variable.segments.prepend(start, liveUntil[variable.register.id()]);
        liveUntil[variable.register.id()] = 0;
    }
}
