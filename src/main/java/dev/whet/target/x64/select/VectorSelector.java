package dev.whet.target.x64.select;

import static dev.whet.target.x64.select.Input.immediate;

import dev.whet.ir.Constant;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.ir.eval.Lanes;
import dev.whet.target.x64.cpu.Feature;
import dev.whet.target.x64.isa.Shape;
import dev.whet.target.x64.isa.X64;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Selects SSE2 arithmetic on vectors of integers, and the moves into and out of any vector's lanes.
final class VectorSelector {
    /// Shuffle controls: two bits for each 32-bit lane, which name the lane that it comes from.
    private static final int FIRST_LANE_EVERYWHERE = 0x00;
    private static final int FIRST_HALF_TWICE = 0x44;
    private static final int ODD_LANES_TWICE = 0xF5;
    private static final int EVEN_LANES_FIRST = 0x08;

    private final Selection code;

    VectorSelector(Selection code) {
        this.code = code;
    }

    Value select(Instruction instruction) {
        Type type = instruction.type();
        Value first = instruction.operand(0);
        return switch (instruction.op()) {
            case ADD -> binary(byLane(type, X64.PADDB, X64.PADDW, X64.PADDD, X64.PADDQ), first, instruction.operand(1));
            case SUB -> binary(subtraction(type), first, instruction.operand(1));
            case NEG -> binary(subtraction(type), Constant.zero(type), first);
            case AND -> and(first, instruction.operand(1));
            case OR -> binary(holdsFloats(first) ? X64.ORPS : X64.POR, first, instruction.operand(1));
            case XOR -> binary(holdsFloats(first) ? X64.XORPS : X64.PXOR, first, instruction.operand(1));
            case NOT -> binary(X64.PXOR, first, Constant.ofBits(type, -1, -1));
            case MUL -> multiply(instruction);
            case SHL, LSHR, ASHR -> shift(instruction);
            case MASK_EQ, MASK_GT, MIN, MAX, UMIN, UMAX ->
                binary(comparison(instruction), first, instruction.operand(1));
            case SHUFFLE -> new ShuffleSelector(code).select(instruction);
            case SEXT, ZEXT -> new WideSelector(code).select(instruction);
            case SPLAT -> splat(first, type);
            case EXTRACT_LANE -> extract(first, instruction.immediate());
            case INSERT_LANE -> insert(instruction);
            default -> throw Selection.unsupported(instruction);
        };
    }

    private static X64 byLane(Type type, X64 bytes, X64 words, X64 doubleWords, X64 quadWords) {
        return switch (type.lane()) {
            case I8 -> bytes;
            case I16 -> words;
            case I32 -> doubleWords;
            default -> quadWords;
        };
    }

    private X64 comparison(Instruction instruction) {
        Type type = instruction.type();
        if (!code.costs().supports(instruction.op(), type)) throw Selection.unsupported(instruction);
        return switch (instruction.op()) {
            case MASK_EQ -> byLane(type, X64.PCMPEQB, X64.PCMPEQW, X64.PCMPEQD, X64.PCMPEQQ);
            case MASK_GT -> byLane(type, X64.PCMPGTB, X64.PCMPGTW, X64.PCMPGTD, X64.PCMPGTQ);
            case MIN -> byNarrowLane(type, X64.PMINSB, X64.PMINSW, X64.PMINSD);
            case MAX -> byNarrowLane(type, X64.PMAXSB, X64.PMAXSW, X64.PMAXSD);
            case UMIN -> byNarrowLane(type, X64.PMINUB, X64.PMINUW, X64.PMINUD);
            default -> byNarrowLane(type, X64.PMAXUB, X64.PMAXUW, X64.PMAXUD);
        };
    }

    private static X64 byNarrowLane(Type type, X64 bytes, X64 words, X64 doubleWords) {
        return byLane(type, bytes, words, doubleWords, doubleWords);
    }

