package dev.whet.lang.c.check;

import static java.util.Objects.requireNonNull;

import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.FunctionSymbol;
import dev.whet.lang.c.tree.Initializer;
import dev.whet.lang.c.tree.Label;
import dev.whet.lang.c.tree.Stmt;
import dev.whet.lang.c.tree.Variable;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.Types;
import dev.whet.source.Warning;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The function whose body is being read.
public final class FunctionBody {
    final Jumps jumps;
    final List<Variable> locals;

    /// The function around this one, if it is nested.
    final @Nullable FunctionBody outer;

    private final int outerDepth;
    private final int firstLocal;
    private final List<Variable> declaredParameters;
    private final Checker checker;
    private final FunctionSymbol function;
    private final List<Variable> parameters = new ArrayList<>();
    private final List<Stmt> prologue = new ArrayList<>();
    private @Nullable Variable name;
    private boolean damaged;

    /// Starts a body whose `declared` parameters the caller passes in the types `arriving`.
    FunctionBody(Checker checker, FunctionSymbol function, Parameters declared, List<CType> arriving) {
        this.checker = checker;
        this.function = function;
        jumps = new Jumps(checker, function);
        outerDepth = declared.outerDepth();
        firstLocal = checker.usage.localCount();
        declaredParameters = declared.variables();
        outer = checker.beginBody(this, checker.isInFunction() ? declared.firstLocal : 0);
        locals = checker.locals();
        for (int i = 0; i < arriving.size(); i++)
            addParameter(declared.variables().get(i), arriving.get(i));
        checker.arraySizes.moveTo(prologue, outer == null ? 0 : declared.sizesMark());
        if (outer != null) captureWhatTypesMayNeed(outer, declared.outerUses());
    }

    /// Types carry their run-time sizes wherever they go, so a nested function gets all that exist.
    private void captureWhatTypesMayNeed(FunctionBody around, List<Variable> usedByParameters) {
        for (FunctionBody each = around; each != null; each = each.outer) {
            for (Variable variable : each.locals) {
                if (ArraySizes.holdsSize(variable) || usedByParameters.contains(variable))
                    checker.nestedFunctions.noteUse(variable, false, function.position());
            }
        }
    }

    boolean isInOuterFunction(Variable variable) {
        int index = variable.index();
        for (FunctionBody each = outer; each != null; each = each.outer) {
            if (index >= 0 && index < each.locals.size() && each.locals.get(index) == variable) return true;
        }
        return false;
    }

    private void addParameter(Variable declared, CType arriving) {
        checker.addLocal(declared);
        declared.noteAssignment(null);
        if (Types.compatibleUnqualified(declared.type(), arriving)) {
            parameters.add(declared);
            return;
        }
        // To a debugger, code at the position of the function is part of its prologue.
        int position = function.position();
        Variable promoted = checker.newAutomatic(declared.name(), arriving, position);
        parameters.add(promoted);
        Expr value = Conversions.convert(Synthesis.load(Identifiers.reference(promoted, position)), declared.type());
        var store = new Initializer.Store(0, null, value);
        prologue.add(new Stmt.Declare(declared, new Initializer(List.of(store), declared.size(), false), position));
    }

    /// The statements that the body starts with, in a list that the rest can be added to.
    public List<Stmt> prologue() {
        return prologue;
    }

    FunctionSymbol function() {
        return function;
    }

    /// The array that `__func__` designates.
    Variable name() {
        if (name == null) name = checker.strings.name(function.name(), function.position());
        return name;
    }

    /// Notes that some of the body was skipped, so that labels may seem to be missing.
    public void markDamaged() {
        damaged = true;
    }

    public Stmt returnStatement(@Nullable Expr operand, int position) {
        CType result = function.signature().result();
        if (operand == null) {
            if (!result.isVoid() && !result.isInvalid())
                checker.outdated(Warning.RETURN_TYPE, position, "'%s' should return a value", function)
                        .report();
            return new Stmt.Return(null, position);
        }
        if (!result.isVoid()) {
            return new Stmt.Return(checker.conversions.assignable(operand, result, Conversions.Use.RETURN), position);
        }
        Expr value = checker.conversions.value(operand);
        if (!value.type().isVoid() && !value.type().isInvalid()) {
            checker.diagnostics
                    .warning(Warning.RETURN_TYPE, position, "'%s' returns 'void', so this value is lost", function)
                    .byDefault(true)
                    .report();
        }
        return new Stmt.Return(Conversions.convert(value, BasicType.VOID), position);
    }

    public SwitchCases enterSwitch(Expr operand) {
        var cases = new SwitchCases(checker, operand);
        jumps.enterSwitch(cases);
        return cases;
    }

    /// `case low:` or `case low ... high:`.
    public void caseLabel(Expr low, @Nullable Expr high, int position, List<Stmt> statements) {
        SwitchCases cases = jumps.enclosingSwitch("case", position);
        if (cases != null) cases.add(low, high, markCase(cases, position, statements), position);
    }

    public void defaultLabel(int position, List<Stmt> statements) {
        SwitchCases cases = jumps.enclosingSwitch("default", position);
        if (cases != null) cases.addDefault(markCase(cases, position, statements), position);
    }

    /// The label of a case. Consecutive cases share one, which lets the back end see that they go to one place.
    private Label markCase(SwitchCases cases, int position, List<Stmt> statements) {
        if (!statements.isEmpty() && statements.getLast() instanceof Stmt.LabelMark(Label last, int _)) {
            if (cases.isLatest(last)) return last;
        }
        Label label = jumps.newCaseLabel();
        statements.add(new Stmt.LabelMark(label, position));
        return label;
    }

    public void finish(List<Stmt> statements, int position, int end) {
        if (!damaged) jumps.checkLabels();
        checker.usage.finishFunction(declaredParameters, firstLocal);
        CType result = function.signature().result();
        if (outer == null && function.name().equals("main") && result.isInteger()) {
            statements.add(new Stmt.Return(Synthesis.integer(0, result, end), end));
        }
        var body = new Stmt.Block(statements, position);
        function.setDefinition(new FunctionSymbol.Definition(parameters, checker.locals(), jumps.labels(), body, end));
        checker.fortification.finishFunction(function, requireNonNull(function.definition()));
        checker.scopes.leaveTo(outerDepth);
        if (outer != null) checker.resumeBody(outer);
        else checker.nestedFunctions.finish();
    }
}
