package dev.whet.lang.c.check;

import dev.whet.ir.Constant;
import dev.whet.lang.c.rewrite.CShape;
import dev.whet.lang.c.tree.Builtin;
import dev.whet.lang.c.tree.CNode;
import dev.whet.lang.c.tree.ConstantValue;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.FunctionSymbol;
import dev.whet.lang.c.tree.Label;
import dev.whet.lang.c.tree.Stmt;
import dev.whet.lang.c.tree.Symbol;
import dev.whet.lang.c.type.BasicType;
import dev.whet.source.Warning;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Follows a function's control flow, to warn if it can end without a result or reads a variable that has no value.
///
/// One walk in the order of the text finds code that can surely be reached. It may miss some, such as a label that
/// only a later `goto` names, and so errs towards silence.
final class ControlFlow {
    /// A statement that `break` leaves.
    private static final class Exits {
        boolean broken;
        boolean continued;
    }

    private final UnsetReads reads = new UnsetReads();
    private final Set<Label> reachedLabels = new HashSet<>();
    private Exits breakable = new Exits();
    private Exits loop = breakable;
    private boolean reachable = true;

    /// How many conditions govern the current place; a jump among them counts to the end of the function.
    private int conditions;

    private ControlFlow() {}

    /// Checks the functions that are used. Those of system headers would draw no warning anyway.
    static void check(Checker checker, List<Symbol> symbols) {
        if (!checker.mayWarn(Warning.RETURN_TYPE)
                && !checker.mayWarn(Warning.UNINITIALIZED)
                && !checker.mayWarn(Warning.MAYBE_UNINITIALIZED)) return;
        for (Symbol symbol : symbols) {
            if (symbol instanceof FunctionSymbol function
                    && function.definition() != null
                    && (function.mentions() > 0 || !function.has(Symbol.Flag.INLINE))
                    && !checker.diagnostics.sources().isSystem(function.position())) {
                new ControlFlow().check(checker, function, function.definition());
            }
        }
    }

    private void check(Checker checker, FunctionSymbol function, FunctionSymbol.Definition definition) {
        visit(definition.body());
        reads.report(checker.diagnostics);
        if (reachable && !function.signature().result().isVoid() && !function.has(Symbol.Flag.NO_RETURN)) {
            checker.warn(Warning.RETURN_TYPE, definition.end(), "'%s' can end without returning a value", function);
        }
    }

    private void visit(@Nullable CNode node) {
        if (node instanceof Expr expression) evaluate(expression);
        else if (node instanceof Stmt statement) execute(statement);
    }

    private void visitParts(CNode node) {
        for (CNode child : CShape.INSTANCE.children(node)) visit(child);
    }

    private void execute(Stmt statement) {
        switch (statement) {
            case Stmt.Declare declare when declare.initializer() == null -> reads.declare(declare.variable());
            case Stmt.Evaluate step when step.expression() instanceof Expr.Load load -> place(load.source());
            case Stmt.If choice -> branch(choice.condition(), choice.then(), choice.otherwise());
            case Stmt.While each -> loop(each.condition(), each.body(), null, null);
            case Stmt.For each -> loop(each.condition(), each.body(), each.step(), null);
            case Stmt.DoWhile each -> loop(null, each.body(), null, each.condition());
            case Stmt.Switch choice -> dispatch(choice);
            case Stmt.LabelMark mark -> {
                reachable |= reachedLabels.contains(mark.label());
                if (!mark.label().isCase()) reads.allowReturnHere();
            }
            case Stmt.Goto _, Stmt.ComputedGoto _, Stmt.Break _, Stmt.Continue _, Stmt.Return _ -> jump(statement);
            case Stmt.Asm asm -> assembly(asm);
            case Stmt.Unsupported _ -> reachable = false;
            default -> visitParts(statement);
        }
    }

    private void assembly(Stmt.Asm asm) {
        for (Stmt.AsmOperand operand : asm.operands()) evaluate(operand.expression());
        boolean entered = reachable;
        for (Stmt jump : asm.jumps()) {
            jump(jump);
            reachable = entered;
        }
    }

    private void jump(Stmt jump) {
        visitParts(jump);
        if (conditions > 0 && !(jump instanceof Stmt.Break || jump instanceof Stmt.Continue)) conditions++;
        if (jump instanceof Stmt.Goto target && reachable) reachedLabels.add(target.label());
        if (jump instanceof Stmt.Break) breakable.broken |= reachable;
        if (jump instanceof Stmt.Continue) loop.continued |= reachable;
        reachable = false;
    }

    private void branch(Expr condition, @Nullable CNode then, @Nullable CNode otherwise) {
        boolean canFail = test(condition);
        reads.noteBranch();
        conditions++;
        visit(then);
        boolean afterThen = reachable;
        reachable = canFail;
        visit(otherwise);
        conditions--;
        reachable |= afterThen;
    }

    /// Goes on where `condition` holds, and returns whether control can also arrive where it does not.
    private boolean test(@Nullable Expr condition) {
        if (condition == null) return false;
        evaluate(condition);
        boolean canFail = reachable && canBe(condition, false);
        reachable &= canBe(condition, true);
        return canFail;
    }