    private static X64 subtraction(Type type) {
        return byLane(type, X64.PSUBB, X64.PSUBW, X64.PSUBD, X64.PSUBQ);
    }

    private Register and(Value left, Value right) {
        Instruction not = code.sole(left, Op.NOT);
        Value other = not == null ? left : right;
        if (not == null) not = code.sole(right, Op.NOT);
        if (not == null) return binary(holdsFloats(left) ? X64.ANDPS : X64.PAND, left, right);
        return binary(holdsFloats(other) ? X64.ANDNPS : X64.PANDN, not.operand(0), other);
    }

    /// Moving a value between the integer and the floating-point units costs a cycle.
    private static boolean holdsFloats(Value bits) {
        Instruction cast = bits.definedBy(Op.BITCAST);
        return cast != null && cast.operand(0).type().lane().isFloat();
    }

    private Register binary(X64 opcode, Value left, Value right) {
        boolean swap = opcode.shape() == Shape.COMMUTE && code.isInMemory(left) && !code.isInMemory(right);
        if (swap) return binary(opcode, right, left);
        return code.compute(opcode, left.type(), code.register(left), code.registerOrMemory(right));
    }

    private Register multiply(Instruction product) {
        Type type = product.type();
        if (type.lane() == Type.I16) return binary(X64.PMULLW, product.operand(0), product.operand(1));
        if (type.lane() != Type.I32) throw Selection.unsupported(product);
        if (code.processor().has(Feature.SSE4_2)) return binary(X64.PMULLD, product.operand(0), product.operand(1));
        // SSE2 multiplies only the even lanes, into 64 bits each.
        Input left = code.register(product.operand(0));
        Input right = code.register(product.operand(1));
        Input leftOdd = shuffle(left, ODD_LANES_TWICE, type);
        Input odd = Input.of(code.compute(X64.PMULUDQ, type, leftOdd, shuffle(right, ODD_LANES_TWICE, type)));
        Input even = Input.of(code.compute(X64.PMULUDQ, type, left, right));
        return code.compute(
                X64.PUNPCKLDQ, type, shuffle(even, EVEN_LANES_FIRST, type), shuffle(odd, EVEN_LANES_FIRST, type));
    }

    /// SSE2 shifts all lanes by one count, and cannot shift bytes at all.
    private Register shift(Instruction shift) {
        Type type = shift.type();
        X64 opcode = switch (type.half()) {
            case I16X8 -> shift.op() == Op.SHL ? X64.PSLLW : shift.op() == Op.LSHR ? X64.PSRLW : X64.PSRAW;
            case I32X4 -> shift.op() == Op.SHL ? X64.PSLLD : shift.op() == Op.LSHR ? X64.PSRLD : X64.PSRAD;
            case I64X2 -> shift.op() == Op.SHL ? X64.PSLLQ : shift.op() == Op.LSHR ? X64.PSRLQ : null;
            default -> null;
        };

        if (opcode == null || !(Lanes.uniform(shift.operand(1)) instanceof Constant count))
            throw Selection.unsupported(shift);
        long places = count.low() & (Selection.wide(type.lane()).bits() - 1);
        return code.compute(opcode, type, code.register(shift.operand(0)), immediate(places));
    }

    private Value splat(Value scalar, Type type) {
        Input lanes = inFirstLane(scalar, type.half());
        if (type.isWide()) return new WideSelector(code).broadcast(lanes, type);
        int bytes = scalar.type().bytes();
        if (bytes == 1) lanes = Input.of(code.compute(X64.PUNPCKLBW, type, lanes, lanes));
        if (bytes <= 2) lanes = Input.of(code.compute(X64.PSHUFLW, type, lanes, immediate(FIRST_LANE_EVERYWHERE)));
        return shuffle(lanes, bytes == Long.BYTES ? FIRST_HALF_TWICE : FIRST_LANE_EVERYWHERE, type)
                .value();
    }

