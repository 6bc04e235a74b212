package dev.whet.lang.diesel.lower;

import dev.whet.ir.Block;
import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Function;
import dev.whet.ir.Register;
import dev.whet.ir.Type;
import dev.whet.lang.diesel.tree.DieselNode;
import dev.whet.lang.diesel.tree.DieselNode.RoutineBlock;
import org.jspecify.annotations.Nullable;

/// Lowers the body of one routine. Every `return` goes to one exit, where the routine's variables are given up.
final class Statements {
    private final Builder builder;
    private final Function function;
    private final Variables variables;
    private final Expressions expressions;
    private final Block exit;
    private final @Nullable Register result;

    Statements(Builder builder, Variables variables, Expressions expressions) {
        this.builder = builder;
        this.function = builder.function();
        this.variables = variables;
        this.expressions = expressions;
        this.exit = function.newBlock();
        Type type = function.signature().result();
        this.result = type == Type.VOID ? null : function.newRegister(type, "result");
    }

    void lower(RoutineBlock block) {
        builder.setPosition(block.position());
        Variables.Activation activation = variables.new Activation(builder, block.routine());
        if (result != null) builder.assign(result, Constant.zero(result.type()));
        statements(block.body());
        continueAt(exit);
        activation.leave();
        if (result == null) builder.returnWith();
        else builder.returnWith(result);
        function.removeUnreachableBlocks();
        function.reorderBlocks(function.reversePostorder());
    }

    private void statements(DieselNode list) {
        for (DieselNode statement : list.children()) {
            builder.setPosition(statement.position());
            switch (statement.kind()) {
                case ASSIGN -> expressions.assign(statement.child(0), statement.child(1));
                case PROCEDURE_CALL -> expressions.callProcedure(statement);
                case IF -> ifStatement(statement);
                case WHILE -> whileStatement(statement);
                case RETURN -> returnStatement(statement);
                case STATEMENTS -> statements(statement);
                default -> throw new IllegalArgumentException(statement.kind() + " is not a statement");
            }
        }
    }

    private void ifStatement(DieselNode statement) {
        Block end = function.newBlock();
        guarded(statement, function.newBlock(), end);
        for (DieselNode elsif : statement.child(2).children()) {
            guarded(elsif, function.newBlock(), end);
        }
        statements(statement.child(3));
        continueAt(end);
    }

    private void whileStatement(DieselNode loop) {
        Block test = function.newBlock();
        continueAt(test);
        guarded(loop, function.newBlock(), test);
    }

    /// Lowers a condition and the statements that it guards, which go on to `after`. Leaves the builder at `otherwise`.
    private void guarded(DieselNode node, Block otherwise, Block after) {
        Block body = function.newBlock();
        expressions.branch(node.child(0), body, otherwise);
        builder.moveToEnd(body);
        statements(node.child(1));
        builder.jump(after);
        builder.moveToEnd(otherwise);
    }

    private void returnStatement(DieselNode statement) {
        if (result != null) builder.assign(result, expressions.value(statement.child(0)));
        builder.jump(exit);
        builder.moveToEnd(function.newBlock());
    }

    private void continueAt(Block block) {
        builder.jump(block);
        builder.moveToEnd(block);
    }
}
