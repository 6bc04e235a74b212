package dev.whet.lang.c.check;

import dev.whet.lang.c.tree.BinaryOperator;
import dev.whet.lang.c.tree.Builtin;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.Stmt;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.PointerType;
import dev.whet.source.Sources;
import java.util.List;

/// The built-ins that run-time systems use: where the code is, its registers, its stack and its caches.
final class RuntimeBuiltins {
    private static final List<String> SAVED_REGISTERS = List.of("rbx", "r12", "r13", "r14", "r15");

    private final BuiltinUse call;
    private final Checker checker;

    RuntimeBuiltins(BuiltinUse call) {
        this.call = call;
        this.checker = call.checker;
    }

    /// The number of arguments of `__builtin_` and `stem`, or -1 if that is not one of these.
    static int argumentCount(String stem) {
        return switch (stem) {
            case "FILE", "LINE", "FUNCTION", "unwind_init", "thread_pointer" -> 0;
            case "__clear_cache", "alloca_with_align" -> 2;
            default -> -1;
        };
    }

    Expr expand(String stem) {
        call.requireArguments(argumentCount(stem), false);
        Sources sources = checker.diagnostics.sources();
        Expr result = switch (stem) {
            case "FILE" -> string(sources.fileName(call.position));
            case "LINE" -> call.integer(sources.line(call.position));
            case "FUNCTION" ->
                string(checker.isInFunction() ? checker.body().function().name() : "");
            case "unwind_init" -> saveRegisters();
            case "thread_pointer" -> threadPointer();
            case "alloca_with_align" -> allocateAligned();
            default -> {
                // x86 keeps its instruction cache coherent, so only the compiler must finish its stores.
                call.discardFrom(0);
                yield call.statement(new Stmt.Barrier(List.of(), List.of(), true, call.position));
            }
        };
        return call.finish(result);
    }

    private Expr string(String text) {
        return checker.conversions.value(
                Identifiers.reference(checker.strings.name(text, call.position), call.position));
    }

    /// Makes the function save its callers' registers in its frame, where a garbage collector finds them.
    private Expr saveRegisters() {
        AsmStatement nothing = assembly("# saved");
        SAVED_REGISTERS.forEach(nothing::addClobber);
        // Asking for the frame's address saves `rbp` too.
        nothing.addOperand(
                null, "r", call.primitive(Builtin.FRAME_ADDRESS, PointerType.TO_VOID, call.integer(0)), false);
        return call.statement(nothing.finish());
    }

    private Expr threadPointer() {
        AsmStatement read = assembly("movq %%fs:0, %0");
        Expr.Lvalue pointer = checker.synthesis.temporary(PointerType.TO_VOID, call.position);
        read.addOperand(null, "=r", pointer, true);
        call.run(call.statement(read.finish()));
        return Synthesis.load(pointer);
    }

    private Expr allocateAligned() {
        long bits = call.constant(1);
        if (bits < Byte.SIZE || Long.bitCount(bits) != 1) throw call.reject("needs a power of two, in bits, from 8 up");
        long bytes = bits / Byte.SIZE;
        Expr room = Synthesis.binary(BinaryOperator.ADD, call.as(0, BasicType.UNSIGNED_LONG), bytes - 1);
        Expr start = Conversions.convert(call.primitive(Builtin.ALLOCA, PointerType.TO_VOID, room), room.type());
        Expr aligned =
                Synthesis.binary(BinaryOperator.AND, Synthesis.binary(BinaryOperator.ADD, start, bytes - 1), -bytes);
        return Conversions.convert(aligned, PointerType.TO_VOID);
    }

    private AsmStatement assembly(String template) {
        if (!checker.isInFunction()) throw call.reject("belongs in a function");
        return new AsmStatement(checker, template, true, call.position);
    }
}
