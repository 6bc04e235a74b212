package dev.whet.lang.c.check;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.Constant;
import dev.whet.lang.c.lex.Name;
import dev.whet.lang.c.tree.Builtin;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.FunctionSymbol;
import dev.whet.lang.c.tree.Symbol;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.FunctionType;
import dev.whet.lang.c.type.PointerType;
import dev.whet.lang.c.type.StructType;
import dev.whet.lang.c.type.Types;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// GNU C's built-in functions. Most are spelled out here in terms of operators and the few [Builtin] primitives, so
/// that later stages, the constant evaluator among them, need know no more.
public final class Builtins {
    private static final String PREFIX = "__builtin_";
    private static final int MOST_LOCAL = 3;
    private static final int MAX_FRAME_LEVEL = 1024;

    private final Checker checker;
    private final Map<String, FunctionSymbol> libraryFunctions = new HashMap<>();

    Builtins(Checker checker) {
        this.checker = checker;
    }

    /// The answer of `__has_builtin`.
    public static boolean isSupported(String name) {
        if (isSpecial(name)) return true;
        return name.startsWith(PREFIX) && LibraryFunctions.isKnown(name.substring(PREFIX.length()));
    }

    /// Whether a call of `name` is for [#call] to check, or has a syntax of its own.
    public boolean isBuiltin(Name name) {
        return name.text().startsWith("__") && isSpecial(name.text());
    }

    private static boolean isSpecial(String name) {
        if (!name.startsWith(PREFIX)) return AtomicBuiltins.argumentCount(name) >= 0;
        String stem = name.substring(PREFIX.length());
        return argumentCount(stem) >= 0
                || IntegerBuiltins.argumentCount(stem) >= 0
                || FloatingBuiltins.argumentCount(stem) >= 0
                || RuntimeBuiltins.argumentCount(stem) >= 0
                || VectorBuiltins.isKnown(stem)
                || ProcessorBuiltins.isKnown(stem);
    }

    /// The fewest arguments that the general built-in `stem` takes, or -1 if there is no such built-in.
    private static int argumentCount(String stem) {
        return switch (stem) {
            case "unreachable", "trap" -> 0;
            case "va_end", "constant_p", "classify_type", "alloca", "prefetch" -> 1;
            case "frame_address", "return_address", "extract_return_addr", "frob_return_addr" -> 1;
            case "va_start", "va_copy", "va_arg", "offsetof", "types_compatible_p", "expect" -> 2;
            case "assume_aligned", "object_size", "dynamic_object_size" -> 2;
            case "setjmp" -> 1;
            case "longjmp" -> 2;
            case "choose_expr", "expect_with_probability" -> 3;
            default -> -1;
        };
    }

    /// The function that `__builtin_X` stands for, if the library has an `X`.
    @Nullable
    FunctionSymbol libraryFunction(String builtinName, int position) {
        if (!builtinName.startsWith(PREFIX)) return null;
        String name = builtinName.substring(PREFIX.length());
        FunctionSymbol function = libraryFunctions.get(name);
        FunctionType type = function == null ? LibraryFunctions.typeOf(name, checker) : null;
        if (type == null) return function;
        function = new FunctionSymbol(name, type, Symbol.Linkage.EXTERNAL, position);
        LibraryFunctions.addKnownFlags(function, true);
        if (name.startsWith("powi"))
            function.setSymbolName(
                    name.equals("powi") ? "__powidf2" : name.equals("powif") ? "__powisf2" : "__powixf2");
        function.set(Symbol.Flag.BUILTIN);
        libraryFunctions.put(name, function);
        checker.linkages.addHidden(function);
        return function;
    }

    /// A call of a function in [LibraryFunctions], whatever the program means by its name.
    Expr callLibrary(String name, int position, Expr... arguments) {
        FunctionSymbol function = requireNonNull(libraryFunction(PREFIX + name, position));
        return checker.calls.call(Identifiers.reference(function, position), List.of(arguments), position);
    }

    public Expr call(String name, List<Expr> arguments, int position) {
        for (Expr argument : arguments) {
            if (argument.type().isInvalid()) return new Expr.Invalid(position);
        }
        var call = new BuiltinUse(checker, name, arguments, position);
        try {
            if (!name.startsWith(PREFIX)) return new AtomicBuiltins(call).expand();
            String stem = name.substring(PREFIX.length());
            if (ProcessorBuiltins.isKnown(stem)) return ProcessorBuiltins.expand(stem, call);
            if (VectorBuiltins.isKnown(stem)) return new VectorBuiltins(call).expand(stem);
            if (IntegerBuiltins.argumentCount(stem) >= 0) return new IntegerBuiltins(call).expand(stem);
            if (FloatingBuiltins.argumentCount(stem) >= 0) return new FloatingBuiltins(call).expand(stem);
            if (RuntimeBuiltins.argumentCount(stem) >= 0) return new RuntimeBuiltins(call).expand(stem);
            call.requireArguments(argumentCount(stem), stem.equals("prefetch") || stem.equals("assume_aligned"));
            return call.finish(expand(stem, call));
        } catch (BuiltinUse.Rejected _) {
            return new Expr.Invalid(position);
        }
    }

