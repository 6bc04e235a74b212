package dev.whet.opt.vector;

import static java.util.Objects.requireNonNull;

import dev.whet.analysis.AliasOracle;
import dev.whet.analysis.CostModel;
import dev.whet.analysis.InductionVariable;
import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Edge;
import dev.whet.ir.Flag;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.opt.loop.CountedLoop;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/// The blocks that go in front of one scalar loop: a guard, then setup, the vector loop and a wrap-up.
///
/// They are built apart from the function's graph, so that an attempt can be dropped, and then linked in.
final class VectorLoop {
    /// The cost of counting and branching, once an iteration in either loop.
    private static final int OVERHEAD = 2;

    private final CountedLoop counted;
    private final LoopBody body;
    private final Edge entry;
    private final Function function;
    private final Builder guard;
    private final Builder setup;
    private final Builder code;
    private final Builder wrapUp;
    private final Instruction index;
    private final BodyWidener widener;

    VectorLoop(CountedLoop counted, LoopBody body, CostModel costs) {
        this.counted = counted;
        this.body = body;
        entry = requireNonNull(body.loop.entryEdge());
        function = body.block.function();
        guard = newBlock();
        setup = newBlock();
        code = newBlock();
        wrapUp = newBlock();
        index = code.block().addPhi(function.newRegister(Type.I64));
        widener = new BodyWidener(body, costs, setup, code, index.result());
    }

    private Builder newBlock() {
        Builder builder = new Builder(function.newBlock());
        builder.setPosition(body.block.terminator().position());
        return builder;
    }

    void build(AliasOracle oracle, CostModel costs) {
        Overlaps overlaps = new Overlaps(body.accesses, body.strides, body.width(), oracle);
        if ((widener.run() + OVERHEAD) * 5 > (body.scalarCost(costs) + OVERHEAD) * body.width() * 4) {
            throw new NotVectorizable("the vector code would be no faster");
        }
        // A result that the wrap-up cannot compute must come from a last scalar iteration.
        List<Register> results = body.results();
        boolean mayFinish = results.stream().allMatch(this::isCarried);
        Value repeats = counted.emitRepeats(guard);
        Value available = mayFinish ? guard.binary(Op.ADD, repeats, 1) : repeats;
        Value count = guard.binary(Op.AND, available, -body.width());
        Value safe = overlaps.emitCheck(guard, guard.binary(Op.NE, count, 0), count);
        closeLoop(count);
        Map<Register, Value> reached = wrapUp(count, new VectorBuilder(wrapUp, costs, false));
        linkIn(safe, reached);
        if (mayFinish) {
            leaveIfFinished(wrapUp.binary(Op.EQ, count, available), results, reached);
        } else {
            wrapUp.jump(body.block);
        }
    }

    private boolean isCarried(Register register) {
        return body.counters.stream().anyMatch(counter -> counter.next().equals(register))
                || body.reductions.stream()
                        .anyMatch(reduction -> reduction.next().equals(register));
    }

    private void closeLoop(Value count) {
        setup.jump(code.block());
        Register next = code.binary(Op.ADD, index.result(), body.width());
        requireNonNull(next.definition()).set(Flag.NO_SIGNED_WRAP, true);
        index.addOperand(Constant.i64(0));
        index.addOperand(next);
        code.branch(code.binary(Op.SLT, next, count), code.block(), wrapUp.block());
    }

    /// What goes round to each of the scalar loop's phis, by its register there, once the vector loop is done.
    private Map<Register, Value> wrapUp(Value count, VectorBuilder vectors) {
        Map<Register, Value> reached = new HashMap<>();
        for (InductionVariable counter : body.counters) {
            reached.put(counter.next(), CountedLoop.emitValueAfter(wrapUp, counter, count));
        }
        for (Reduction reduction : body.reductions) {
            Value total = reduction.phi().operand(entry.index());
            for (Value part : reduction.fold(vectors, widener.row(reduction.next()))) {
                for (int lane = 0; lane < part.type().lanes(); lane++) {
                    Instruction extract = wrapUp.emit(Op.EXTRACT_LANE, total.type(), part);
                    extract.setImmediate(lane);
                    total = reduction.combine(wrapUp, total, extract.result());
                }
            }
            reached.put(reduction.next(), total);
        }
        return reached;
    }

    /// Puts the guard in front of the scalar loop, whose phis get an operand for the wrap-up's edge as well.
    private void linkIn(Value safe, Map<Register, Value> reached) {
        guard.emit(Op.BRANCH, Type.VOID, safe);
        guard.block().addSuccessor(setup.block());
        guard.block().addSuccessorLike(entry);
        int back = requireNonNull(body.loop.backEdge()).index();
        List<Value> resumed = new ArrayList<>();
        for (Instruction phi = body.block.first(); phi != null && phi.isPhi(); phi = phi.next()) {
            resumed.add(requireNonNull(reached.get(phi.operand(back))));
        }
        entry.redirect(guard.block());
        Iterator<Value> values = resumed.iterator();
        for (Instruction phi = body.block.first(); phi != null && phi.isPhi(); phi = phi.next()) {
            phi.addOperand(values.next());
        }
    }

    /// Gives the loop's results a second definition, on a path that skips the scalar loop.
    private void leaveIfFinished(Value finished, List<Register> results, Map<Register, Value> reached) {
        Builder leave = newBlock();
        for (Register result : results) {
            leave.assign(result, requireNonNull(reached.get(result)));
        }
        leave.emit(Op.JUMP, Type.VOID);
        leave.block().addSuccessorLike(counted.condition().exit());
        wrapUp.branch(finished, leave.block(), body.block);
    }
}
