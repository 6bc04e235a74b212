package dev.whet.lang.c.check;

import static java.util.Objects.requireNonNull;

import dev.whet.lang.c.tree.ConstantValue;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.FunctionSymbol;
import dev.whet.lang.c.tree.Initializer;
import dev.whet.lang.c.tree.Symbol;
import dev.whet.lang.c.tree.Variable;
import dev.whet.lang.c.type.CType;
import dev.whet.source.Warning;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Knows which functions take a format like that of `printf` or `scanf`, and finds the formats that calls pass.
final class Formats {
    /// @param index that of the format among the arguments, from 0
    /// @param first that of the first argument that the format consumes, or -1 if they come in a `va_list`
    private record Style(boolean scans, int index, int first) {}

    private final Checker checker;
    private final Map<Symbol, Style> declared = new HashMap<>();

    /// For a function like `gettext`, the index of the format that it translates.
    private final Map<Symbol, Integer> translators = new HashMap<>();

    Formats(Checker checker) {
        this.checker = checker;
    }

    /// Takes a `format` or `format_arg` attribute.
    void declare(Symbol function, Attributes.Attribute attribute) {
        int index = (int) attribute.number() - 1;
        if (attribute.kind() == AttributeKind.FORMAT_ARGUMENT) {
            translators.put(function, index);
            return;
        }
        int first = (int) (attribute.number() >> Integer.SIZE) - 1;
        switch (AttributeKind.withoutUnderscores(attribute.text())) {
            case "printf", "gnu_printf" -> declared.put(function, new Style(false, index, first));
            case "scanf", "gnu_scanf" -> declared.put(function, new Style(true, index, first));
            default -> {}
        }
    }

    boolean takesFormat(FunctionSymbol function) {
        return styleOf(function) != null;
    }

    private @Nullable Style styleOf(FunctionSymbol function) {
        Style style = declared.get(function);
        if (style != null || function.linkage() != Symbol.Linkage.EXTERNAL) return style;
        return switch (function.name()) {
            case "printf" -> new Style(false, 0, 1);
            case "fprintf", "sprintf", "__printf_chk" -> new Style(false, 1, 2);
            case "snprintf", "__fprintf_chk", "__syslog_chk" -> new Style(false, 2, 3);
            case "__sprintf_chk" -> new Style(false, 3, 4);
            case "__snprintf_chk" -> new Style(false, 4, 5);
            case "vprintf" -> new Style(false, 0, -1);
            case "vfprintf", "vsprintf" -> new Style(false, 1, -1);
            case "scanf" -> new Style(true, 0, 1);
            case "fscanf", "sscanf" -> new Style(true, 1, 2);
            default -> null;
        };
    }

    void check(FunctionSymbol callee, List<Expr> arguments) {
        Style style = checker.mayWarn(Warning.FORMAT) ? styleOf(callee) : null;
        if (style == null || style.index < 0 || style.index >= arguments.size() || style.first > arguments.size())
            return;
        List<Expr> consumed = style.first < 0 ? null : arguments.subList(style.first, arguments.size());
        Expr format = arguments.get(style.index);
        if (!checkChoices(format, style, consumed, true) && consumed != null && consumed.isEmpty()) {
            checker.diagnostics
                    .warning(
                            Warning.FORMAT_SECURITY,
                            format.position(),
                            "the format is not a literal, and has no arguments")
                    .help("pass \"%s\" before it")
                    .report();
        }
    }

    /// Checks each string that `format` may be, and returns whether all are known.
    private boolean checkChoices(Expr format, Style style, @Nullable List<Expr> consumed, boolean alone) {
        if (format instanceof Expr.Convert cast && cast.operand().type().isPointer()) {
            return checkChoices(cast.operand(), style, consumed, alone);
        }
        if (format instanceof Expr.Conditional choice) {
            boolean first = checkChoices(choice.then(), style, consumed, false);
            return checkChoices(choice.otherwise(), style, consumed, false) && first;
        }
        if (format instanceof Expr.Call call) {
            int index = translators.getOrDefault(call.directCallee(), -1);
            return index >= 0
                    && index < call.arguments().size()
                    && checkChoices(call.arguments().get(index), style, consumed, false);
        }
        ConstantValue value = ConstantEvaluator.initialValue(format);
        if (value instanceof ConstantValue.Address(Variable array, long offset) && isFixedText(array)) {
            var reader = new FormatString(checker, textAt(array, offset), format.position(), consumed);
            reader.check(style.scans, alone);
            return true;
        }
        return format.type().isInvalid() || value instanceof ConstantValue.Scalar || isAutomaticText(format);
    }

    private static boolean isFixedText(Variable array) {
        CType element = array.type().elementType();
        boolean fixed = array.storage() == Variable.Storage.STRING_LITERAL
                || array.type().has(CType.CONST);
        return fixed && element != null && element.size() == 1 && array.initializer() != null;
    }

    private static boolean isAutomaticText(Expr format) {
        return format instanceof Expr.AddressOf address
                && address.operand() instanceof Expr.VariableRef array
                && array.variable().isAutomatic()
                && array.type().has(CType.CONST);
    }

    /// One character for each byte, up to the first zero.
    private static String textAt(Variable array, long offset) {
        var text = new StringBuilder();
        for (Initializer.Entry entry : requireNonNull(array.initializer()).entries()) {
            if (!(entry instanceof Initializer.Bytes bytes) || entry.offset() != text.length()) break;
            text.append(new String(bytes.data(), StandardCharsets.ISO_8859_1));
        }
        int start = Math.clamp(offset, 0, text.length());
        int end = text.indexOf("\0", start);
        return text.substring(start, end < 0 ? text.length() : end);
    }
}
