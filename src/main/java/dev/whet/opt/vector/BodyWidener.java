package dev.whet.opt.vector;

import static java.util.Objects.requireNonNull;

import dev.whet.analysis.CostModel;
import dev.whet.analysis.InductionVariable;
import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.ir.eval.Lanes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/// Writes the body of the vector loop: each scalar value becomes a row with one lane for each iteration.
final class BodyWidener {
    /// A row that goes round the loop.
    private record Carried(List<Instruction> phis, Supplier<List<Value>> next) {}

    private final LoopBody body;
    private final CostModel costs;
    private final int width;
    /// Appends to the block before the vector loop, and to the loop's one block.
    private final Builder setup;

    private final Builder code;
    private final VectorBuilder vectors;
    private final Register index;
    private final Map<Value, List<Value>> rows = new HashMap<>();
    private final Map<Value, List<Value>> masks = new HashMap<>();
    private final List<Carried> carried = new ArrayList<>();

    /// @param index the number of iterations done so far
    BodyWidener(LoopBody body, CostModel costs, Builder setup, Builder code, Register index) {
        this.body = body;
        this.costs = costs;
        this.width = body.width();
        this.setup = setup;
        this.code = code;
        this.vectors = new VectorBuilder(code, costs, body.wide);
        this.index = index;
    }

    /// Writes the body, whose phis expect the setup block as their first predecessor, and returns its cost.
    int run() {
        int entry = requireNonNull(body.loop.entryEdge()).index();
        for (Reduction reduction : body.reductions) {
            List<Value> start = splat(reduction.neutral(reduction.phi().operand(entry)), setup);
            rows.put(reduction.phi().result(), carry(start, () -> row(reduction.next())));
        }
        for (Instruction access : body.accesses) {
            code.setPosition(access.position());
            if (access.op() == Op.STORE) {
                store(access);
            } else if (body.isData(access.result())) {
                rows.put(access.result(), load(access));
            }
        }
        // Finishing one row may start another, for a counter.
        for (int i = 0; i < carried.size(); i++) {
            List<Value> next = carried.get(i).next.get();
            for (int part = 0; part < next.size(); part++) {
                carried.get(i).phis.get(part).addOperand(next.get(part));
            }
        }
        return vectors.cost();
    }

    List<Value> row(Value value) {
        List<Value> row = rows.get(value);
        if (row == null) {
            InductionVariable counter = body.counterBehind(value);
            if (!body.loop.defines(value)) {
                row = splat(value, setup);
            } else if (counter != null) {
                row = count(counter, value);
            } else {
                row = compute(requireNonNull(value.definition()));
            }
            rows.put(value, row);
        }
        return row;
    }

    private List<Value> splat(Value scalar, Builder builder) {
        Type type = vectors.partOf(scalar.type());
        Value everywhere = scalar instanceof Constant constant
                ? Lanes.splat(type, constant)
                : builder.convert(Op.SPLAT, type, scalar);
        return Collections.nCopies(width / type.lanes(), everywhere);
    }

    private List<Value> carry(List<Value> start, Supplier<List<Value>> next) {
        List<Instruction> phis = new ArrayList<>();
        List<Value> row = new ArrayList<>();
        for (Value part : start) {
            Instruction phi = code.block().addPhi(code.function().newRegister(part.type()));
            phi.addOperand(part);
            phis.add(phi);
            row.add(phi.result());
        }
        carried.add(new Carried(phis, next));
        return row;
    }

    private List<Value> count(InductionVariable counter, Value value) {
        Type type = vectors.partOf(value.type());
        if (!(counter.step() instanceof Constant step)) {
            throw new NotVectorizable("it uses a counter whose step is not constant");
        }
        Type half = type.half();
        List<Value> offsets = new ArrayList<>();
        for (int first = 0; first < width; first += half.lanes()) {
            Constant steps = Constant.zero(half);
            for (int lane = 0; lane < half.lanes(); lane++) {
                int iteration = body.descends() ? width - 1 - first - lane : first + lane;
                steps = Lanes.with(steps, lane, Constant.of(value.type(), iteration * step.low()));
            }
            offsets.add(steps);
        }
        VectorBuilder once = new VectorBuilder(setup, costs, body.wide);
        List<Value> start = once.zip(
                Op.ADD, splat(setup.resize(counter.start(), value.type(), false), setup), once.wholes(offsets));
        return carry(start, () -> vectors.with(Op.ADD, row(value), width * step.low()));
    }

