package dev.whet.lang.c.lower;

import static java.util.Objects.requireNonNull;

import dev.whet.debug.Scope;
import dev.whet.ir.Block;
import dev.whet.ir.Constant;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.Initializer;
import dev.whet.lang.c.tree.Label;
import dev.whet.lang.c.tree.Stmt;
import dev.whet.lang.c.tree.Variable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Lowers statements to blocks and edges.
final class Statements {
    private final FunctionLowering function;
    private final Emitter code;
    private final @Nullable Block[] labelBlocks;

    /// The guarded variables in scope, innermost last.
    private final List<Guard> guards = new ArrayList<>();

    private @Nullable Exit breakExit;
    private @Nullable Exit continueExit;
    private @Nullable Dispatch dispatch;

    /// The position of the function's closing brace.
    private int end;

    /// @param savedStack the stack pointer from before a variable-length array was allocated
    private record Guard(Variable variable, @Nullable Register savedStack) {}

    /// What the end of a block restores.
    private record Surroundings(
            int guardDepth, int slotDepth, @Nullable Scope scope) {}

    /// Where a jump goes, and how many guards remain there.
    private record Exit(Block block, int guardDepth) {}

    /// The one indirect jump that all of a function's computed `goto`s share.
    private record Dispatch(Block block, Register address) {}

    Statements(FunctionLowering function, int labelCount) {
        this.function = function;
        this.code = function.code;
        this.labelBlocks = new Block[labelCount];
    }

    void lowerBody(Stmt.Block body, int closingBrace) {
        end = closingBrace;
        lower(body);
        code.at(end);
        returnUnspecified();
        if (dispatch == null) return;
        code.enter(dispatch.block);
        List<Label> targets = SymbolMap.addressedLabels(function.source);
        if (targets.isEmpty()) {
            code.builder.emit(Op.TRAP, Type.VOID);
            return;
        }
        code.builder.emit(Op.JUMP_INDIRECT, Type.VOID, dispatch.address);
        for (Label target : targets) {
            function.symbols.addressOf(target); // Each successor needs its label, even if only dead code takes it.
            dispatch.block.addSuccessor(blockOf(target));
        }
    }

    Value valueOf(Expr.StatementExpression block) {
        Surroundings outer = openScope(block.statements());
        for (Stmt statement : block.statements()) lower(statement);
        Expr result = block.result();
        Value value = result == null ? Expressions.NOTHING : function.expressions.value(result);
        value = IrTypes.isAggregate(block.type()) ? code.copyToTemporary(value, block.type()) : code.snapshot(value);
        leaveScope(outer);
        return value;
    }

    private void lower(Stmt statement) {
        code.at(statement.position());
        switch (statement) {
            case Stmt.Evaluate evaluation -> function.expressions.discard(evaluation.expression());
            case Stmt.Block block -> lowerBlock(block);
            case Stmt.If choice -> lowerIf(choice);
            case Stmt.Declare declaration -> declare(declaration);
            case Stmt.Return exit -> lowerReturn(exit);
            case Stmt.DoWhile loop -> lowerDoWhile(loop);
            case Stmt.While loop -> lowerLoop(loop.condition(), null, loop.body());
            case Stmt.For loop -> lowerLoop(loop.condition(), loop.step(), loop.body());
            case Stmt.LabelMark mark -> code.enter(blockOf(mark.label()));
            case Stmt.Break _ -> leave(requireNonNull(breakExit));
            case Stmt.Continue _ -> leave(requireNonNull(continueExit));
            case Stmt.Goto jump -> goTo(jump.label());
            case Stmt.Switch choice -> lowerSwitch(choice);
            case Stmt.ComputedGoto jump -> lowerComputedGoto(jump);
            case Stmt.DeclareVariableArray declaration -> declareVariableArray(declaration);
            case Stmt.Barrier barrier -> lowerBarrier(barrier);
            case Stmt.Asm asm -> lowerAsm(asm);
            case Stmt.Unsupported unsupported -> code.refuse(unsupported.feature(), unsupported.position());
        }
    }

