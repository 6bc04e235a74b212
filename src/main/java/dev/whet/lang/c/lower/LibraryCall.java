package dev.whet.lang.c.lower;

import dev.whet.ir.Block;
import dev.whet.ir.Constant;
import dev.whet.ir.Op;
import dev.whet.ir.Signature;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.FunctionSymbol;
import dev.whet.lang.c.tree.Symbol.Flag;
import dev.whet.lang.c.tree.Symbol.Linkage;
import dev.whet.lang.c.tree.Variable;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.Types;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/// A call that may be to a standard function whose work IR can express, such as `memcpy` or `sqrt`.
///
/// The standard reserves these names (C17 7.1.3). Still, the call is left alone unless its types are the right ones.
final class LibraryCall {
    private final FunctionLowering function;
    private final Emitter code;
    private final Expr.Call call;
    private final FunctionSymbol callee;

    LibraryCall(FunctionLowering function, Expr.Call call, FunctionSymbol callee) {
        this.function = function;
        this.code = function.code;
        this.call = call;
        this.callee = callee;
    }

    /// A unit's own `memcpy` is called as written, unless it is a weak stand-in for the library's. Like gcc, Whet
    /// takes `abs` and its kin at their word even then.
    static boolean mayExpand(FunctionSymbol callee, SymbolMap symbols) {
        if (callee.has(Flag.NOT_LIBRARY)) return false;
        if (!symbols.definesStrongly(callee.symbolName())) return true;
        return callee.linkage() == Linkage.EXTERNAL && callee.symbolName().endsWith("abs");
    }

    /// The result of the call, or null, with nothing emitted, if it must be a real one.
    @Nullable
    Value expand() {
        return switch (callee.symbolName()) {
            case "memcpy" -> is(Type.PTR, Type.PTR, Type.PTR, Type.I64) ? fillMemory(Op.MEMCOPY) : null;
            case "memmove" -> is(Type.PTR, Type.PTR, Type.PTR, Type.I64) ? fillMemory(Op.MEMMOVE) : null;
            case "memset" -> is(Type.PTR, Type.PTR, Type.I32, Type.I64) ? fillMemory(Op.MEMSET) : null;
            case "strlen" -> is(Type.I64, Type.PTR) ? literalLength() : null;
            case "abs" -> is(Type.I32, Type.I32) ? absolute() : null;
            case "labs", "llabs", "imaxabs" -> is(Type.I64, Type.I64) ? absolute() : null;
            case "fabsf" -> is(Type.F32, Type.F32) ? code.unary(Op.FABS, argument(0)) : null;
            case "fabs" -> is(Type.F64, Type.F64) ? code.unary(Op.FABS, argument(0)) : null;
            case "fabsl" -> is(Type.F80, Type.F80) ? code.unary(Op.FABS, argument(0)) : null;
            case "sqrtf" -> is(Type.F32, Type.F32) ? squareRoot() : null;
            case "sqrt" -> is(Type.F64, Type.F64) ? squareRoot() : null;
            case "floor", "ceil", "trunc", "round" -> is(Type.F64, Type.F64) ? roundFloat() : null;
            case "creal", "crealf", "creall" -> takesComplex() && call.type().isFloating() ? part(false) : null;
            case "cimag", "cimagf", "cimagl" -> takesComplex() && call.type().isFloating() ? part(true) : null;
            case "conj", "conjf", "conjl" ->
                takesComplex() && call.type().isComplex() ? function.complex.conjugate(argument(0), call.type()) : null;
            default -> null;
        };
    }

    private boolean takesComplex() {
        if (call.arguments().size() != 1 || !call.type().isArithmetic()) return false;
        CType type = call.arguments().getFirst().type();
        return type.isComplex() && Types.realPart(type) == Types.realPart(call.type());
    }

    private Value part(boolean imaginary) {
        BasicType type = Types.realPart(call.type());
        return function.complex.loadPart(argument(0), imaginary ? (int) type.size() : 0, type);
    }

    /// A `float` rounded to a whole number is still a `float`, so the narrow function gives the same result.
    private @Nullable Value roundFloat() {
        if (!(call.arguments().getFirst() instanceof Expr.Convert widened)
                || widened.operand().type().basic() != BasicType.FLOAT) return null;
        String narrow = callee.symbolName() + "f";
        if (function.symbols.definesStrongly(narrow)) return null;
        Value value = function.expressions.value(widened.operand());
        code.at(call.position());
        return code.convert(Op.FCONVERT, Type.F64, function.calls.library(narrow, Type.F32, value));
    }

    private boolean is(Type result, Type... parameters) {
        if (!isScalar(call.type(), result) || call.arguments().size() != parameters.length) return false;
        for (int i = 0; i < parameters.length; i++) {
            if (!isScalar(call.arguments().get(i).type(), parameters[i])) return false;
        }
        return true;
    }

    private static boolean isScalar(CType type, Type expected) {
        return !IrTypes.isAggregate(type) && IrTypes.of(type) == expected;
    }

    private Value argument(int index) {
        Value value = function.expressions.value(call.arguments().get(index));
        code.at(call.position());
        return value;
    }

    private Value fillMemory(Op op) {
        // The call is a sequence point, so `p = memcpy(p, ...)` and its like may assign what was passed.
        Value destination = code.snapshot(argument(0));
        Value source = op == Op.MEMSET ? code.resize(argument(1), Type.I8, false) : argument(1);
        code.builder.emit(op, Type.VOID, destination, source, argument(2));
        return destination;
    }

    private @Nullable Value literalLength() {
        String text = literal(call.arguments().getFirst());
        return text == null ? null : Constant.i64(text.length());
    }

    /// The bytes before the terminator, one to a character, if `argument` is a string literal.
    static @Nullable String literal(Expr argument) {
        Expr pointer = argument;
        while (pointer instanceof Expr.Convert cast && cast.operand().type().isPointer()) pointer = cast.operand();
        if (!(pointer instanceof Expr.AddressOf address
                && address.operand() instanceof Expr.VariableRef reference
                && reference.variable().storage() == Variable.Storage.STRING_LITERAL)) {
            return null;
        }
        byte[] text = SymbolMap.contents(reference.variable());
        int length = 0;
        while (text[length] != 0) length++;
        return new String(text, 0, length, StandardCharsets.ISO_8859_1);
    }

    private Value absolute() {
        Value value = argument(0);
        return code.builder.select(code.binary(Op.SLT, value, 0), code.unary(Op.NEG, value), value);
    }

    /// Only a negative argument needs the library, to set `errno`.
    private Value squareRoot() {
        Value value = argument(0);
        Value root = code.unary(Op.FSQRT, value);
        Block join = code.enterRarelyIf(code.binary(Op.FLT, value, Constant.zero(value.type())));
        code.builder.call(
                Signature.of(value.type(), value.type()),
                function.symbols.lower(callee).address(),
                value);
        code.enter(join);
        return root;
    }
}
