package dev.whet.lang.c.tree;

import dev.whet.ir.Constant;
import dev.whet.ir.eval.FloatLiterals;
import dev.whet.lang.c.type.FunctionType;
import dev.whet.lang.c.type.TypeNames;
import dev.whet.source.Sources;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/// Prints a checked unit for people: statements one to a line, and expressions as s-expressions with their types.
///
///     function int twice(int x)
///       return (*:int (load:int x) 2:int)
///
/// Only definitions are shown, and of those in system headers only the ones that are used.
public final class TreePrinter {
    /// Deeper statements are not indented further, so that the text stays linear in the size of the tree.
    private static final int DEEPEST_INDENT = 40;

    private final StringBuilder text = new StringBuilder();
    /// The symbols that have been shown, or are waiting to be.
    private final Set<Symbol> listed = new HashSet<>();

    private final Deque<Symbol> waiting = new ArrayDeque<>();
    private final ObjIntConsumer<Stmt> origins;
    private int depth;

    private TreePrinter(ObjIntConsumer<Stmt> origins) {
        this.origins = origins;
    }

    /// Prints one function.
    ///
    /// @param origins hears each statement in turn, with the offset in the text at which its lines start
    public static String print(
            FunctionSymbol function, FunctionSymbol.Definition definition, ObjIntConsumer<Stmt> origins) {
        var printer = new TreePrinter(origins);
        printer.function(function, definition);
        return printer.text.toString();
    }

    public static String print(TranslationUnit unit, Sources sources) {
        var printer = new TreePrinter((_, _) -> {});
        for (Symbol symbol : unit.symbols()) {
            if (symbol.isRoot() || !sources.isSystem(symbol.position())) printer.list(symbol);
            while (!printer.waiting.isEmpty()) printer.definition(printer.waiting.remove());
        }
        return printer.text.toString();
    }

    private void list(Symbol symbol) {
        if ((symbol.isDefined() || symbol.aliasTarget() != null) && listed.add(symbol)) waiting.add(symbol);
    }

    private void definition(Symbol symbol) {
        if (symbol.linkage() != Symbol.Linkage.EXTERNAL) text.append("static ");
        if (symbol instanceof FunctionSymbol function && function.definition() != null) {
            function(function, function.definition());
        } else {
            text.append(symbol.aliasTarget() == null ? "variable " : "alias ");
            text.append(TypeNames.declaration(symbol.type(), symbol.symbolName()));
            if (symbol.aliasTarget() != null) text.append(" = ").append(symbol.aliasTarget());
            if (symbol instanceof Variable variable) initializer(variable.initializer());
        }
        text.append('\n');
    }

    private void function(FunctionSymbol function, FunctionSymbol.Definition definition) {
        var declarator = new StringJoiner(", ", function.name() + "(", ")");
        for (Variable parameter : definition.parameters()) declarator.add(declaration(parameter));
        FunctionType signature = function.signature();
        if (signature.variadic()) declarator.add("...");
        text.append("function ").append(TypeNames.declaration(signature.result(), declarator.toString()));
        nested(definition.body());
    }

    private static String declaration(Variable variable) {
        return TypeNames.declaration(variable.type(), variable.name());
    }

    private void line(String start, @Nullable Expr... operands) {
        text.append('\n').repeat("  ", Math.min(depth, DEEPEST_INDENT)).append(start);
        for (Expr operand : operands) operand(operand);
    }

    private void nested(Stmt body) {
        nested(body instanceof Stmt.Block block ? block.statements() : List.of(body));
    }

    private void nested(List<Stmt> statements) {
        depth++;
        for (Stmt statement : statements) statement(statement);
        depth--;
    }

    private void compound(String keyword, Stmt body, @Nullable Expr... operands) {
        line(keyword, operands);
        nested(body);
    }