    void goTo(Label label) {
        if (label.function() == function.source) leave(new Exit(blockOf(label), label.guardDepth()));
        else function.longJumps.jumpTo(label);
    }

    private void lowerBlock(Stmt.Block block) {
        Surroundings outer = openScope(block.statements());
        for (Stmt statement : block.statements()) lower(statement);
        leaveScope(outer);
    }

    private void declare(Stmt.Declare declaration) {
        Variable variable = declaration.variable();
        Initializer initializer = declaration.initializer();
        function.describe(variable);
        if (initializer != null) function.assignments.initialize(variable, initializer);
        if (variable.isGuarded()) guards.add(new Guard(variable, null));
    }

    private void declareVariableArray(Stmt.DeclareVariableArray declaration) {
        Variable variable = declaration.variable();
        Value size = function.expressions.value(declaration.byteCount());
        guards.add(
                new Guard(variable, code.builder.emit(Op.STACK_SAVE, Type.PTR).result()));
        code.assign((Register) function.home(variable), function.builtins.allocate(size, variable.alignment()));
        function.describe(variable);
    }

    /// Keeps what `alloca` has just taken until the function returns, even as the arrays now in scope end.
    void keepStack() {
        for (Guard guard : guards) {
            if (guard.savedStack == null) continue;
            code.assign(
                    guard.savedStack, code.builder.emit(Op.STACK_SAVE, Type.PTR).result());
        }
    }

    private void lowerIf(Stmt.If choice) {
        Block then = code.newBlock();
        Block join = code.newBlock();
        Stmt otherwise = choice.otherwise();
        Block otherwiseBlock = otherwise == null ? join : code.newBlock();
        function.conditions.branch(choice.condition(), then, otherwiseBlock);
        code.enter(then);
        lower(choice.then());
        if (otherwise != null) {
            code.jump(join);
            code.enter(otherwiseBlock);
            lower(otherwise);
        }
        code.enter(join);
    }

    private void lowerLoop(@Nullable Expr condition, @Nullable Expr step, Stmt body) {
        Block header = code.newBlock();
        Block latch = code.newBlock();
        Block exit = code.newBlock();
        code.enter(header);
        if (condition != null) {
            Block start = code.newBlock();
            function.conditions.branch(condition, start, exit);
            code.enter(start);
        }
        lowerLoopBody(body, latch, exit);
        code.enter(latch);
        if (step != null) function.expressions.discard(step);
        code.jump(header);
        code.enter(exit);
    }

    private void lowerDoWhile(Stmt.DoWhile loop) {
        Block start = code.newBlock();
        Block latch = code.newBlock();
        Block exit = code.newBlock();
        code.enter(start);
        lowerLoopBody(loop.body(), latch, exit);
        code.enter(latch);
        function.conditions.branch(loop.condition(), start, exit);
        code.enter(exit);
    }

    private void lowerLoopBody(Stmt body, Block latch, Block exit) {
        Exit outer = continueExit;
        continueExit = new Exit(latch, guards.size());
        lowerBreakable(body, exit);
        continueExit = outer;
    }

    private void lowerBreakable(Stmt body, Block exit) {
        Exit outer = breakExit;
        breakExit = new Exit(exit, guards.size());
        lower(body);
        breakExit = outer;
    }

    private void lowerSwitch(Stmt.Switch choice) {
        Value value = function.expressions.value(choice.value());
        Block exit = code.newBlock();
        Label defaultLabel = choice.defaultLabel();
        var table = new SwitchTable(value.type(), defaultLabel == null ? exit : blockOf(defaultLabel));
        for (Stmt.Case range : choice.cases()) table.add(range.low(), range.high(), blockOf(range.label()));
        code.at(choice.position());
        table.emit(code, value);
        code.enterDeadCode();
        lowerBreakable(choice.body(), exit);
        code.enter(exit);
    }

    private void lowerComputedGoto(Stmt.ComputedGoto jump) {
        Value address = function.expressions.value(jump.address());
        if (dispatch == null) dispatch = new Dispatch(code.newBlock(), code.newRegister(Type.PTR));
        code.assign(dispatch.address, address);
        leave(new Exit(dispatch.block, guards.size()));
    }

