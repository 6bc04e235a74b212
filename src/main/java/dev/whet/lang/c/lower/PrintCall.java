package dev.whet.lang.c.lower;

import dev.whet.ir.Constant;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.FunctionSymbol;
import dev.whet.lang.c.type.BasicType;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Replaces a call of `printf` or its kin, whose result is unused, if the format needs no interpreting.
///
///     printf("%s\n", text)     =>     puts(text)
///     fprintf(file, "x")       =>     fputc('x', file)
final class PrintCall {
    private final FunctionLowering function;
    private final List<Expr> arguments;
    private final int position;
    private final boolean toStream;
    private final boolean takesList;
    private final int formatIndex;

    private PrintCall(FunctionLowering function, Expr.Call call, String name) {
        this.function = function;
        arguments = call.arguments();
        position = call.position();
        toStream = name.contains("fprintf");
        takesList = name.contains("v");
        formatIndex = (toStream ? 1 : 0) + (name.endsWith("_chk") ? 1 : 0);
    }

    /// Returns false, with nothing emitted, if the call must stay.
    static boolean simplify(FunctionLowering function, Expr.Call call) {
        FunctionSymbol callee = call.directCallee();
        if (callee == null || !function.options.optimized() || !function.options.libraryBuiltins()) return false;
        String name = callee.symbolName();
        boolean isLibrary = switch (name) {
            case "printf", "vprintf", "fprintf", "vfprintf" -> !function.symbols.definesStrongly(name);
            case "__printf_chk", "__vprintf_chk", "__fprintf_chk", "__vfprintf_chk" -> true;
            default -> false;
        };
        return isLibrary && new PrintCall(function, call, name).simplify();
    }

    private boolean simplify() {
        if (arguments.size() <= formatIndex
                || (toStream && !arguments.getFirst().type().isPointer())) return false;
        String format = LibraryCall.literal(arguments.get(formatIndex));
        if (format == null) return false;
        if (!format.contains("%")) return printText(format);
        if (takesList || arguments.size() != formatIndex + 2) return false;
        Expr operand = arguments.getLast();
        if (format.equals("%c"))
            return operand.type().basic() == BasicType.INT && put(toStream ? "fputc" : "putchar", null);
        if (!operand.type().isPointer()) return false;
        if (format.equals("%s\n")) return !toStream && put("puts", null);
        if (!format.equals("%s")) return false;
        String text = LibraryCall.literal(operand);
        return text != null ? printText(text) : toStream && put("fputs", null);
    }

    private boolean printText(String text) {
        if (text.isEmpty()) {
            arguments.forEach(function.expressions::discard);
            return true;
        }
        if (text.length() == 1) return put(toStream ? "fputc" : "putchar", Constant.i32(text.charAt(0)));
        if (toStream) return put("fputs", string(text));
        return text.endsWith("\n") && put("puts", string(text.substring(0, text.length() - 1)));
    }

    private Value string(String text) {
        return function.symbols
                .constant((text + '\0').getBytes(StandardCharsets.ISO_8859_1), 1)
                .address();
    }

    /// Evaluates the arguments, then calls `name` with `operand`, or else with the last of them.
    private boolean put(String name, @Nullable Value operand) {
        if (function.symbols.defines(name)) return false;
        List<Value> values = new ArrayList<>();
        for (Expr argument : arguments) values.add(function.expressions.value(argument));
        Value printed = operand != null ? operand : values.getLast();
        function.code.at(position);
        if (toStream) function.calls.library(name, Type.I32, printed, values.getFirst());
        else function.calls.library(name, Type.I32, printed);
        return true;
    }
}
