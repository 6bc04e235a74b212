package dev.whet.lang.diesel.lower;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.Block;
import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.lang.diesel.tree.DieselKind;
import dev.whet.lang.diesel.tree.DieselNode;
import dev.whet.lang.diesel.tree.DieselNode.Literal;
import dev.whet.lang.diesel.tree.Entity.Datum;
import dev.whet.lang.diesel.tree.Entity.Subprogram;
import dev.whet.lang.diesel.tree.Operations;
import java.util.List;
import java.util.Map;

/// Lowers expressions in the course's order: operands left to right, arguments right to left, and the value of an
/// assignment before its index. A bare variable is read only when its operator runs, so `v + f()` sees what `f` did to
/// `v`.
final class Expressions {
    /// How tall an operand may be for [#isUnobservable] to look at it, which keeps the time linear.
    private static final int MAX_SKIPPED_HEIGHT = 8;

    private final Builder builder;
    private final Variables variables;
    private final Support support;
    private final Map<Subprogram, Function> functions;
    private final boolean checksIndices;

    Expressions(
            Builder builder,
            Variables variables,
            Support support,
            Map<Subprogram, Function> functions,
            boolean checksIndices) {
        this.builder = builder;
        this.variables = variables;
        this.support = support;
        this.functions = functions;
        this.checksIndices = checksIndices;
    }

    void assign(DieselNode target, DieselNode source) {
        if (target instanceof DieselNode.Id) {
            Value value = value(source);
            at(target);
            variables.write(builder, variableOf(target), value);
            return;
        }
        Value early = source.isReadLate() ? null : value(source);
        Value address = element(target);
        builder.store(address, 0, early == null ? value(source) : early, variables.access(variableOf(target.child(0))));
    }

    Value value(DieselNode node) {
        Literal constant = node.constantValue();
        if (constant != null) return Operations.irConstant(constant);
        return switch (node.kind()) {
            case ID -> variables.read(at(node), variableOf(node));
            case INDEXED -> {
                Value address = element(node);
                Type type = Operations.irType(node.type());
                yield builder.load(type, address, 0, variables.access(variableOf(node.child(0))))
                        .result();
            }
            case FUNCTION_CALL -> callFunction(node);
            case NEGATE, CAST -> {
                Value operand = value(node.child(0));
                yield at(node).convert(opcode(node), Operations.irType(node.type()), operand);
            }
            case NOT, AND, OR, EQUAL, NOT_EQUAL, LESS, GREATER -> builder.convert(Op.ZEXT, Type.I64, truth(node));
            default -> binary(node);
        };
    }

    /// DIESEL has no short circuit, but an operand that nobody could miss is skipped when the other decides.
    void branch(DieselNode condition, Block ifTrue, Block ifFalse) {
        DieselKind kind = condition.kind();
        if (kind == DieselKind.NOT) {
            branch(condition.child(0), ifFalse, ifTrue);
        } else if (canSkipRight(condition)) {
            Block undecided = builder.function().newBlock();
            if (kind == DieselKind.AND) branch(condition.child(0), undecided, ifFalse);
            else branch(condition.child(0), ifTrue, undecided);
            builder.moveToEnd(undecided);
            branch(condition.child(1), ifTrue, ifFalse);
        } else {
            builder.branch(truth(condition), ifTrue, ifFalse);
        }
    }

    private static boolean canSkipRight(DieselNode node) {
        return isLogical(node) && isUnobservable(node.child(1));
    }

    private static boolean isLogical(DieselNode node) {
        return node.kind() == DieselKind.AND || node.kind() == DieselKind.OR;
    }