    private void lowerReturn(Stmt.Return exit) {
        Expr result = exit.value();
        Value resultAddress = function.resultAddress();
        Value value = null;
        if (result != null && resultAddress != null) {
            function.expressions.evaluateInto(resultAddress, result);
        } else if (result != null && (result.type().isVoid() || IrTypes.isEmpty(result.type()))) {
            function.expressions.discard(result);
        } else if (result != null) {
            value = function.arithmetic.widenForPassing(function.expressions.value(result), result.type());
        }
        release(0);
        code.at(exit.position());
        markStatement();
        if (function.isSteppable()) code.at(end);
        if (value == null) returnUnspecified();
        else code.builder.returnWith(value);
        code.enterDeadCode();
    }

    /// Returning no value from a function that has a result is allowed, as long as the caller does not look.
    private void returnUnspecified() {
        Type type = code.builder.function().signature().result();
        if (type == Type.VOID) code.builder.returnWith();
        else code.builder.returnWith(Constant.zero(type));
    }

    private void lowerBarrier(Stmt.Barrier barrier) {
        List<Place> outputs = new ArrayList<>();
        // The barrier sees what the outputs held as well, since any of them may point to the memory that it reads.
        List<Value> seen = new ArrayList<>();
        for (Expr output : barrier.outputs()) {
            outputs.add(function.places.pinned((Expr.Lvalue) output));
            seen.add(code.snapshot(function.memory.load(outputs.getLast())));
        }
        for (Expr input : barrier.inputs()) seen.add(function.expressions.value(input));
        if (barrier.clobbersMemory() || !barrier.inputs().isEmpty() || outputs.isEmpty()) {
            code.builder.emit(Op.BARRIER, Type.VOID, seen.toArray(new Value[0]));
        }
        for (int i = 0; i < outputs.size(); i++) {
            function.memory.store(outputs.get(i), code.builder.unary(Op.OPAQUE, seen.get(i)));
        }
    }

    private void lowerAsm(Stmt.Asm asm) {
        Value way = new AsmLowering(function, asm).lower();
        for (int i = 0; i < asm.jumps().size(); i++) {
            Block taken = code.newBlock();
            Block next = code.newBlock();
            code.branch(code.binary(Op.EQ, way, i + 1L), taken, next);
            code.enter(taken);
            lower(asm.jumps().get(i));
            code.enter(next);
        }
    }

    private void leave(Exit exit) {
        markStatement();
        release(exit.guardDepth);
        code.jump(exit.block);
        code.enterDeadCode();
    }

    /// Returns the debugger's scope from before, if there is a debugger.
    private Surroundings openScope(List<Stmt> statements) {
        Scope scope = code.description == null ? null : code.description.enter(statements);
        var outer = new Surroundings(guards.size(), function.sharedSlots.depth(), scope);
        function.lendSlots(statements);
        return outer;
    }

    /// Leaves an instruction for a debugger to stop at, since a jump may turn out to need none.
    private void markStatement() {
        if (function.isSteppable()) code.builder.emit(Op.BARRIER, Type.VOID);
    }

    private void leaveScope(Surroundings outer) {
        release(outer.guardDepth);
        if (code.description != null && outer.scope != null) code.description.leave(outer.scope);
        while (guards.size() > outer.guardDepth) guards.removeLast();
        function.sharedSlots.releaseTo(outer.slotDepth);
    }

    /// Runs the cleanups, and frees the arrays, of all but the outermost `depth` guards.
    private void release(int depth) {
        for (int i = guards.size() - 1; i >= depth; i--) {
            Guard guard = guards.get(i);
            Expr cleanup = guard.variable.cleanup();
            if (cleanup != null) function.expressions.discard(cleanup);
            if (guard.savedStack != null) code.builder.emit(Op.STACK_RESTORE, Type.VOID, guard.savedStack);
        }
    }

    private Block blockOf(Label label) {
        Block block = labelBlocks[label.index()];
        if (block == null) {
            block = code.newBlock();
            labelBlocks[label.index()] = block;
        }
        return block;
    }
}
