package dev.whet.lang.c.lower;

import dev.whet.ir.Constant;
import dev.whet.ir.Intrinsic;
import dev.whet.ir.Op;
import dev.whet.ir.Shuffles;
import dev.whet.ir.Slot;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.ir.eval.Lanes;
import dev.whet.lang.c.lower.Place.InMemory;
import dev.whet.lang.c.tree.Builtin;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.VectorType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Lowers one call of a built-in function on vectors.
final class VectorBuiltins {
    private final FunctionLowering function;
    private final Emitter code;
    private final VectorValues values;
    private final Expr.BuiltinCall call;
    private final Value[] arguments;

    VectorBuiltins(FunctionLowering function, Expr.BuiltinCall call, Value[] arguments) {
        this.function = function;
        this.code = function.code;
        this.values = function.vectorValues;
        this.call = call;
        this.arguments = arguments;
    }

    Value lower() {
        if (!(call.type() instanceof VectorType type) || call.builtin() == Builtin.INTRINSIC) return intrinsic();
        boolean unsigned = type.lane().isInteger() && !type.lane().isSigned();
        return switch (call.builtin()) {
            case SPLAT -> splat(type);
            case CONVERT_LANES -> convert(typeOf(0), type);
            case SHUFFLE, PERMUTE -> type.fillsRegister() ? shuffleRegisters(type) : shuffleInMemory(type);
            case SELECT_LANES -> selectLanes(type);
            case MINIMUM -> code.binary(unsigned ? Op.UMIN : Op.MIN, arguments[0], arguments[1]);
            case MAXIMUM -> code.binary(unsigned ? Op.UMAX : Op.MAX, arguments[0], arguments[1]);
            default -> code.unary(Op.FSQRT, arguments[0]);
        };
    }

    private VectorType typeOf(int argument) {
        return (VectorType) call.arguments().get(argument).type();
    }

    private int constant(int argument) {
        return (int) ((Constant) arguments[argument]).low();
    }

    private Value intrinsic() {
        Value[] vectors = Arrays.copyOfRange(arguments, 1, arguments.length);
        Value result = code.builder.intrinsic(Intrinsic.of(constant(0)), Intrinsic.controlOf(constant(0)), vectors);
        return code.bitcast(result, IrTypes.of(call.type()));
    }

    private Value splat(VectorType type) {
        Type piece = VectorValues.pieceType(type);
        Value[] pieces = new Value[(int) type.size() / piece.alignment()];
        Arrays.fill(pieces, piece.isVector() ? code.convert(Op.SPLAT, piece, arguments[0]) : arguments[0]);
        return values.ofPieces(pieces, type);
    }

    private Value convert(VectorType from, VectorType to) {
        Op op = wholeConversion(from, to);
        if (op != null) {
            Value[] pieces = values.pieces(arguments[0], from);
            for (int i = 0; i < pieces.length; i++) pieces[i] = code.convert(op, VectorValues.pieceType(to), pieces[i]);
            return values.ofPieces(pieces, to);
        }
        Value[] lanes = values.lanes(arguments[0], from);
        for (int i = 0; i < lanes.length; i++) lanes[i] = function.arithmetic.convert(lanes[i], from.lane(), to.lane());
        return values.ofLanes(lanes, to);
    }

    /// The operation that converts 16 bytes at a time, if there is one.
    private static @Nullable Op wholeConversion(VectorType from, VectorType to) {
        if (from.size() != to.size() || !VectorValues.pieceType(from).isVector()) return null;
        if (from.lane() == BasicType.INT && to.lane().isFloating()) return Op.SITOF;
        if (from.lane().isFloating() && to.lane() == BasicType.INT) return Op.FTOSI;
        return from.lanes() != to.lanes() ? Op.FCONVERT : null;
    }

    /// Turns the indices of lanes into those of bytes. That folds away if they are constants, if only after inlining.
    private Value shuffleRegisters(VectorType type) {
        int sources = arguments.length - 1;
        Value indices = arguments[sources];
        Type shape = indices.type();
        int size = shape.lane().bytes();
        Value order = code.binary(Op.AND, indices, Lanes.splat(shape, (long) sources * type.lanes() - 1));
        if (size > 1) {
            order = code.binary(Op.MUL, order, Lanes.splat(shape, size * 0x0101_0101_0101_0101L));
            order = code.binary(Op.ADD, order, Lanes.splat(shape, 0x0706_0504_0302_0100L));
        }
        return shuffle(arguments[0], arguments[sources - 1], code.bitcast(order, Type.I8X16));
    }

    private Value shuffle(Value first, Value second, Value order) {
        return code.builder.emit(Op.SHUFFLE, first.type(), first, second, order).result();
    }

    private Value shuffleInMemory(VectorType type) {
        int sources = arguments.length - 1;
        Slot table = code.newSlot(sources * type.size(), type.alignment(), null);
        for (int i = 0; i < sources; i++) code.copy(code.builder.offset(table, i * type.size()), arguments[i], type);
        Value[] lanes = values.lanes(arguments[sources], typeOf(sources));
        for (int i = 0; i < lanes.length; i++) {
            Value index =
                    code.binary(Op.AND, code.resize(lanes[i], Type.I64, false), (long) sources * type.lanes() - 1);
            Value address = function.arithmetic.movePointer(
                    table, code.binary(Op.MUL, index, type.lane().size()));
            lanes[i] = function.memory.load(InMemory.raw(address, type.lane()));
        }
        return values.ofLanes(lanes, type);
    }

    private Value selectLanes(VectorType type) {
        if (type.fillsRegister() && typeOf(0).fillsRegister() && typeOf(1).fillsRegister()) {
            return shuffle(
                    arguments[0], arguments[1], Shuffles.of((int) type.lane().size(), lane -> constant(2 + lane)));
        }
        Value[] first = values.lanes(arguments[0], typeOf(0));
        Value[] second = values.lanes(arguments[1], typeOf(1));
        Value[] lanes = new Value[type.lanes()];
        for (int i = 0; i < lanes.length; i++) {
            int index = constant(2 + i);
            lanes[i] = index < first.length ? first[index] : second[index - first.length];
        }
        return values.ofLanes(lanes, type);
    }
}
