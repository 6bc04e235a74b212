package dev.whet.target.x64.peephole;

import static java.util.Objects.requireNonNull;

import dev.whet.codegen.Allocation;
import dev.whet.ir.Constant;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.opt.Remarks;
import dev.whet.rules.Rewriter;
import dev.whet.target.x64.isa.Mode;
import dev.whet.target.x64.isa.Pseudo;
import dev.whet.target.x64.isa.Shape;
import dev.whet.target.x64.isa.X64;
import dev.whet.target.x64.isa.X64Opcode;
import org.jspecify.annotations.Nullable;

/// Allocated machine code as rules see it.
abstract class MachineRewriter extends Rewriter<Instruction, MachineRewriter.Argument, Form, Type> {
    /// One operand as it would be printed.
    ///
    /// @param type the width at which its instruction works
    /// @param owner the matched instruction that it is in, or null for a constant that a rule has computed
    /// @param isMemory whether `value` is only the base of the owner's memory operand
    record Argument(Value value, Type type, @Nullable Instruction owner, boolean isMemory) {}

    private final Allocation allocation;
    private final Remarks remarks;

    MachineRewriter(Function function, Remarks remarks) {
        this.allocation = Allocation.of(function);
        this.remarks = remarks;
    }

    final boolean rewrite(Instruction first) {
        return remarks.allowsChange() && applyFirst(first);
    }

    final void replace(String rule, Instruction first, Instruction last, Instruction... replacements) {
        if (remarks != Remarks.NONE) {
            remarks.applied(first, "applied rule %s", rule);
        }
        for (Instruction replacement : replacements) {
            replacement.setPosition(last.position());
            replacement.moveBefore(first);
        }
        for (Instruction at = first; at != last; at = requireNonNull(at.next())) {
            at.remove();
        }
        last.remove();
    }

    /// An instruction that works at the stated width, or else at that of its first operand.
    final Instruction make(Instruction root, Form form, @Nullable Type stated, int flags, Argument... arguments) {
        Type type = stated == null ? arguments[0].type() : stated;
        Value first = arguments[0].value();
        if (form == Form.COPY) {
            return new Instruction(Op.COPY, (Register) first, as(first.type(), arguments[1].value()));
        }
        if (form == Form.LEA) {
            return makeLea(type, arguments);
        }
        X64Opcode opcode = form == Form.CLEAR ? Pseudo.CLEAR : X64.valueOf(form.name());
        Shape shape = opcode instanceof X64 real ? real.shape() : Shape.DEFINE;
        boolean hasResult = shape != Shape.CONSUME && !arguments[0].isMemory();
        Instruction made = new Instruction(opcode, hasResult ? (Register) first : null);
        made.setDetail(Mode.plain(type));
        Instruction addressing = null;
        for (int i = hasResult && !shape.isTied() ? 1 : 0; i < arguments.length; i++) {
            if (arguments[i].isMemory()) {
                addressing = requireNonNull(arguments[i].owner());
                made.setDetail(
                        new Mode(type, made.operandCount(), Mode.of(addressing).scale(), null));
                made.setImmediate(addressing.immediate());
            }
            made.addOperand(arguments[i].value());
        }
        if (addressing != null && Mode.of(addressing).scale() != 0) {
            made.addOperand(addressing.operand(addressing.operandCount() - 1));
        }
        return made;
    }

    private static Instruction makeLea(Type type, Argument[] arguments) {
        Instruction lea = new Instruction(X64.LEA, (Register) arguments[0].value(), arguments[1].value());
        boolean hasIndex = arguments[2].value() instanceof Register;
        if (hasIndex) {
            lea.addOperand(arguments[2].value());
        }
        lea.setDetail(new Mode(type, 0, hasIndex ? (int) numberOf(arguments[3]) : 0, null));
        lea.setImmediate((int) numberOf(arguments[4]));
        return lea;
    }

