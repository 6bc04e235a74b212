package dev.whet.lang.c.check;

import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.Stmt;
import dev.whet.lang.c.type.BasicType;
import java.util.List;

/// The few of gcc's `__builtin_ia32_` functions that programs call without a header. Each is one instruction.
final class ProcessorBuiltins {
    private static final String PREFIX = "ia32_";

    private ProcessorBuiltins() {}

    static boolean isKnown(String stem) {
        return switch (stem) {
            case "ia32_pause", "ia32_lfence", "ia32_sfence", "ia32_mfence", "ia32_rdtsc" -> true;
            default -> false;
        };
    }

    static Expr expand(String stem, BuiltinUse call) {
        call.requireArguments(0, false);
        Checker checker = call.checker;
        int position = call.position;
        if (!checker.isInFunction()) throw call.reject("belongs in a function");
        String instruction = stem.substring(PREFIX.length());
        if (!instruction.equals("rdtsc")) {
            Stmt statement = AsmStatement.basic(checker, instruction, position);
            return new Expr.StatementExpression(List.of(statement), null, BasicType.VOID, position);
        }
        Expr.VariableRef time = checker.synthesis.temporary(BasicType.UNSIGNED_LONG_LONG, position);
        var statement = new AsmStatement(checker, "rdtsc; shlq $32, %%rdx; orq %%rdx, %0", true, position);
        statement.addOperand(null, "=a", time, true);
        statement.addClobber("rdx");
        return new Expr.StatementExpression(List.of(statement.finish()), Synthesis.load(time), time.type(), position);
    }
}
