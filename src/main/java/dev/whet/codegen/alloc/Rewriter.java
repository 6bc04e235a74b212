package dev.whet.codegen.alloc;

import static java.util.Objects.requireNonNull;

import dev.whet.codegen.Allocation;
import dev.whet.codegen.Constraints;
import dev.whet.ir.Block;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Type;
import java.util.ArrayList;
import java.util.List;

/// Replaces each virtual register with its place, and puts in all the moves.
final class Rewriter {
    private final Timeline timeline;
    private final LiveRanges ranges;
    private final Allocation allocation;
    private final MoveSites sites;
    private final MoveSequencer sequencer;
    private final EdgeMoves edges;
    private final Constraints constraints = new Constraints();
    /// The original instructions that the moves replace. They stay until the end, as landmarks.
    private final List<Instruction> obsolete = new ArrayList<>();

    Rewriter(
            Timeline timeline,
            LiveRanges ranges,
            Allocation allocation,
            MoveSites sites,
            MoveSequencer sequencer,
            EdgeMoves edges) {
        this.timeline = timeline;
        this.ranges = ranges;
        this.allocation = allocation;
        this.sites = sites;
        this.sequencer = sequencer;
        this.edges = edges;
    }

    void run() {
        for (Block block : timeline.order) {
            rewrite(block);
        }

        for (Block block : timeline.order) {
            edges.emitMovesOutOf(block);
        }
        for (Instruction instruction : obsolete) {
            instruction.remove();
        }
    }

    private void rewrite(Block block) {
        int start = timeline.start(block);
        for (Instruction phi = block.first(); phi != null && phi.isPhi(); phi = phi.next()) {
            Variable variable = ranges.variableOf(phi.result());
            leave(variable, variable.web.placeAt(variable.definedAt), start);
            obsolete.add(phi);
        }
        for (int step = start + Timeline.STEP; step < timeline.end(block); step += Timeline.STEP) {
            Instruction instruction = timeline.instructionAt(step);
            if (instruction.op() == Op.COPY) {
                replaceCopy(instruction, step);
            } else {
                rewrite(instruction, step);
            }
            emit(sites.after(step - Timeline.STEP), step - 1, instruction);
            emit(sites.before(step), step + Timeline.READ, instruction);
        }
    }

    private void emit(List<Move> moves, int point, Instruction before) {
        if (!moves.isEmpty()) {
            sequencer.emit(moves, point, before);
        }
    }

    private void replaceCopy(Instruction copy, int step) {
        obsolete.add(copy);
        Variable variable = ranges.variableOf(copy.result());
        if (!LiveRanges.isRenaming(copy) && variable.definedAt != Variable.NOWHERE) {
            int place = variable.web.placeAt(variable.definedAt);
            if (place != Move.NO_PLACE) {
                sites.addAfter(step, Move.ofConstant(copy.operand(0), place, variable.web.type));
            }
        }
    }

    private void rewrite(Instruction instruction, int step) {
        Instruction following = timeline.instructionAfter(step);
        for (Instruction joined = instruction.next();
                joined != null && !joined.equals(following);
                joined = joined.next()) {
            constraints.load(joined);
            rewriteResult(joined, step);
        }
        constraints.load(instruction);
        Type resultType = instruction.hasResult() ? ranges.variableOf(instruction.result()).web.type : Type.VOID;
        int resultPlace = instruction.hasResult() ? rewriteResult(instruction, step) : Move.NO_PLACE;
        int tied = constraints.tied();
        for (int i = 0; i < instruction.operandCount(); i++) {
            if (i != tied && instruction.operand(i) instanceof Register register) {
                boolean shared = LiveRanges.sharesTiedPlace(instruction, i, constraints);
                int place = shared ? resultPlace : fetch(register, i, step);
                instruction.setOperand(i, allocation.register(place, register.type()));
            }
        }
        if (tied != Constraints.NONE && instruction.operand(tied) instanceof Register register) {
            bring(register, resultPlace, Allocation.isSpillPlace(resultPlace) ? resultType : register.type(), step);
            instruction.setOperand(tied, allocation.register(resultPlace, register.type()));
        }
    }

    private int rewriteResult(Instruction instruction, int step) {
        Register result = instruction.result();
        Variable variable = ranges.variableOf(result);
        int place = constraints.fixedResult();
        if (place == Constraints.NONE) {
            place = placeOf(occurrenceOf(Occurrence.RESULT, variable, step));
        }
        if (variable.definedAt != Variable.NOWHERE) {
            leave(variable, place, step);
        }
        instruction.setResult(allocation.register(place, result.type()));
        return place;
    }

    /// Takes a new value from where it was made to where it lives.
    private void leave(Variable variable, int place, int step) {
        Web web = variable.web;
        int home = web.placeAt(variable.definedAt);
        if (home != place) {
            sites.addAfter(step, Move.of(web, place, home, web.type));
        }
        if (variable.isStoredAtDefinition) {
            sites.addAfter(step, Move.of(web, place, web.spillPlace, web.type));
        }
    }

    /// Brings an operand to where the instruction reads it, and gives that place.
    private int fetch(Register register, int operand, int step) {
        int fixed = constraints.fixed(operand);
        if (fixed != Constraints.NONE) {
            bring(register, fixed, register.type(), step);
            return fixed;
        }
        Variable variable = ranges.variableOf(register);
        Occurrence occurrence = occurrenceOf(operand, variable, step);
        int place = placeOf(occurrence);
        if (place == Move.NO_PLACE) {
            // A constant of a type with no registers.
            place = allocation.newSpillPlace(register.type().alignment());
            bring(register, place, register.type(), step);
        } else if (occurrence.carrier != null) {
            bring(register, place, register.type(), step);
        }
        return place;
    }

    /// The moves before an instruction happen at once, so they all read what was there at the end of the last step.
    private void bring(Register register, int to, Type type, int step) {
        Variable variable = ranges.variableOf(register);
        Web web = variable.web;
        int from = variable.segments.covers(step - 1) ? web.placeAt(step - 1) : Move.NO_PLACE;
        // The web's own width, since the variable may live on in the same register.
        boolean livesOn = from != Move.NO_PLACE && web.placeAt(step) == to;
        sites.addBefore(step, Move.of(web, from, to, livesOn || variable.constant != null ? web.type : type));
    }

    private static int placeOf(Occurrence occurrence) {
        return occurrence.carrier != null
                ? occurrence.carrier.register
                : occurrence.variable.web.placeAt(occurrence.point);
    }

    private Occurrence occurrenceOf(int operand, Variable variable, int step) {
        Occurrence occurrence = requireNonNull(ranges.firstIn(step));
        while (occurrence.operand != operand || !occurrence.variable.equals(variable)) {
            occurrence = requireNonNull(occurrence.nextInStep);
        }
        return occurrence;
    }
}