    private Input inFirstLane(Value scalar, Type type) {
        return scalar.type().isFloat() ? code.register(scalar) : Input.of(toVector(scalar, type));
    }

    /// Moves the bits of an integer to the low end of a vector register, and clears the rest.
    Register toVector(Value integer, Type resultType) {
        Type type = Selection.wide(integer.type());
        X64 opcode = type == Type.I64 ? X64.MOVQ_TO_VECTOR : X64.MOVD_TO_VECTOR;
        return code.computeAs(resultType, opcode, type, code.register(integer));
    }

    /// Moves the low 32 or 64 bits of a vector register to a general one.
    Register fromVector(Input vector, Type type) {
        return code.compute(type == Type.I64 ? X64.MOVQ_FROM_VECTOR : X64.MOVD_FROM_VECTOR, type, vector);
    }

    private Value extract(Value vector, int lane) {
        Type scalar = vector.type().lane();
        int offset = lane * scalar.bytes();
        int word = offset / Integer.BYTES;
        Input source = code.register(vector);
        if (scalar == Type.I16 && lane > 0) return code.compute(X64.PEXTRW, Type.I32, source, immediate(lane));
        if (word > 0) source = shuffle(source, word | (word | 1) << 2, vector.type());
        if (scalar.isFloat()) return source.value();
        Register bits = fromVector(source, Selection.wide(scalar));
        int shift = offset % Integer.BYTES * Byte.SIZE;
        return shift == 0 ? bits : code.compute(X64.SHR, Type.I32, Input.of(bits), immediate(shift));
    }

    /// A chain of insertions that leaves no lane unknown builds its vector afresh.
    private Value insert(Instruction last) {
        Type type = last.type();
        @Nullable Value[] known = new Value[type.lanes()];
        Value base = last.result();
        Instruction link = last;
        for (int i = 0; link != null && i < known.length; i++) {
            if (known[link.immediate()] == null) known[link.immediate()] = link.operand(1);
            base = link.operand(0);
            link = code.sole(base, Op.INSERT_LANE);
        }
        List<Value> lanes = new ArrayList<>();
        for (int i = 0; i < known.length; i++) {
            Value lane = known[i] == null && base instanceof Constant constant ? Lanes.get(constant, i) : known[i];
            if (lane == null) return insert(last.operand(0), last.operand(1), last.immediate());
            lanes.add(lane);
        }
        Value first = lanes.getFirst();
        if (Collections.frequency(lanes, first) == lanes.size()) return splat(first, type);
        boolean zerosAbove =
                Collections.frequency(lanes.subList(1, lanes.size()), Constant.zero(type.lane())) == lanes.size() - 1;
        if (zerosAbove && type.lanes() <= 4) return zeroExtended(first, type);
        return type == Type.I16X8 ? insert(last.operand(0), last.operand(1), last.immediate()) : gather(lanes, type);
    }

    private Register zeroExtended(Value scalar, Type type) {
        boolean single = scalar.type().bytes() == Float.BYTES;
        Instruction load = code.foldableLoad(scalar);
        if (load != null)
            return code.computeAs(
                    type, single ? X64.MOVSS : X64.MOVSD, single ? Type.F32 : Type.F64, code.memory(load));
        if (!scalar.type().isFloat()) return toVector(scalar, type);
        return single
                ? insert(Constant.zero(type), scalar, 0)
                : code.compute(X64.MOVQ_LOW, type, code.register(scalar));
    }

    /// A vector that starts with these lanes, made by interleaving its two halves.
    private Value gather(List<Value> lanes, Type type) {
        Constant known = Constant.zero(type);
        int count = 0;
        while (count < lanes.size() && lanes.get(count) instanceof Constant lane)
            known = Lanes.with(known, count++, lane);
        if (count == lanes.size()) return known;
        if (lanes.size() == 1) return inFirstLane(lanes.getFirst(), type).value();
        int half = lanes.size() / 2;
        Input low = code.register(gather(lanes.subList(0, half), type));
        Input high = code.register(gather(lanes.subList(half, lanes.size()), type));
        Type unit = Type.integer(half * type.lane().bytes());
        return code.compute(byLane(unit, X64.PUNPCKLBW, X64.PUNPCKLWD, X64.PUNPCKLDQ, X64.PUNPCKLQDQ), type, low, high);
    }

