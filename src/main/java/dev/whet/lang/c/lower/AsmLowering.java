package dev.whet.lang.c.lower;

import dev.whet.ir.Constant;
import dev.whet.ir.Flag;
import dev.whet.ir.InlineAssembly;
import dev.whet.ir.InlineAssembly.Operand;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.Stmt;
import dev.whet.lang.c.tree.Stmt.AsmOperand;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.CType;
import dev.whet.source.CompileException;
import java.util.ArrayList;
import java.util.List;

/// Lowers one `asm` statement. Each operand gets the IR type that suits the registers of its constraint, and what is
/// both read and written becomes an output and a tied input.
final class AsmLowering {
    private final FunctionLowering function;
    private final Emitter code;
    private final Stmt.Asm statement;
    private final List<Operand> operands = new ArrayList<>();
    private final List<Value> inputs = new ArrayList<>();
    /// The operands that the source does not spell out, which come after those that it does.
    private final List<Operand> hiddenOperands = new ArrayList<>();

    private final List<Value> hiddenInputs = new ArrayList<>();
    private final List<Output> outputs = new ArrayList<>();

    /// @param upperHalf the operand that is `rdx` of the pair `rdx:rax`, or -1
    private record Output(Place place, int number, int upperHalf) {}

    AsmLowering(FunctionLowering function, Stmt.Asm statement) {
        this.function = function;
        this.code = function.code;
        this.statement = statement;
    }

    /// Returns which way the statement ends: 0 for straight on, or one more than the index of a jump.
    Value lower() {
        for (AsmOperand operand : statement.operands()) {
            if (operand.isOutput()) addOutput(operand);
            else addInput(operand);
        }
        int exit = statement.jumps().isEmpty() ? -1 : addHiddenOutput(InlineAssembly.LABEL, Type.I32);
        operands.addAll(hiddenOperands);
        inputs.addAll(hiddenInputs);
        code.at(statement.position());
        InlineAssembly text = statement.text();
        var assembly = new InlineAssembly(text.template(), operands, text.clobbers(), text.file(), text.line());
        Instruction instruction = code.builder.assembly(assembly, inputs.toArray(new Value[0]));
        instruction.set(Flag.VOLATILE, statement.isVolatile());
        Value[] results = new Value[operands.size()];
        for (int i = 0; i < results.length; i++) {
            if (operands.get(i).isOutput()) results[i] = code.builder.assemblyOutput(instruction, i);
        }
        for (Output output : outputs) {
            Value value = results[output.number()];
            if (output.upperHalf() >= 0) value = pair(value, results[output.upperHalf()]);
            function.memory.store(
                    output.place(), fromRegister(value, output.place().type().unqualified()));
        }
        return exit < 0 ? Constant.i32(0) : results[exit];
    }

    private void addOutput(AsmOperand operand) {
        Place place = function.places.pinned((Expr.Lvalue) operand.expression());
        CType type = place.type().unqualified();
        int number = operands.size();
        Type carrier = carrier(operand.constraint(), type);
        boolean isPair = isPair(operand.constraint(), carrier);
        operands.add(new Operand(operand.constraint(), isPair ? Type.I64 : carrier));
        outputs.add(new Output(place, number, isPair ? addHiddenOutput("=d", Type.I64) : -1));
        if (!operand.isReadWrite()) return;
        Value old = toRegister(function.memory.load(place), type, carrier);
        addHiddenInput(Integer.toString(number), isPair ? splitPair(old) : old);
    }

    private void addInput(AsmOperand operand) {
        CType type = operand.expression().type();
        int tied = operand.tiedOutput();
        String constraint = (tied < 0 ? operand : statement.operands().get(tied)).constraint();
        Value value = toRegister(function.expressions.value(operand.expression()), type, carrier(constraint, type));
        operands.add(new Operand(operand.constraint(), Type.VOID));
        inputs.add(isPair(constraint, value.type()) ? splitPair(value) : code.snapshot(value));
    }

    private int addHiddenOutput(String constraint, Type type) {
        hiddenOperands.add(new Operand(constraint, type));
        return statement.operands().size() + hiddenOperands.size() - 1;
    }

    private void addHiddenInput(String constraint, Value value) {
        hiddenOperands.add(new Operand(constraint, Type.VOID));
        hiddenInputs.add(value);
    }

    private boolean isPair(String constraint, Type type) {
        if (type != Type.I128) return false;
        if (!constraint.contains("A"))
            code.refuse("an '__int128' operand in other registers than 'A'", statement.position());
        return true;
    }

    /// Passes the upper half in `rdx`, and returns the lower.
    private Value splitPair(Value value) {
        addHiddenInput("d", code.resize(code.shift(Op.LSHR, value, Long.SIZE), Type.I64, false));
        return code.resize(value, Type.I64, false);
    }

    private Value pair(Value low, Value high) {
        Value upper = code.shift(Op.SHL, code.resize(high, Type.I128, false), Long.SIZE);
        return code.binary(Op.OR, upper, code.resize(low, Type.I128, false));
    }

    /// The type in which a value travels under a constraint.
    private Type carrier(String constraint, CType type) {
        if (constraint.contains("@")) return Type.I8;
        if (IrTypes.isAggregate(type) && (type.size() > 16 || Long.bitCount(type.size()) != 1)) {
            throw new CompileException(statement.position(), "no register holds '" + type + "'");
        }
        Type own = IrTypes.isAggregate(type) ? Type.integer((int) type.size()) : IrTypes.of(type);
        boolean named = constraint.contains("{");
        if (!named && type.isFloating() && constraint.matches("[=&]*[tuf]+")) return Type.F80;
        boolean vector = named ? constraint.contains("mm") : constraint.matches(".*[xvYX].*");
        boolean general = named ? !vector : constraint.matches(".*[rqlgXQRUabcdSDA].*");
        if (own.isFloat() && own != Type.F80 && general && !vector) return Type.integer(own.bytes());
        if (!own.isIntegerOrPointer() || !vector || general) return own;
        return own.bytes() <= Float.BYTES ? Type.F32 : own.bytes() == Double.BYTES ? Type.F64 : Type.I64X2;
    }

    private Value toRegister(Value value, CType type, Type carrier) {
        Value scalar =
                IrTypes.isAggregate(type) ? function.vectorValues.reinterpret(value, type, wordFor(type)) : value;
        if (scalar.type() == carrier) return scalar;
        if (carrier == Type.F80) return code.convert(Op.FCONVERT, carrier, scalar);
        if (scalar.type().isInteger()) scalar = code.resize(scalar, Type.integer(carrier.bytes()), type.isSigned());
        return code.bitcast(scalar, carrier);
    }

    private Value fromRegister(Value value, CType type) {
        Type own = IrTypes.isAggregate(type) ? Type.integer((int) type.size()) : IrTypes.of(type);
        if (value.type() == Type.F80) return own == Type.F80 ? value : code.convert(Op.FCONVERT, own, value);
        Value scalar = value;
        if (own.bits() != value.type().bits()) {
            Value bits = code.bitcast(value, Type.integer(value.type().bytes()));
            scalar = code.resize(bits, Type.integer(own.bytes()), false);
        }
        scalar = code.bitcast(scalar, own);
        return IrTypes.isAggregate(type) ? function.vectorValues.reinterpret(scalar, wordFor(type), type) : scalar;
    }

    private static CType wordFor(CType aggregate) {
        return BasicType.integer(aggregate.size(), false);
    }
}