    private List<Value> load(Instruction load) {
        Type type = vectors.partOf(load.type());
        if (body.strides.of(load.operand(0)) == 0) {
            // The overlap checks show that the loop does not change it.
            Value address = body.strides.emitFirstAddress(setup, load);
            return splat(setup.load(load.type(), address, 0, load.access()).result(), setup);
        }
        Value address = address(load);
        List<Value> row = new ArrayList<>();
        for (int part = 0; part < width / type.lanes(); part++) {
            vectors.charge(Op.LOAD, type);
            row.add(code.load(type, code.offset(address, (long) part * type.bytes()), 0, load.access())
                    .result());
        }
        return row;
    }

    private void store(Instruction store) {
        long offset = 0;
        List<Value> row = row(store.operand(1));
        Value address = address(store);
        for (Value part : row) {
            vectors.charge(Op.STORE, part.type());
            code.store(code.offset(address, offset), 0, part, store.access());
            offset += part.type().bytes();
        }
    }

    /// The lowest address that the access touches in one round of the vector loop.
    private Value address(Instruction access) {
        Value first = body.strides.emitFirst(setup, access.operand(0));
        long stride = body.strides.of(access.operand(0));
        Value elements = body.descends() ? code.unary(Op.NEG, index) : index;
        Value moved = code.binary(Op.PTRADD, first, code.binary(Op.SHL, elements, Long.numberOfTrailingZeros(stride)));
        return code.offset(moved, access.immediate() + (body.descends() ? (width - 1) * stride : 0));
    }

    private List<Value> compute(Instruction instruction) {
        Op op = instruction.op();
        Type type = vectors.partOf(instruction.type());
        Value first = instruction.operand(0);
        if (op.isComparison()) {
            if (width < type.lanes()) {
                throw new NotVectorizable("it has too few lanes for the result of a comparison");
            }
            return vectors.with(Op.AND, vectors.resize(mask(instruction.result()), type, true), 1);
        }
        return switch (op) {
            case SELECT -> select(instruction);
            case SEXT, ZEXT -> extend(first, type, op == Op.SEXT);
            case TRUNC -> vectors.resize(row(first), type, false);
            case BITCAST -> vectors.cast(row(first), type);
            case FCONVERT, SITOF, FTOSI -> vectors.convert(op, row(first), type);
            case SHL, LSHR, ASHR -> vectors.with(op, row(first), shiftCount(instruction));
            case ROTL, ROTR -> {
                int bits = instruction.type().bits();
                int left = op == Op.ROTL ? shiftCount(instruction) : bits - shiftCount(instruction);
                yield vectors.zip(
                        Op.OR, vectors.with(Op.SHL, row(first), left), vectors.with(Op.LSHR, row(first), bits - left));
            }
            default ->
                op.arity() == 1
                        ? vectors.map(op, row(first))
                        : vectors.zip(op, row(first), row(instruction.operand(1)));
        };
    }

    private List<Value> extend(Value narrow, Type type, boolean signed) {
        Instruction comparison = narrow.definition();
        if (comparison != null && comparison.op().isComparison() && body.loop.defines(narrow)) {
            return vectors.with(Op.AND, vectors.resize(mask(narrow), type, true), 1);
        }
        return vectors.resize(row(narrow), type, signed);
    }

    private static int shiftCount(Instruction shift) {
        if (shift.operand(1) instanceof Constant count
                && count.low() > 0
                && count.low() < shift.type().bits()) {
            return (int) count.low();
        }
        throw new NotVectorizable("it shifts by an amount that is not constant");
    }

    private List<Value> select(Instruction select) {
        List<Value> ifTrue = row(select.operand(1));
        List<Value> ifFalse = row(select.operand(2));
        Extremum extremum = Extremum.of(select);
        Op direct = extremum == null ? null : extremum.vectorOp();
        if (direct != null && costs.supports(direct, ifTrue.getFirst().type())) {
            return vectors.zip(direct, ifTrue, ifFalse);
        }
        return vectors.blend(mask(select.operand(0)), ifTrue, ifFalse);
    }

    /// All ones in the lanes where the condition is not zero.
    private List<Value> mask(Value condition) {
        List<Value> mask = masks.get(condition);
        if (mask == null) {
            Instruction test = condition.definition();
            mask = test != null && test.op().isComparison() && body.loop.defines(condition)
                    ? vectors.compare(test.op(), row(test.operand(0)), row(test.operand(1)))
                    : vectors.compare(Op.NE, row(condition), row(Constant.zero(condition.type())));
            masks.put(condition, mask);
        }
        return mask;
    }
}
