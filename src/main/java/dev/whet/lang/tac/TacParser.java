package dev.whet.lang.tac;

import dev.whet.ir.Constant;
import dev.whet.ir.Op;
import dev.whet.lang.LineReader;
import dev.whet.lang.LineReader.Word;
import dev.whet.lang.tac.Statement.Kind;
import dev.whet.source.Diagnostics;
import dev.whet.source.SourceFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/// Splits three-address code into statements.
final class TacParser {
    private final LineReader line;
    private final List<Statement> statements = new ArrayList<>();

    private TacParser(LineReader line) {
        this.line = line;
    }

    static List<Statement> parse(SourceFile file, Diagnostics diagnostics) {
        var parser = new TacParser(new LineReader(file, diagnostics.sources().add(file), "#"));
        parser.line.forEachLine(diagnostics, parser::parseLine);
        diagnostics.stopIfErrors();
        return parser.statements;
    }

    private void parseLine() {
        int start = line.position();
        if (line.take(LineReader::isDigit).text().isEmpty() || !line.accept(".")) line.moveTo(start);
        while (!line.atEnd()) {
            Word first = name("a statement");
            // An edge of a drawn graph, or the heading of a block.
            if (line.accept("-->") || (line.atEnd() && first.text().matches("BB[0-9]+"))) return;
            if (line.accept(":=")) {
                assignment(first);
            } else if (line.accept(":")) {
                add(Kind.LABEL, first, first, Op.JUMP);
                continue;
            } else {
                command(first);
            }
            if (!line.atEnd()) throw line.expected("the end of the statement");
        }
    }

    private void add(Kind kind, Word first, Word name, Op op, Word... operands) {
        statements.add(new Statement(kind, first.position(), name, op, List.of(operands)));
    }

    private void assignment(Word target) {
        if (line.accept("!")) {
            add(Kind.ASSIGN, target, target, Op.LOGICAL_NOT, operand());
        } else if (!LineReader.isDigit(line.peek(1)) && line.accept("-")) {
            add(Kind.ASSIGN, target, target, Op.NEG, operand());
        } else {
            Word left = operand();
            if (left.text().equals("load") && line.peek(0) == '(')
                add(Kind.ASSIGN, target, target, Op.LOAD_WORD, address());
            else if (line.atEnd()) add(Kind.ASSIGN, target, target, Op.COPY, left);
            else add(Kind.ASSIGN, target, target, operator(false), left, operand());
        }
    }

    private void command(Word keyword) {
        Word none = new Word("", keyword.position());
        switch (keyword.text()) {
            case "jump", "goto" -> add(Kind.JUMP, keyword, name("a label"), Op.JUMP);
            case "call" -> add(Kind.CALL, keyword, name("a procedure or a register"), Op.CALL);
            case "return" ->
                add(Kind.RETURN, keyword, none, Op.RETURN, line.atEnd() ? new Word[0] : new Word[] {operand()});
            case "store" -> {
                Word value = operand();
                line.expect(",");
                add(Kind.STORE, keyword, none, Op.STORE_WORD, address(), value);
            }
            case "if" -> {
                Word left = operand();
                Op comparison = operator(true);
                Word right = operand();
                line.accept("then");
                line.expect("goto");
                add(Kind.IF, keyword, name("a label"), comparison, left, right);
            }
            default -> throw line.expected("':=' or ':' after " + LineReader.quote(keyword.text()));
        }
    }

    private Op operator(boolean comparison) {
        for (Map.Entry<String, Op> operator : Statement.OPERATORS) {
            if (operator.getValue().isComparison() == comparison && line.accept(operator.getKey()))
                return operator.getValue();
        }
        throw line.expected(comparison ? "one of < <= == != >= >" : "one of + - * / % (only 'if' compares)");
    }

    private Word address() {
        line.expect("(");
        Word address = operand();
        line.expect(")");
        return address;
    }

    private Word operand() {
        int position = line.position();
        String sign = LineReader.isDigit(line.peek(1)) && line.accept("-") ? "-" : "";
        if (!LineReader.isDigit(line.peek(0))) return name("a register or an integer");
        Constant value = LineReader.integer(
                new Word(sign + line.take(LineReader::isDigit).text(), position));
        return new Word(String.valueOf(value.low()), position);
    }

    private Word name(String description) {
        if (!LineReader.isNamePart(line.peek(0)) || LineReader.isDigit(line.peek(0))) throw line.expected(description);
        Word stem = line.take(LineReader::isNamePart);
        return new Word(stem.text() + line.take(next -> next == '\'').text(), stem.position());
    }
}
