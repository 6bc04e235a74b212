package dev.whet.lang.c.lower;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.Access;
import dev.whet.ir.Block;
import dev.whet.ir.Constant;
import dev.whet.ir.Flag;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Slot;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.lang.c.tree.FunctionSymbol;
import dev.whet.lang.c.tree.Label;
import dev.whet.lang.c.tree.Variable;
import dev.whet.lang.c.type.Types;

/// Lowers the jumps between frames, `__builtin_longjmp` and a nested function's `goto`, to the C library's.
final class LongJumps {
    private final FunctionLowering function;

    LongJumps(FunctionLowering function) {
        this.function = function;
    }

    /// `__builtin_setjmp`. Its five words cannot hold a `jmp_buf`, so they point to one in this frame.
    Value setThrough(Value words) {
        Slot buffer = function.code.newTemporary(Types.JUMP_BUFFER);
        function.code.builder.store(words, 0, buffer, Access.ANY);
        return set(buffer);
    }

    Value jumpThrough(Value words) {
        jump(function.code.builder.load(Type.PTR, words, 0, Access.ANY).result());
        return Expressions.NOTHING;
    }

    /// Goes to a label in a function around this one.
    void jumpTo(Label label) {
        jump(function.home(requireNonNull(label.jumpBuffer())));
    }

    /// Prepares for the jumps back into this function that a call of the nested function `callee` may end in.
    void expectJumpsFrom(FunctionSymbol callee) {
        for (Label label : requireNonNull(function.source.definition()).labels()) {
            Variable buffer = label.jumpBuffer();
            if (buffer == null || !callee.captures().contains(buffer)) continue;
            Block onward = function.code.enterRarelyIf(set(function.home(buffer)));
            function.statements.goTo(label);
            function.code.enter(onward);
        }
    }

    private Value set(Value buffer) {
        Instruction call = function.code.builder.callLibrary("_setjmp", Type.I32, buffer);
        call.set(Flag.RETURNS_TWICE, true);
        return call.result();
    }

    private void jump(Value buffer) {
        function.code.builder.callLibrary("_longjmp", Type.VOID, buffer, Constant.i32(1));
        function.code.stop(Op.UNREACHABLE);
    }
}
