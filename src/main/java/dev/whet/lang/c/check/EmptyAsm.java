package dev.whet.lang.c.check;

import dev.whet.ir.InlineAssembly;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.Stmt;
import dev.whet.lang.c.tree.Stmt.AsmOperand;
import dev.whet.lang.c.type.VectorType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Turns an `asm` statement without instructions into a barrier, which needs no assembler and can be interpreted.
final class EmptyAsm {
    private EmptyAsm() {}

    /// The barrier, or null if what the statement does depends on the registers that its operands get.
    static @Nullable Stmt asBarrier(Checker checker, List<AsmOperand> operands, List<String> clobbers, int position) {
        List<Expr> inputs = new ArrayList<>();
        List<Expr> outputs = new ArrayList<>();
        List<Expr> steps = new ArrayList<>();
        // With no instructions between, an input is copied to the output that it is tied to.
        List<Expr> copies = new ArrayList<>();
        boolean clobbersMemory = clobbers.contains("memory");
        for (AsmOperand operand : operands) {
            Expr expression = operand.expression();
            String constraint = operand.constraint();
            if (!expression.type().isReal() && !expression.type().isPointer() && !isInVectorRegister(operand))
                return null;
            if (constraint.contains("{") || constraint.contains("@")) return null;
            clobbersMemory |= constraint.equals(InlineAssembly.MEMORY);
            if (operand.isOutput()) {
                outputs.add(expression);
            } else if (operand.tiedOutput() < 0) {
                if (!outputs.isEmpty() && constraint.matches(".*[abcdSDAtu].*")) return null;
                inputs.add(expression);
            } else if (operands.get(operand.tiedOutput()).expression() instanceof Expr.VariableRef target
                    && target.type().isFloating() == expression.type().isFloating()) {
                copies.add(Synthesis.assign(target, checker.synthesis.save(expression, steps)));
            } else {
                return null;
            }
        }
        steps.addAll(copies);
        List<Stmt> statements = new ArrayList<>();
        for (Expr step : steps) statements.add(new Stmt.Evaluate(step, position));
        statements.add(new Stmt.Barrier(inputs, outputs, clobbersMemory, position));
        return new Stmt.Block(statements, position);
    }

    private static boolean isInVectorRegister(AsmOperand operand) {
        return operand.expression().type().unqualified() instanceof VectorType vector && vector.fillsRegister();
    }
}
