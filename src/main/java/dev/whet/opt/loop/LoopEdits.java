package dev.whet.opt.loop;

import static java.util.Objects.requireNonNull;

import dev.whet.analysis.InductionVariable;
import dev.whet.analysis.Loop;
import dev.whet.analysis.Loops;
import dev.whet.ir.Block;
import dev.whet.ir.Builder;
import dev.whet.ir.Edge;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/// Changes that several loop passes make.
public final class LoopEdits {
    private LoopEdits() {}

    /// Gives each loop a preheader: its only way in, a block that ends in a jump to the header.
    ///
    /// @return the loops of the changed function
    public static Loops addPreheaders(Function function) {
        for (Loop loop : Loops.of(function).innermostFirst()) {
            funnel(entries(loop));
        }
        return Loops.of(function);
    }

    /// The place for code that runs once before a loop that has a preheader.
    static Instruction endOfPreheader(Loop loop) {
        return requireNonNull(loop.entryEdge()).source().terminator();
    }

    static List<Edge> entries(Loop loop) {
        List<Edge> entries = new ArrayList<>();
        Block header = loop.header();
        for (int i = 0; i < header.predecessorCount(); i++) {
            if (!loop.contains(header.predecessor(i))) {
                entries.add(header.inEdge(i));
            }
        }
        return entries;
    }

    /// Makes edges that share a target reach it by one jump, and returns that jump's edge.
    static Edge funnel(List<Edge> edges) {
        Edge first = edges.getFirst();
        if (edges.size() == 1) {
            return first.source().terminator().op() == Op.JUMP
                    ? first
                    : first.split().outEdge(0);
        }
        Block target = first.target();
        Function function = target.function();
        Block merge = function.newBlock();
        Builder builder = new Builder(merge);
        builder.setPosition(target.firstAfterPhis().position());
        builder.jump(target);
        for (Instruction phi = target.first(); phi != null && phi.isPhi(); phi = phi.next()) {
            phi.addOperand(mergeOperands(phi, edges, merge));
        }
        for (Edge edge : edges) {
            edge.redirect(merge);
        }
        return merge.outEdge(0);
    }

    private static Value mergeOperands(Instruction phi, List<Edge> edges, Block merge) {
        List<Value> values = new ArrayList<>();
        for (Edge edge : edges) {
            values.add(phi.operand(edge.index()));
        }
        if (Collections.frequency(values, values.getFirst()) == values.size()) {
            return values.getFirst();
        }
        Instruction merged = merge.addPhi(
                merge.function().newRegister(phi.type(), phi.result().name()));
        values.forEach(merged::addOperand);
        return merged.result();
    }

    /// Adds an induction variable to a loop that has one way in and one way back. It is stepped just before `place`,
    /// which must run in every iteration that goes round again.
    static InductionVariable addVariable(Loop loop, Value start, Value step, Instruction place) {
        Block header = loop.header();
        Instruction phi = header.addPhi(header.function().newRegister(start.type()));
        Op add = start.type() == Type.PTR ? Op.PTRADD : Op.ADD;
        Instruction increment = Builder.before(place).emit(add, start.type(), phi.result(), step);
        for (int i = 0; i < header.predecessorCount(); i++) {
            phi.addOperand(loop.contains(header.predecessor(i)) ? increment.result() : start);
        }
        return new InductionVariable(phi.result(), start, step, increment);
    }
}
