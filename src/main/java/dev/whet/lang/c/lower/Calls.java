package dev.whet.lang.c.lower;

import dev.whet.ir.Flag;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Signature;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.FunctionSymbol;
import dev.whet.lang.c.tree.Symbol;
import dev.whet.lang.c.tree.Variable;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.FunctionType;
import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/// Lowers function calls. Aggregates are only described, in the [Signature]: how they travel is the target's affair.
final class Calls {
    private final FunctionLowering function;

    Calls(FunctionLowering function) {
        this.function = function;
    }

    /// @param destination memory that the callee cannot see, for an aggregate result; if null, a temporary is used
    Value call(Expr.Call call, @Nullable Value destination) {
        Emitter code = function.code;
        FunctionSymbol direct = call.directCallee();
        if (direct != null && function.options.libraryBuiltins() && LibraryCall.mayExpand(direct, function.symbols)) {
            Value expanded = new LibraryCall(function, call, direct).expand();
            if (expanded != null) return expanded;
        }
        Signature signature = signature(call, direct);
        Value callee = function.expressions.value(call.callee());
        Value result = Expressions.NOTHING;
        if (IrTypes.isAggregate(call.type()))
            result = destination != null ? destination : code.newTemporary(call.type());
        Value[] arguments = arguments(call, direct, signature, result);

        code.at(call.position());
        if (direct != null && !direct.captures().isEmpty()) function.longJumps.expectJumpsFrom(direct);
        Instruction instruction = code.builder.call(signature, callee, arguments);
        if (instruction.hasResult()) result = code.resize(instruction.result(), IrTypes.of(call.type()), false);
        if (direct != null && direct.has(Symbol.Flag.RETURNS_TWICE)) instruction.set(Flag.RETURNS_TWICE, true);
        if (direct != null && direct.has(Symbol.Flag.NO_RETURN)) code.stop(Op.UNREACHABLE);
        return result;
    }

    /// Calls a function of the C library that the program may also name.
    Value library(String name, Type result, Value... arguments) {
        Type[] types = new Type[arguments.length];
        for (int i = 0; i < types.length; i++) types[i] = arguments[i].type();
        Signature signature = Signature.of(result, types);
        return function.code
                .builder
                .call(signature, function.symbols.library(name, signature), arguments)
                .result();
    }

    private Value[] arguments(
            Expr.Call call, @Nullable FunctionSymbol direct, Signature signature, Value resultAddress) {
        Value[] values = new Value[signature.parameters().size()];
        int count = 0;
        if (signature.returnedAggregate() != null) values[count++] = resultAddress;
        if (direct != null) {
            for (Variable captured : direct.captures()) values[count++] = function.home(captured);
        }
        for (Expr argument : call.arguments()) {
            Value value = function.expressions.value(argument);
            if (!IrTypes.isEmpty(argument.type())) {
                values[count++] = function.arithmetic.widenForPassing(value, argument.type());
            }
        }
        return values;
    }

    private static Signature signature(Expr.Call call, @Nullable FunctionSymbol direct) {
        var types = new ArrayList<CType>(call.arguments().size());
        IrTypes.requirePassable(call.type(), call.position());
        for (Expr argument : call.arguments()) {
            IrTypes.requirePassable(argument.type(), argument.position());
            types.add(argument.type());
        }
        return IrTypes.signature(direct, call.type(), types, fixedCount(call, direct));
    }

    private static int fixedCount(Expr.Call call, @Nullable FunctionSymbol direct) {
        FunctionType type = call.signature();
        if (type.prototyped()) return type.variadic() ? type.parameters().size() : Signature.NOT_VARIADIC;
        // Without a prototype the callee may be variadic, unless its definition says otherwise.
        boolean isFixed =
                direct != null && direct.isDefined() && !direct.signature().variadic();
        return isFixed ? Signature.NOT_VARIADIC : call.arguments().size();
    }
}