    /// Whether evaluating a node has no effect. Programs count on that even of a stray read, as in
    /// `(j > -1) and (a[j] > x)`, so an index that is skipped is not checked.
    private static boolean isUnobservable(DieselNode node) {
        boolean harmless = switch (node.kind()) {
            case FUNCTION_CALL -> false;
            case IDIV, MOD -> {
                Literal divisor = node.child(1).constantValue();
                yield divisor != null && divisor.bits() > 0;
            }
            default -> true;
        };
        if (!harmless || node.height() > MAX_SKIPPED_HEIGHT) return false;
        for (DieselNode child : node.children()) {
            if (!isUnobservable(child)) return false;
        }
        return true;
    }

    /// An `i32` that is 1 if the node is true, and else 0.
    private Value truth(DieselNode node) {
        DieselKind kind = node.kind();
        if (checksIndices && canSkipRight(node)) return truthByBranching(node);
        if (kind.isRelation() || isLogical(node)) return binary(node);
        if (kind == DieselKind.NOT) return builder.binary(Op.EQ, truth(node.child(0)), 0);
        return builder.binary(Op.NE, value(node), 0);
    }

    private Value truthByBranching(DieselNode node) {
        Register truth = builder.function().newRegister(Type.I32);
        Block ifTrue = builder.function().newBlock();
        Block end = builder.function().newBlock();
        builder.assign(truth, Constant.i32(0));
        branch(node, ifTrue, end);
        builder.moveToEnd(ifTrue);
        builder.assign(truth, Constant.i32(1));
        builder.jump(end);
        builder.moveToEnd(end);
        return truth;
    }

    private Value binary(DieselNode node) {
        Value early = node.child(0).isReadLate() ? null : operand(node, 0);
        Value right = operand(node, 1);
        Value left = early == null ? operand(node, 0) : early;
        Op op = opcode(node);
        if (op.mayTrap()) support.checkDivision(at(node), left, right);
        return at(node).binary(op, left, right);
    }

    private Value operand(DieselNode node, int index) {
        return isLogical(node) ? truth(node.child(index)) : value(node.child(index));
    }

    private static Op opcode(DieselNode node) {
        return Operations.opcode(node.kind(), node.child(0).type());
    }

    private Value element(DieselNode indexed) {
        Datum array = variableOf(indexed.child(0));
        Value index = value(indexed.child(1));
        at(indexed);
        if (checksIndices) support.checkIndex(builder, array, index);
        return builder.binary(Op.PTRADD, variables.read(builder, array), builder.binary(Op.MUL, index, Variables.WORD));
    }

    void callProcedure(DieselNode call) {
        Value[] arguments = arguments(call);
        if (calleeOf(call).origin() == Subprogram.Origin.WRITE) Support.write(builder, arguments[0]);
        else callRoutine(call, arguments);
    }

    /// Out of range, `ftosi` gives the least integer on the machine and in the evaluator, as `trunc` must.
    private Value callFunction(DieselNode call) {
        Value[] arguments = arguments(call);
        return switch (calleeOf(call).origin()) {
            case READ -> Support.read(builder);
            case TRUNC -> builder.convert(Op.FTOSI, Type.I64, arguments[0]);
            default -> callRoutine(call, arguments).result();
        };
    }

    private Instruction callRoutine(DieselNode call, Value[] arguments) {
        Function callee = requireNonNull(functions.get(calleeOf(call)));
        return builder.call(callee.signature(), callee.address(), arguments);
    }

    private Value[] arguments(DieselNode call) {
        List<DieselNode> nodes = call.child(1).children();
        Value[] arguments = new Value[nodes.size()];
        for (int i = arguments.length - 1; i >= 0; i--) {
            arguments[i] = value(nodes.get(i));
        }
        at(call);
        return arguments;
    }

    /// Gives what is built next the node's position.
    private Builder at(DieselNode node) {
        builder.setPosition(node.position());
        return builder;
    }

    private static Datum variableOf(DieselNode id) {
        return (Datum) ((DieselNode.Id) id).entity();
    }

    private static Subprogram calleeOf(DieselNode call) {
        return (Subprogram) ((DieselNode.Id) call.child(0)).entity();
    }
}
