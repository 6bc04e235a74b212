package dev.whet.lang.c.check;

import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.Stmt;
import dev.whet.lang.c.type.PointerType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An `asm` statement, as it is read. One without instructions is a barrier to the optimizer; any other is refused.
public final class AsmStatement {
    private final Checker checker;
    private final int position;
    private final List<Expr> inputs = new ArrayList<>();
    private final List<Expr> outputs = new ArrayList<>();
    /// The outputs by number, with null for those in memory.
    private final List<Expr.@Nullable Lvalue> numbered = new ArrayList<>();
    /// The copies from inputs to the outputs that they are tied to, which happen once all inputs are known.
    private final List<Expr> copies = new ArrayList<>();

    private final List<Expr> steps = new ArrayList<>();
    private boolean supported;
    private boolean clobbersMemory;

    public AsmStatement(Checker checker, String template, int position) {
        this.checker = checker;
        this.position = position;
        supported = template.isBlank();
    }

    public void addOutput(String constraint, Expr operand) {
        if (!constraint.contains("=") && !constraint.contains("+")) {
            checker.error(operand.position(), "the constraint of an output needs '=' or '+'");
        }
        if (operand instanceof Expr.Lvalue place && isInMemory(constraint, place)) {
            addMemoryOperand(place);
            numbered.add(null);
        } else {
            numbered.add(checker.assignments.modifiable(operand, "asm", operand.position()));
            outputs.add(operand);
        }
    }

    public void addInput(String constraint, Expr operand) {
        if (operand instanceof Expr.Lvalue place && isInMemory(constraint, place)) {
            addMemoryOperand(place);
            return;
        }
        Expr value = checker.conversions.value(operand);
        supported &= value.type().isReal() || value.type().isPointer();
        int tie = constraint.length() == 1 ? Character.digit(constraint.charAt(0), 10) : -1;
        if (tie >= 0) {
            tie(tie, value);
        } else {
            inputs.add(value);
            supported &= outputs.isEmpty() || !namesSpecificRegister(constraint);
        }
    }

    /// An input that shares an output's register is, with no instructions between, copied to that output.
    private void tie(int output, Expr value) {
        Expr.Lvalue target = output < numbered.size() ? numbered.get(output) : null;
        if (target instanceof Expr.VariableRef
                && target.type().isFloating() == value.type().isFloating()) {
            copies.add(Synthesis.assign(target, checker.synthesis.save(value, steps)));
        } else {
            supported = false;
        }
    }

    /// Such an input may reach an output that names the same register.
    private static boolean namesSpecificRegister(String constraint) {
        return constraint.chars().anyMatch(letter -> "abcdSDAtu[".indexOf(letter) >= 0);
    }

    private static boolean isInMemory(String constraint, Expr.Lvalue place) {
        boolean memoryOnly = constraint.contains("m") && !constraint.contains("r");
        boolean aggregate = place.type().isStruct() || place.type().isComplex();
        return (memoryOnly || aggregate) && Conversions.bitWidthOf(place) == 0;
    }

    private void addMemoryOperand(Expr.Lvalue place) {
        inputs.add(Places.address(place, new PointerType(place.type()), position));
        clobbersMemory = true;
    }

    public void addClobber(String clobber) {
        clobbersMemory |= clobber.equals("memory");
    }

    public Stmt finish() {
        if (!supported) return new Stmt.Unsupported("inline assembly", position);
        steps.addAll(copies);
        List<Stmt> statements = new ArrayList<>();
        for (Expr step : steps) statements.add(new Stmt.Evaluate(step, position));
        statements.add(new Stmt.Barrier(inputs, outputs, clobbersMemory, position));
        return new Stmt.Block(statements, position);
    }
}