    private void statement(Stmt statement) {
        origins.accept(statement, text.length() + 1);
        switch (statement) {
            case Stmt.Block block -> compound("block", block);
            case Stmt.Evaluate evaluate -> line("evaluate", evaluate.expression());
            case Stmt.Declare declare -> {
                line("declare " + declaration(declare.variable()));
                initializer(declare.initializer());
            }
            case Stmt.DeclareVariableArray array ->
                line("allocate " + declaration(array.variable()), array.byteCount());
            case Stmt.If branch -> {
                compound("if", branch.then(), branch.condition());
                if (branch.otherwise() != null) compound("else", branch.otherwise());
            }
            case Stmt.While loop -> compound("while", loop.body(), loop.condition());
            case Stmt.DoWhile loop -> compound("do-while", loop.body(), loop.condition());
            case Stmt.For loop -> compound("for", loop.body(), loop.condition(), loop.step());
            case Stmt.Switch choice -> switchStatement(choice);
            case Stmt.LabelMark mark -> line(label(mark.label()) + ":");
            case Stmt.Goto jump -> line("goto " + label(jump.label()));
            case Stmt.ComputedGoto jump -> line("goto", jump.address());
            case Stmt.Break _ -> line("break");
            case Stmt.Continue _ -> line("continue");
            case Stmt.Return exit -> line("return", exit.value());
            case Stmt.Barrier barrier -> {
                line(barrier.clobbersMemory() ? "memory-barrier" : "barrier");
                barrier.outputs().forEach(this::operand);
                barrier.inputs().forEach(this::operand);
            }
            case Stmt.Asm asm -> {
                line("asm " + asm.text().template().replace("\n", "\\n"));
                for (Stmt.AsmOperand each : asm.operands()) operand(each.expression());
            }
            case Stmt.Unsupported unsupported -> line("unsupported: " + unsupported.feature());
        }
    }

    private void switchStatement(Stmt.Switch choice) {
        line("switch", choice.value());
        for (Stmt.Case range : choice.cases()) {
            String high = range.high() == range.low() ? "" : " ... " + range.high();
            line("  case " + range.low() + high + " -> " + label(range.label()));
        }
        if (choice.defaultLabel() != null) line("  default -> " + label(choice.defaultLabel()));
        nested(choice.body());
    }

    private static String label(Label label) {
        return label.name() + "." + label.index();
    }

    private void initializer(@Nullable Initializer initializer) {
        if (initializer == null) return;
        text.append(" = {");
        for (Initializer.Entry entry : initializer.entries()) {
            text.append(" [").append(entry.offset()).append(']');
            switch (entry) {
                case Initializer.Bytes bytes -> quote(text.append(' '), bytes.data());
                case Initializer.Relocation relocation -> relocation(relocation.value());
                case Initializer.Store store -> {
                    if (store.bitField() != null)
                        text.append('.').append(store.bitField().name());
                    operand(store.value());
                }
            }
        }
        text.append(" }");
    }

    private void relocation(ConstantValue.Relocatable value) {
        switch (value) {
            case ConstantValue.LabelAddress(Label label, long addend) ->
                text.append(" &&").append(label(label)).append(addend == 0 ? "" : "+" + addend);
            case ConstantValue.LabelDistance(Label from, Label to, long addend, int _) ->
                text.append(" &&" + label(to) + " - &&" + label(from) + " + " + addend);
            case ConstantValue.Address(Symbol symbol, long addend) -> {
                text.append(" &");
                mention(symbol);
                if (addend != 0) text.append(addend > 0 ? "+" : "").append(addend);
            }
        }
    }

    private static void quote(StringBuilder text, byte[] bytes) {
        text.append('"');
        for (byte next : bytes) {
            if (next >= ' ' && next <= '~' && next != '"' && next != '\\') text.append((char) next);
            else text.append('\\').append(HexFormat.of().toHexDigits(next));
        }
        text.append('"');
    }

    private void mention(Symbol symbol) {
        text.append(symbol.symbolName());
        if (!(symbol instanceof Variable variable && variable.isAutomatic())) list(symbol);
    }