    private Value as(Type type, Value value) {
        return value instanceof Register ? allocation.register(allocation.placeOf(value), type) : value;
    }

    @Override
    protected final @Nullable Form opcode(Instruction node) {
        if (!(node.opcode() instanceof X64 opcode)) {
            return node.op() == Op.COPY ? Form.COPY : node.opcode() == Pseudo.CLEAR ? Form.CLEAR : null;
        }
        return switch (opcode) {
            case MOV -> Form.MOV;
            case MOVZB -> Form.MOVZB;
            case MOVZW -> Form.MOVZW;
            case MOVSB -> Form.MOVSB;
            case MOVSW -> Form.MOVSW;
            case MOVSL -> Form.MOVSL;
            case ADD -> Form.ADD;
            case SUB -> Form.SUB;
            case AND -> Form.AND;
            case OR -> Form.OR;
            case XOR -> Form.XOR;
            case NEG -> Form.NEG;
            case SHL -> Form.SHL;
            case SHR -> Form.SHR;
            case SAR -> Form.SAR;
            case CMP -> Form.CMP;
            case TEST -> Form.TEST;
            default -> null;
        };
    }

    @Override
    protected final Argument operand(Instruction node, int index) {
        boolean isTied = node.opcode() instanceof X64 real && real.shape().isTied();
        int position = node.hasResult() && !isTied ? index - 1 : index;
        boolean isMemory =
                position >= 0 && node.op() != Op.COPY && Mode.of(node).memory() == position;
        return new Argument(position < 0 ? node.result() : node.operand(position), widthOf(node), node, isMemory);
    }

    private static Type widthOf(Instruction node) {
        Type type = node.op() == Op.COPY ? node.type() : Mode.of(node).type();
        return type == Type.PTR ? Type.I64 : type;
    }

    /// An instruction's label stands for its first operand.
    @Override
    protected final Argument result(Instruction node) {
        return operand(node, 0);
    }

    @Override
    protected final @Nullable Instruction definition(Argument value) {
        return null;
    }

    @Override
    protected final @Nullable Instruction next(Instruction node) {
        return node.next();
    }

    @Override
    protected final boolean hasFlag(Instruction node, int bit) {
        return false;
    }

    @Override
    protected final boolean isUsedOnce(Instruction node) {
        return false;
    }

    @Override
    protected final Type type(Argument value) {
        return value.type();
    }

    /// Whether both are one register or spill slot, at any width.
    @Override
    protected final boolean same(Argument left, Argument right) {
        return !left.isMemory() && !right.isMemory() && allocation.samePlace(left.value(), right.value());
    }

    @Override
    protected final boolean isConstant(Argument value) {
        return !value.isMemory()
                && value.value() instanceof Constant constant
                && constant.type().isIntegerOrPointer();
    }

    @Override
    protected final long number(Argument constant) {
        return numberOf(constant);
    }

    private static long numberOf(Argument constant) {
        return ((Constant) constant.value()).low();
    }

    @Override
    protected final boolean isNumber(Argument value, long number) {
        return isConstant(value) && number(value) == number;
    }

    @Override
    protected final boolean isReal(Argument value, double real) {
        return false;
    }

    @Override
    protected final Argument constant(@Nullable Type type, long number) {
        return new Argument(Constant.i64(number), Type.I64, null, false);
    }

    @Override
    protected final Argument real(Type type, double real) {
        throw new UnsupportedOperationException("an instruction cannot hold a floating-point constant");
    }

    static long width(Argument value) {
        return value.type().bits();
    }

    static boolean isInteger(Argument value) {
        return value.type().isInteger();
    }

    final boolean isRegister(Argument value) {
        return !value.isMemory() && allocation.isPhysical(value.value());
    }

    /// Whether nothing reads the condition codes as they are after the instruction that this operand is in.
    static boolean areFlagsUnused(Argument value) {
        return Flags.areDeadAfter(requireNonNull(value.owner()));
    }
}