    private Expr expand(String stem, BuiltinUse call) {
        return switch (stem) {
            case "unreachable" -> call.primitive(Builtin.UNREACHABLE, BasicType.VOID);
            case "trap" -> call.primitive(Builtin.TRAP, BasicType.VOID);
            case "setjmp" -> call.primitive(Builtin.SET_JUMP, BasicType.INT, anyPointer(call));
            case "longjmp" -> {
                if (call.constant(1) != 1) throw call.reject("needs 1 as argument 2");
                yield call.primitive(Builtin.LONG_JUMP, BasicType.VOID, anyPointer(call));
            }
            case "va_start" -> vaStart(call);
            case "va_end" -> Conversions.convert(call.as(0, new PointerType(checker.vaList.element())), BasicType.VOID);
            case "va_copy" -> call.primitive(Builtin.VA_COPY, BasicType.VOID, vaList(call, 0), vaList(call, 1));
            case "alloca" -> call.primitive(Builtin.ALLOCA, PointerType.TO_VOID, call.as(0, BasicType.UNSIGNED_LONG));
            case "constant_p" -> ConstantTests.expand(call);
            case "classify_type" -> call.integer(typeClass(call.value(0).type()));
            case "choose_expr" -> call.arguments.get(call.constant(0) != 0 ? 1 : 2);
            case "expect", "expect_with_probability" -> expect(call);
            case "frame_address" -> ofFrame(call, Builtin.FRAME_ADDRESS);
            case "return_address" -> ofFrame(call, Builtin.RETURN_ADDRESS);
            case "prefetch" -> prefetch(call);
            case "extract_return_addr", "frob_return_addr", "assume_aligned" -> {
                Expr pointer = call.save(Conversions.convert(anyPointer(call), PointerType.TO_VOID));
                call.discardFrom(1);
                yield pointer;
            }
            default -> objectSize(call);
        };
    }

    /// Kinds 2 and 3 ask for a lower bound, which 0 always is.
    private Expr objectSize(BuiltinUse call) {
        Expr pointer = anyPointer(call);
        long kind = call.constant(1);
        if (kind < 0 || kind > 3) throw call.reject("needs 0, 1, 2 or 3 as argument 2");
        long size = kind < 2 ? ObjectSizes.of(pointer, kind == 1, false) : 0;
        return size == ObjectSizes.UNKNOWN && checker.isInFunction()
                ? call.primitive(Builtin.OBJECT_SIZE, BasicType.UNSIGNED_LONG, pointer, call.integer(kind))
                : Synthesis.integer(size, BasicType.UNSIGNED_LONG, call.position);
    }

    private static Expr anyPointer(BuiltinUse call) {
        return call.as(0, new PointerType(BasicType.VOID.qualified(CType.CONST | CType.VOLATILE)));
    }

    private static Expr prefetch(BuiltinUse call) {
        if (call.arguments.size() > 1) call.constant(1); // Reading and writing take the same instruction.
        long locality = call.arguments.size() > 2 ? call.constant(2) : MOST_LOCAL;
        if (locality < 0 || locality > MOST_LOCAL) throw call.reject("needs a locality from 0 to " + MOST_LOCAL);
        return call.primitive(Builtin.PREFETCH, BasicType.VOID, anyPointer(call), call.integer(locality));
    }

    /// gcc's numbers for the classes of type, on which `<tgmath.h>` relies.
    private static int typeClass(CType type) {
        if (type instanceof StructType struct) return struct.isUnion() ? 13 : 12;
        if (type.isInteger()) return 1;
        if (type.isPointer()) return 5;
        if (type.isFloating()) return 8;
        return type.isComplex() ? 9 : 0;
    }

    private static Expr expect(BuiltinUse call) {
        Expr value = call.as(0, BasicType.LONG);
        Expr expected = call.as(1, BasicType.LONG);
        Constant known = ConstantEvaluator.scalar(expected);
        if (known == null) return Synthesis.sequence(List.of(expected), value);
        Expr constant = Synthesis.integer(known.low(), BasicType.LONG, call.position);
        return call.primitive(Builtin.EXPECT, BasicType.LONG, value, constant);
    }

    private static Expr ofFrame(BuiltinUse call, Builtin builtin) {
        long level = call.constant(0);
        if (level < 0 || level > MAX_FRAME_LEVEL) throw call.reject("needs a level from 0 to " + MAX_FRAME_LEVEL);
        return call.primitive(builtin, PointerType.TO_VOID, call.integer(level));
    }

    private Expr vaStart(BuiltinUse call) {
        if (!checker.isInFunction() || !checker.body().function().signature().variadic()) {
            throw call.reject("belongs in a function whose parameters end with '...'");
        }
        return call.primitive(Builtin.VA_START, BasicType.VOID, vaList(call, 0));
    }

    private Expr vaList(BuiltinUse call, int index) {
        Expr list = call.value(index);
        if (!isVaList(list)) throw call.reject("needs a 'va_list', not '" + list.type() + "'");
        return list;
    }

    private boolean isVaList(Expr value) {
        CType target = value.type().pointee();
        return target != null && Types.compatibleUnqualified(target, checker.vaList.element());
    }

    /// `va_arg(operand, declared)`
    public Expr vaArg(Expr operand, CType declared, int position) {
        Expr list = checker.conversions.value(operand);
        CType type = declared.unqualified();
        if (!isVaList(list)) return checker.reject(list, position, "'va_arg' needs a 'va_list', not '%s'", list.type());
        if (type.isArray() || type.isFunction()) return checker.error(position, "no argument has type '%s'", type);
        if (!checker.conversions.canBeValue(type, position)) return new Expr.Invalid(position);
        CType passed = Types.promoteArgument(type);
        if (passed.size() != type.size()) checker.warn(position, "'%s' is passed through '...' as '%s'", type, passed);
        return Conversions.convert(new Expr.BuiltinCall(Builtin.VA_ARG, List.of(list), passed, position), type);
    }
}