    private void operand(@Nullable Expr operand) {
        text.append(' ');
        if (operand == null) text.append("()");
        else expression(operand);
    }

    private void open(Object operator, Expr node) {
        text.append('(').append(operator).append(':').append(typeOf(node));
    }

    /// A type with spaces is quoted, so that it reads as one word.
    private static String typeOf(Expr node) {
        String name = node.type().toString();
        return name.contains(" ") ? "'" + name + "'" : name;
    }

    private void form(Object operator, Expr node, Expr... operands) {
        form(operator, node, Arrays.asList(operands));
    }

    private void form(Object operator, Expr node, List<Expr> operands) {
        open(operator, node);
        for (Expr operand : operands) operand(operand);
        text.append(')');
    }

    private void expression(Expr node) {
        switch (node) {
            case Expr.VariableRef reference -> mention(reference.variable());
            case Expr.FunctionRef reference -> mention(reference.function());
            case Expr.Dereference e -> form("at", node, e.pointer());
            case Expr.Member e -> form("." + Objects.toString(e.field().name(), ""), node, e.base());
            case Expr.ComplexPart e -> form(e.imaginary() ? "imaginary" : "real", node, e.base());
            case Expr.CompoundLiteral literal -> {
                open("literal", node);
                initializer(literal.initializer());
                text.append(')');
            }
            case Expr.IntegerConstant e -> text.append(integer(e)).append(':').append(typeOf(node));
            case Expr.FloatingConstant e ->
                text.append(floating(e.value())).append(':').append(typeOf(node));
            case Expr.Load e -> form("load", node, e.source());
            case Expr.AddressOf e -> form("address", node, e.operand());
            case Expr.LabelAddress e -> text.append("&&").append(label(e.label()));
            case Expr.Convert e -> form("convert", node, e.operand());
            case Expr.Negate e -> form("-", node, e.operand());
            case Expr.Complement e -> form("~", node, e.operand());
            case Expr.Not e -> form("!", node, e.condition());
            case Expr.Binary e -> form(e.operator(), node, e.left(), e.right());
            case Expr.Compare e -> form(e.relation(), node, e.left(), e.right());
            case Expr.Logical e -> form(e.isAnd() ? "&&" : "||", node, e.left(), e.right());
            case Expr.PointerAdd e -> form("index", node, e.pointer(), e.index(), e.stride());
            case Expr.PointerDifference e -> form("distance", node, e.left(), e.right(), e.stride());
            case Expr.Assign e -> form("=", node, e.target(), e.value());
            case Expr.Update e -> form((e.postfix() ? "post" : "") + e.operator() + "=", node, e.target(), e.operand());
            case Expr.Conditional e -> form("?", node, e.condition(), e.then(), e.otherwise());
            case Expr.Comma e -> form(",", node, e.left(), e.right());
            case Expr.Call call -> call(call);
            case Expr.BuiltinCall e -> form(e.builtin().name().toLowerCase(Locale.ROOT), node, e.arguments());
            case Expr.StatementExpression block -> {
                open("statements", node);
                nested(block.statements());
                line("  yield", block.result());
                text.append(')');
            }
            case Expr.Invalid _ -> text.append("invalid");
        }
    }

    private void call(Expr.Call call) {
        List<Expr> operands = new ArrayList<>(call.arguments());
        operands.addFirst(call.callee() instanceof Expr.AddressOf direct ? direct.operand() : call.callee());
        form("call", call, operands);
    }

    private static String integer(Expr.IntegerConstant constant) {
        return constant.type().isSigned() ? Long.toString(constant.value()) : Long.toUnsignedString(constant.value());
    }

    private static String floating(Constant value) {
        if (FloatLiterals.isFinite(value)) return FloatLiterals.format(value);
        return value.equals(FloatLiterals.infinity(value.type())) ? "infinity" : "nan";
    }
}