    private static boolean canBe(Expr condition, boolean truth) {
        return switch (condition) {
            case Expr.Not not -> canBe(not.condition(), !truth);
            case Expr.Comma comma -> canBe(comma.right(), truth);
            case Expr.BuiltinCall hint
            when hint.builtin() == Builtin.EXPECT -> canBe(hint.arguments().getFirst(), truth);
            case Expr.Convert wider
            when wider.operand().type() == BasicType.INT && wider.type() == BasicType.LONG ->
                canBe(wider.operand(), truth);
            case Expr.Logical both
            when both.isAnd() == truth -> canBe(both.left(), truth) && canBe(both.right(), truth);
            case Expr.Logical either -> canBe(either.left(), truth) || canBe(either.right(), truth);
            default -> {
                ConstantValue value = ConstantEvaluator.initialValue(condition);
                if (value instanceof ConstantValue.Scalar(Constant number)) yield Arithmetic.isTrue(number) == truth;
                yield value == null || truth;
            }
        };
    }

    private void loop(@Nullable Expr before, Stmt body, @Nullable Expr step, @Nullable Expr after) {
        Exits outerBreakable = breakable;
        Exits outerLoop = loop;
        var exits = new Exits();
        reads.enterLoop();
        boolean ends = test(before);
        conditions++;
        breakable = exits;
        loop = exits;
        visit(body);
        breakable = outerBreakable;
        loop = outerLoop;
        reachable |= exits.continued;
        visit(step);
        ends |= test(after);
        conditions--;
        reads.leaveLoop();
        reachable = ends || exits.broken;
    }

    private void dispatch(Stmt.Switch choice) {
        evaluate(choice.value());
        Exits outer = breakable;
        var exits = new Exits();
        breakable = exits;
        if (reachable) exits.broken = reachCases(choice);
        reachable = false;
        conditions++;
        visit(choice.body());
        conditions--;
        breakable = outer;
        reachable |= exits.broken;
    }

    /// Returns whether the switch can skip its whole body.
    private boolean reachCases(Stmt.Switch choice) {
        Constant known = ConstantEvaluator.scalar(choice.value());
        long value = known == null ? 0 : choice.value().type().wrap(known.low());
        long covered = 0;
        for (Stmt.Case each : choice.cases()) {
            covered += each.high() - each.low() + 1;
            if (known != null && (value < each.low() || value > each.high())) continue;
            reachedLabels.add(each.label());
            if (known != null) return false;
        }
        if (choice.defaultLabel() == null) return covered < valueCount(choice.value());
        reachedLabels.add(choice.defaultLabel());
        return false;
    }

    /// How many values a promoted expression can have, at most.
    private static long valueCount(Expr promoted) {
        Expr value = promoted instanceof Expr.Convert wider ? wider.operand() : promoted;
        if (value.type().isBool() || value instanceof Expr.Compare || value instanceof Expr.Not) return 2;
        int width = Conversions.bitWidthOf(value);
        return 1L << Math.min(width != 0 ? width : Byte.SIZE * value.type().size(), Integer.SIZE);
    }

    private void evaluate(Expr expression) {
        switch (expression) {
            case Expr.VariableRef reference -> reads.write(reference.variable());
            case Expr.Load load -> read(load.source());
            case Expr.Convert cast
            when cast.type().isVoid() && cast.operand() instanceof Expr.Load load -> place(load.source());
            case Expr.Assign assign -> assign(assign);
            case Expr.Update update -> {
                evaluate(update.operand());
                read(update.target());
            }
            case Expr.Conditional choice -> branch(choice.condition(), choice.then(), choice.otherwise());
            case Expr.Logical logical -> shortCircuit(logical);
            case Expr.Call call -> call(call);
            case Expr.BuiltinCall call -> builtin(call);
            default -> visitParts(expression);
        }
    }

    private void read(Expr.Lvalue source) {
        Expr.Lvalue whole = source;
        while (whole instanceof Expr.Member member) whole = member.base();
        if (!(whole instanceof Expr.VariableRef reference)) evaluate(whole);
        else if (reachable && source.type().isScalar()) reads.read(reference, conditions == 0);
    }

    /// Finds a place, without reading or writing it.
    private void place(Expr.Lvalue place) {
        if (!(place instanceof Expr.VariableRef)) evaluate(place);
    }

    private void assign(Expr.Assign assign) {
        UnsetReads.Mark before = reads.mark();
        evaluate(assign.value());
        if (assign.target() instanceof Expr.VariableRef target) reads.write(target.variable(), before);
        else evaluate(assign.target());
    }

    private void shortCircuit(Expr.Logical logical) {
        evaluate(logical.left());
        boolean entered = reachable;
        // Asking about a whole chain at each of its operators would take quadratic time.
        boolean simple = !(logical.left() instanceof Expr.Logical);
        boolean canSkip = !simple || canBe(logical.left(), !logical.isAnd());
        reachable &= simple && canBe(logical.left(), logical.isAnd());
        reads.noteBranch();
        conditions++;
        evaluate(logical.right());
        conditions--;
        reachable |= entered && canSkip;
    }

    private void call(Expr.Call call) {
        visitParts(call);
        FunctionSymbol callee = call.directCallee();
        // A pointer's type does not say whether the function returns.
        if (callee == null ? call.type().isVoid() : callee.has(Symbol.Flag.NO_RETURN)) reachable = false;
        if (callee == null) return;
        if (callee.has(Symbol.Flag.RETURNS_TWICE)) reads.allowReturnHere();
        callee.captures().forEach(reads::write);
    }

    private void builtin(Expr.BuiltinCall call) {
        switch (call.builtin()) {
            case OBJECT_SIZE, IS_CONSTANT -> {}
            case UNREACHABLE, TRAP, LONG_JUMP -> reachable = false;
            case SET_JUMP -> reads.allowReturnHere();
            default -> visitParts(call);
        }
    }
}
