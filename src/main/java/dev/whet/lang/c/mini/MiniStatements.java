package dev.whet.lang.c.mini;

import dev.whet.ir.Block;
import dev.whet.ir.Constant;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.lang.Procedure;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.FunctionSymbol;
import dev.whet.lang.c.tree.Initializer;
import dev.whet.lang.c.tree.Stmt;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Translates the statements of Mini C. Labels are numbered as their statements finish, inner ones first.
final class MiniStatements {
    private final Procedure code;
    private final MiniExpressions expressions;

    MiniStatements(Procedure code) {
        this.code = code;
        expressions = new MiniExpressions(code);
    }

    Procedure translate(FunctionSymbol.Definition main) {
        main.locals().forEach(expressions::declare);
        code.function().entry().setName("START");
        List<Stmt> body = new ArrayList<>(main.body().statements());
        while (!body.isEmpty()
                && body.getLast() instanceof Stmt.Return last
                && (last.value() == null || last.value() instanceof Expr.IntegerConstant)) {
            body.removeLast();
        }
        body.forEach(this::translate);
        expressions.finish();
        code.finish();
        return code;
    }

    private void translate(Stmt statement) {
        switch (statement) {
            case Stmt.Block block -> block.statements().forEach(this::translate);
            case Stmt.Evaluate evaluate -> expressions.perform(evaluate.expression());
            case Stmt.Declare declare -> initialize(declare);
            case Stmt.If choice -> choose(choice);
            case Stmt.While loop -> repeat(loop.condition(), loop.body(), null, loop.position());
            case Stmt.For loop -> repeat(loop.condition(), loop.body(), loop.step(), loop.position());
            case Stmt.DoWhile loop -> {
                Block head = code.function().newBlock();
                code.open(head);
                translate(loop.body());
                expressions.jumpIf(true, loop.condition(), head);
                expressions.label(head);
            }
            case Stmt.Return exit -> {
                if (exit.value() != null) expressions.perform(exit.value());
                code.emit(exit.position(), Op.RETURN, null, Constant.i32(0));
            }
            default -> throw MiniC.outside(statement.position(), describe(statement));
        }
    }

    private static String describe(Stmt statement) {
        return switch (statement) {
            case Stmt.Switch _ -> "'switch'";
            case Stmt.Break _ -> "'break'";
            case Stmt.Continue _ -> "'continue'";
            case Stmt.Goto _, Stmt.ComputedGoto _ -> "'goto'";
            case Stmt.LabelMark _ -> "a label";
            case Stmt.DeclareVariableArray _ -> "a variable-length array";
            default -> "'asm'";
        };
    }

    private void initialize(Stmt.Declare declaration) {
        Initializer initializer = declaration.initializer();
        if (initializer == null) return;
        if (!(expressions.variable(declaration.variable(), declaration.position()) instanceof Register variable)
                || initializer.entries().size() != 1
                || !(initializer.entries().getFirst() instanceof Initializer.Store store)) {
            throw MiniC.outside(declaration.position(), "an initializer in braces");
        }
        code.emit(declaration.position(), Op.COPY, variable, expressions.value(store.value()));
    }

    private void choose(Stmt.If choice) {
        Block otherwise = code.function().newBlock();
        expressions.jumpIf(false, choice.condition(), otherwise);
        translate(choice.then());
        if (choice.otherwise() == null) {
            code.open(otherwise);
            expressions.label(otherwise);
            return;
        }
        Block end = code.function().newBlock();
        code.jump(choice.position(), end);
        code.open(otherwise);
        translate(choice.otherwise());
        code.open(end);
        expressions.label(otherwise);
        expressions.label(end);
    }

    private void repeat(@Nullable Expr condition, Stmt body, @Nullable Expr step, int position) {
        Block head = code.function().newBlock();
        Block exit = code.function().newBlock();
        code.open(head);
        if (condition != null) expressions.jumpIf(false, condition, exit);
        translate(body);
        if (step != null) expressions.perform(step);
        code.jump(position, head);
        code.open(exit);
        expressions.label(head);
        expressions.label(exit);
    }
}
