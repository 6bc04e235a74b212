package dev.whet.lang.c.check;

import dev.whet.ir.InlineAssembly;
import dev.whet.lang.c.lex.Token;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.Stmt;
import dev.whet.lang.c.tree.Stmt.AsmOperand;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.PointerType;
import dev.whet.source.CompileException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/// An `asm` statement, as it is read.
///
/// This settles what depends on C: names, which alternative of the constraints applies, and whether each operand is a
/// value or an object in memory. Registers and immediates are the target's affair.
public final class AsmStatement {
    private static final int MAX_OPERANDS = 30;
    private static final String MEMORY_LETTERS = "moVgX";
    private static final String REGISTER_LETTERS = "rqlgpxvXQRUabcdSDAtufY@0123456789";
    private static final String CONSTANT_LETTERS = "insIJKLMNOeZ";

    private record Operand(@Nullable String name, String constraint, Expr expression, boolean isOutput) {}

    private final Checker checker;
    private final String template;
    private final boolean isVolatile;
    private final int position;
    private final List<Operand> operands = new ArrayList<>();
    private final List<String> clobbers = new ArrayList<>();
    private final List<Token> labels = new ArrayList<>();

    public AsmStatement(Checker checker, String template, boolean isVolatile, int position) {
        this.checker = checker;
        this.template = template;
        this.isVolatile = isVolatile;
        this.position = position;
    }

    /// A statement with no operands, in whose text `%` is nothing special. It is taken to clobber memory.
    public static Stmt basic(Checker checker, String text, int position) {
        var statement = new AsmStatement(checker, text.replaceAll("[%{|}]", "%$0"), true, position);
        statement.addClobber("memory");
        return statement.finish();
    }

    public void addOperand(@Nullable String name, String constraint, Expr expression, boolean isOutput) {
        if (isOutput != (constraint.contains("=") || constraint.contains("+"))) {
            String format =
                    isOutput ? "the constraint of an output needs '=' or '+'" : "an input cannot have '=' or '+'";
            checker.error(expression.position(), format);
        }
        if (name != null && indexOf(name) >= 0)
            checker.error(expression.position(), "two operands are named '%s'", name);
        if (operands.size() == MAX_OPERANDS) {
            throw new CompileException(
                    expression.position(), "an 'asm' can have at most " + MAX_OPERANDS + " operands");
        }
        operands.add(new Operand(name, constraint, expression, isOutput));
    }

    public void addClobber(String clobber) {
        clobbers.add(clobber);
    }

    public void addLabel(Token name) {
        labels.add(name);
    }

    public Stmt finish() {
        List<Stmt> jumps = new ArrayList<>();
        for (Token label : labels) jumps.add(checker.jumps().gotoLabel(label));
        int alternative = chooseAlternative();
        List<AsmOperand> checked = new ArrayList<>();
        for (Operand operand : operands) checked.add(check(operand, letters(operand, alternative)));
        for (AsmOperand operand : checked) {
            if (operand.expression().type().isInvalid()) return new Stmt.Block(List.of(), position);
        }
        Stmt barrier = template.isBlank() ? EmptyAsm.asBarrier(checker, checked, clobbers, position) : null;
        if (barrier != null) return barrier;
        String numbered = InlineAssembly.DIRECTIVE.matcher(template).replaceAll(this::byNumber);
        boolean mustRun = isVolatile
                || !jumps.isEmpty()
                || operands.isEmpty()
                || !operands.getFirst().isOutput();
        return new Stmt.Asm(checker.assembly(numbered, clobbers, position), checked, jumps, mustRun, position);
    }

    private int indexOf(String name) {
        for (int i = 0; i < operands.size(); i++) {
            if (name.equals(operands.get(i).name())) return i;
        }
        return -1;
    }

    /// Operands go by number from here on, and labels are counted from zero.
    private String byNumber(MatchResult directive) {
        String reference = directive.group(2);
        if (reference == null) return Matcher.quoteReplacement(directive.group());
        String modifier = directive.group(1);
        String name = reference.startsWith("[") ? reference.substring(1, reference.length() - 1) : null;
        boolean isLabel = modifier.equals("l");
        int number;
        if (!isLabel) number = name == null ? Integer.parseInt(reference) : indexOf(name);
        else if (name == null) number = Integer.parseInt(reference) - operands.size() - readWriteCount();
        else number = labels.stream().map(Token::spelling).toList().indexOf(name);
        if (number < 0 || number >= (isLabel ? labels.size() : operands.size())) {
            checker.error(position, "'%s' names no %s of this 'asm'", directive.group(), isLabel ? "label" : "operand");
            return "";
        }
        // An operand in memory has no type in the IR, so its size suffix is settled here.
        long size = isLabel ? 0 : operands.get(number).expression().type().size();
        boolean isSuffix = modifier.equals("z")
                && !operands.get(number).expression().type().isFloating();
        if (isSuffix && isWord(size)) return String.valueOf("bwlq".charAt(Long.numberOfTrailingZeros(size)));
        return "%" + modifier + number;
    }