    private Register insert(Value vector, Value scalar, int lane) {
        Type type = vector.type();
        Instruction load = type.lanes() == 2 ? code.foldableLoad(scalar) : null;
        if (load != null)
            return code.compute(lane == 0 ? X64.MOVLPS : X64.MOVHPS, type, code.register(vector), code.memory(load));
        Register converted = lane == 0 ? convertInto(vector, scalar) : null;
        if (converted != null) return converted;
        if (lane == 0 && type.lanes() <= 4) {
            X64 merge = type.lanes() == 4 ? X64.MOVSS_MERGE : X64.MOVSD_MERGE;
            return code.compute(merge, type, code.register(vector), inFirstLane(scalar, type));
        }
        if (type == Type.I16X8) {
            return code.compute(X64.PINSRW, type, code.register(vector), code.register(scalar), immediate(lane));
        }
        if (type.lanes() == 2 && lane == 1) {
            return code.compute(X64.PUNPCKLQDQ, type, code.register(vector), inFirstLane(scalar, type));
        }
        // Blends the scalar in under a mask of its lane.
        long bits = type.lane().mask() << (lane * type.lane().bits());
        boolean upper = lane >= type.lanes() / 2;
        long low = upper ? 0 : bits;
        long high = upper ? bits : 0;
        Register kept = binary(X64.PAND, vector, Constant.ofBits(type, ~low, ~high));
        Register added = binary(X64.PAND, splat(scalar, type), Constant.ofBits(type, low, high));
        return binary(X64.POR, kept, added);
    }

    /// A conversion can write the first lane of a vector itself.
    private @Nullable Register convertInto(Value vector, Value scalar) {
        Instruction conversion = code.sole(scalar);
        if (conversion == null || (conversion.op() != Op.SITOF && conversion.op() != Op.FCONVERT)) return null;
        Value source = conversion.operand(0);
        boolean single = scalar.type() == Type.F32;
        X64 opcode = switch (source.type()) {
            case I32, I64 -> single ? X64.CVTSI2SS_MERGE : X64.CVTSI2SD_MERGE;
            case F32 -> X64.CVTSS2SD_MERGE;
            case F64 -> X64.CVTSD2SS_MERGE;
            default -> null;
        };
        return opcode == null
                ? null
                : code.computeAs(
                        vector.type(), opcode, source.type(), code.register(vector), code.registerOrMemory(source));
    }

    /// The extension of a 16-bit lane, if `extension` is one.
    @Nullable
    Register extendLane(Instruction extension) {
        Instruction lane = code.sole(extension.operand(0), Op.EXTRACT_LANE);
        if (lane == null || lane.type() != Type.I16) return null;
        return code.computeAs(
                extension.type(), X64.PEXTRW, Type.I32, code.register(lane.operand(0)), immediate(lane.immediate()));
    }

    /// Selects a store if it is of the upper half of a vector, and tells whether it was.
    boolean storeUpperHalf(Instruction store) {
        Instruction lane = code.sole(store.operand(1), Op.EXTRACT_LANE);
        if (lane == null || lane.type().bytes() != Long.BYTES || lane.immediate() != 1 || store.isOrdered())
            return false;
        code.perform(X64.MOVHPS_STORE, Type.F32X4, code.memory(store), code.register(lane.operand(0)));
        return true;
    }

    private Input shuffle(Input vector, int control, Type type) {
        return Input.of(code.compute(X64.PSHUFD, type, vector, immediate(control)));
    }
}