    private int readWriteCount() {
        return (int) operands.stream()
                .filter(operand -> operand.constraint().contains("+"))
                .count();
    }

    /// The first of the comma-separated alternatives that suits every operand.
    private int chooseAlternative() {
        int count = operands.isEmpty() ? 1 : operands.getFirst().constraint().split(",", -1).length;
        for (int i = 0; count > 1 && i < count; i++) {
            int alternative = i;
            if (operands.stream().allMatch(operand -> suits(operand, letters(operand, alternative)))) return i;
        }
        return 0;
    }

    private static boolean suits(Operand operand, String letters) {
        Expr expression = operand.expression();
        return hasAny(letters, MEMORY_LETTERS)
                || (hasAny(letters, REGISTER_LETTERS) && fitsRegister(operand, letters))
                || (hasAny(letters, CONSTANT_LETTERS) && ConstantEvaluator.evaluate(expression) != null);
    }

    /// One alternative of a constraint, without the marks that only hint, and with a matching operand by number.
    private String letters(Operand operand, int alternative) {
        String[] all = operand.constraint().split(",", -1);
        String letters = all[Math.min(alternative, all.length - 1)].replaceAll("#.*|[=+%?!*^$\\s]", "");
        boolean named = letters.startsWith("[") && letters.endsWith("]");
        return named ? Integer.toString(indexOf(letters.substring(1, letters.length() - 1))) : letters;
    }

    private static boolean hasAny(String letters, String wanted) {
        return letters.chars().anyMatch(letter -> wanted.indexOf(letter) >= 0);
    }

    private static boolean isWord(long size) {
        return size <= Long.BYTES && Long.bitCount(size) == 1;
    }

    private static boolean fitsRegister(Operand operand, String letters) {
        CType type = operand.expression().type();
        if (type.isArray() || type.isFunction()) return !operand.isOutput();
        if (type.basic() == BasicType.LONG_DOUBLE) return hasAny(letters, "tuf0123456789");
        if (type.isInteger() && !isWord(type.size())) return !hasAny(letters, MEMORY_LETTERS);
        return isWord(type.size())
                || ((type.isVector() || type.isFloating()) && type.size() == 16 && hasAny(letters, "xvYX0123456789"));
    }

    private AsmOperand check(Operand operand, String letters) {
        Expr expression = operand.expression();
        boolean readWrite = operand.constraint().contains("+");
        boolean inRegister = hasAny(letters, REGISTER_LETTERS) && fitsRegister(operand, letters);
        boolean constant = hasAny(letters, CONSTANT_LETTERS) && ConstantEvaluator.evaluate(expression) != null;
        if (!inRegister && !constant && hasAny(letters, MEMORY_LETTERS)) {
            return new AsmOperand(InlineAssembly.MEMORY, address(operand), false);
        }
        if (!inRegister && hasAny(letters, REGISTER_LETTERS) && !template.isBlank()) {
            expression = checker.reject(expression, expression.position(), "no register holds '%s'", expression.type());
            return new AsmOperand(letters, expression, false);
        }
        String constraint = withNamedRegister(letters, expression);
        if (!operand.isOutput()) return new AsmOperand(constraint, input(letters, expression), false);
        Expr target = checker.assignments.modifiable(expression, "asm", expression.position());
        return new AsmOperand("=" + constraint, target == null ? new Expr.Invalid(position) : target, readWrite);
    }

    /// A variable declared `register int x asm("r10")` is in that register when it is an operand.
    private static String withNamedRegister(String letters, Expr expression) {
        String name = expression instanceof Expr.VariableRef reference
                ? reference.variable().registerName()
                : null;
        if (name == null || letters.matches("\\d+")) return letters;
        return (letters.contains("&") ? "&{" : "{") + name + "}";
    }

    private Expr input(String letters, Expr expression) {
        Expr value = checker.conversions.value(expression);
        if (value.type().isVoid()) return checker.error(value.position(), "an operand cannot have type 'void'");
        if (!letters.matches("-?\\d+")) return value;
        int output = letters.length() > 2 ? -1 : Integer.parseInt(letters);
        if (output < 0 || output >= operands.size() || !operands.get(output).isOutput()) {
            return checker.error(value.position(), "this input's constraint matches no output");
        }
        CType type = operands.get(output).expression().type();
        boolean widens = type.isInteger()
                && value.type().isInteger()
                && type.size() > value.type().size();
        return widens ? Conversions.convert(value, type) : value;
    }

    private Expr address(Operand operand) {
        Expr expression = operand.expression();
        if (expression.type().isInvalid()) return expression;
        if (expression instanceof Expr.Lvalue place && Conversions.bitWidthOf(place) == 0) {
            return Places.address(place, new PointerType(place.type()), position);
        }
        Expr value = checker.conversions.value(expression);
        if (operand.isOutput() || value.type().isVoid()) {
            return checker.error(expression.position(), "this operand must be an object in memory");
        }
        return Places.address(
                checker.synthesis.objectHolding(value, value.type()), new PointerType(value.type()), position);
    }
}
