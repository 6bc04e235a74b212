package dev.whet.lang.diesel;

import static java.util.Objects.requireNonNull;

import dev.whet.lang.diesel.Token.Kind;
import dev.whet.source.CompileException;
import dev.whet.source.Diagnostic;
import dev.whet.source.SourceFile;
import dev.whet.source.Sources;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/// Obeys the lines that start with `#`, and gives the parser the tokens that remain.
///
/// It works on DIESEL's tokens, so an apostrophe in a `{ comment }` is harmless, which it would not be to C's.
final class Preprocessor {
    private static final int MAX_INCLUDE_DEPTH = 200;
    private static final int MAX_INCLUDES = 100_000;
    private static final String LIBRARY = "stdio.d";

    /// One `#if` and its alternatives.
    private static final class Conditional {
        final int position;
        boolean active;
        boolean decided;
        boolean inElse;

        Conditional(int position) {
            this.position = position;
        }
    }

    private record OpenFile(String name, Scanner scanner, Deque<Conditional> conditionals) {}

    private final DieselInput input;
    private final Mistakes mistakes;
    private final Macros macros;
    private final Supplier<Token> expanded;
    private final Deque<OpenFile> files = new ArrayDeque<>();
    private final Set<String> included = new LinkedHashSet<>();
    private int includeCount;

    Preprocessor(DieselInput input, Mistakes mistakes) {
        this.input = input;
        this.mistakes = mistakes;
        this.macros = new Macros(mistakes);
        this.expanded = macros.expanding(this::nextUnexpanded);
        open(input.file(), Sources.NONE);
        open(SourceFile.of("<command line>", String.join("\n", input.directives())), Sources.NONE);
    }

    /// The next token of the program. Mistakes in the text are reported and passed over.
    Token next() {
        Token token = expanded.get();
        while (token.is(Kind.INVALID) || token.is(Kind.BANG)) {
            reject(token.is(Kind.BANG) ? Scanner.ILLEGAL_CHARACTER : token.text(), token.position());
            token = expanded.get();
        }
        return token;
    }

    /// The files on disk that have been included.
    List<String> includedFiles() {
        return List.copyOf(included);
    }

    private void reject(String problem, int position) {
        Diagnostic error = mistakes.inText(position, problem);
        switch (problem) {
            case Scanner.SUSPICIOUS_COMMENT -> error.help("comments do not nest");
            case Scanner.NEWLINE_IN_STRING -> error.help("a string must end on the line where it starts");
            case Scanner.ILLEGAL_CHARACTER -> explainCharacter(error, position);
            default -> {}
        }
        error.report();
        if (problem.equals(Scanner.UNTERMINATED_COMMENT) || problem.equals(Scanner.NEWLINE_IN_STRING)) {
            throw CompileException.alreadyReported();
        }
    }

    private void explainCharacter(Diagnostic error, int position) {
        Sources sources = mistakes.sources();
        int spelling = sources.spelling(position);
        switch (sources.file(spelling).bytes()[sources.offset(spelling)]) {
            case '#' -> error.help("a directive's '#' must be the first character of its line");
            case '!' -> error.help("DIESEL has 'not' and '<>'");
            case '%' -> error.help("DIESEL has 'mod'");
            case '"' -> error.help("strings go in single quotes");
            default -> {}
        }
    }

    private void open(SourceFile file, int includedAt) {
        int base = mistakes.sources().include(file, includedAt, false);
        files.push(new OpenFile(file.name(), new Scanner(file, base), new ArrayDeque<>()));
    }

    private Token nextUnexpanded() {
        while (true) {
            Token token = scanner().next();
            if (token.is(Kind.DIRECTIVE)) {
                directive();
            } else if (token.is(Kind.END_OF_FILE)) {
                Conditional unclosed = conditionals().peek();
                if (unclosed != null) throw mistakes.fatal(unclosed.position, "this has no #endif");
                if (files.size() == 1) return token;
                files.pop();
            } else if (isActive()) {
                return token;
            }
        }
    }

    private Scanner scanner() {
        return files.getFirst().scanner;
    }

    private Deque<Conditional> conditionals() {
        return files.getFirst().conditionals;
    }

    private boolean isActive() {
        return conditionals().isEmpty() || conditionals().getFirst().active;
    }

    private void directive() {
        Token name = scanner().nextOnLine();
        switch (name.text()) {
            case "if", "ifdef", "ifndef" -> {
                var conditional = new Conditional(name.position());
                conditional.decided = !isActive();
                conditionals().push(conditional);
                enterAlternative(name);
            }
            case "elif", "else" -> enterAlternative(name);
            case "endif" -> {
                conditionals().remove(innermost(name));
                restOfLine();
            }
            default -> {
                if (isActive()) obey(name);
                else restOfLine();
            }
        }
    }

    private void obey(Token directive) {
        switch (directive.text()) {
            case "" -> {}
            case "include" -> include(directive.position());
            case "define" -> define();
            case "undef" -> macros.undefine(macroName(restOfLine().getFirst()));
            case "pragma" -> restOfLine();
            case "error" -> throw mistakes.fatal(directive.position(), "the program has reached an #error");
            default -> throw mistakes.fatal(directive.position(), "there is no directive " + directive.description());
        }
    }

    /// The tokens up to and including the end of the line.
    private List<Token> restOfLine() {
        List<Token> tokens = new ArrayList<>();
        do {
            tokens.add(scanner().nextOnLine());
        } while (!tokens.getLast().endsLine());
        return tokens;
    }

    private Conditional innermost(Token directive) {
        Conditional conditional = conditionals().peek();
        if (conditional == null) throw mistakes.fatal(directive.position(), "#" + directive.text() + " has no #if");
        return conditional;
    }

    private void enterAlternative(Token directive) {
        Conditional conditional = innermost(directive);
        if (conditional.inElse) throw mistakes.fatal(directive.position(), "#" + directive.text() + " follows #else");
        conditional.inElse = directive.is(Kind.ELSE);
        List<Token> line = restOfLine();
        conditional.active = !conditional.decided
                && switch (directive.text()) {
                    case "else" -> true;
                    case "ifdef" -> macros.isDefined(macroName(line.getFirst()));
                    case "ifndef" -> !macros.isDefined(macroName(line.getFirst()));
                    default -> holds(line);
                };
        conditional.decided |= conditional.active;
    }

    /// A condition is `defined NAME`, an integer or a macro, perhaps after a `!`.
    private boolean holds(List<Token> line) {
        boolean negated = line.getFirst().is(Kind.BANG);
        List<Token> operand = line.subList(negated ? 1 : 0, line.size());
        boolean asksDefined = operand.getFirst().text().equals("defined");
        Supplier<Token> written =
                operand.subList(asksDefined ? 1 : 0, operand.size()).iterator()::next;
        Supplier<Token> tokens = asksDefined ? written : macros.expanding(written);
        Token value = skip(Kind.LEFT_PAREN, tokens);
        boolean isSimple = value.isWord() || value.is(Kind.INTEGER);
        if (!isSimple || !skip(Kind.RIGHT_PAREN, tokens).endsLine()) {
            throw mistakes.fatal(
                    line.getFirst().position(),
                    "the condition of #if must be an integer, a macro or 'defined NAME', perhaps after '!'");
        }
        if (asksDefined) return macros.isDefined(value.text()) != negated;
        return (value.is(Kind.INTEGER) && !value.text().replace("0", "").isEmpty()) != negated;
    }

    private static Token skip(Kind unwanted, Supplier<Token> tokens) {
        Token token = tokens.get();
        while (token.is(unwanted)) token = tokens.get();
        return token;
    }

    private String macroName(Token token) {
        if (!token.isWord())
            throw mistakes.fatal(token.position(), "expected a name, but found " + token.description());
        return token.text();
    }

    private void define() {
        String name = macroName(scanner().nextOnLine());
        List<String> parameters = scanner().isAtParenthesis() ? parameters() : null;
        List<Token> body = restOfLine();
        body.removeLast();
        macros.define(name, parameters, body);
    }

    private List<String> parameters() {
        scanner().nextOnLine();
        List<String> names = new ArrayList<>();
        Token token = scanner().nextOnLine();
        while (!token.is(Kind.RIGHT_PAREN)) {
            if (!names.isEmpty()) {
                if (!token.is(Kind.COMMA)) throw mistakes.fatal(token.position(), "expected ',' or ')'");
                token = scanner().nextOnLine();
            }
            names.add(macroName(token));
            token = scanner().nextOnLine();
        }
        return names;
    }

    private void include(int position) {
        String name = scanner().fileName();
        if (name == null) throw mistakes.fatal(position, "#include needs a file's name in double quotes");
        Token extra = restOfLine().getFirst();
        if (extra.is(Kind.INVALID)) reject(extra.text(), extra.position());
        if (files.size() > MAX_INCLUDE_DEPTH) {
            throw mistakes.fatal(position, "#include is nested more than " + MAX_INCLUDE_DEPTH + " deep");
        }
        if (++includeCount > MAX_INCLUDES) {
            throw mistakes.fatal(position, "#include is used more than " + MAX_INCLUDES + " times");
        }
        try {
            open(find(name, position), position);
        } catch (IOException | InvalidPathException failure) {
            throw mistakes.fatal(position, "cannot read '" + name + "': " + failure.getMessage());
        }
    }

    private SourceFile find(String name, int position) throws IOException {
        List<Path> candidates = new ArrayList<>();
        candidates.add(Path.of(files.getFirst().name).resolveSibling(name));
        input.directories().forEach(directory -> candidates.add(directory.resolve(name)));
        for (Path path : candidates) {
            if (Files.isRegularFile(path)) {
                included.add(path.toString());
                return SourceFile.read(path);
            }
        }
        if (!name.equals(LIBRARY) && !name.endsWith("/" + LIBRARY)) {
            throw mistakes.fatal(position, "cannot find '" + name + "' beside this file or in a folder given with -I");
        }
        try (InputStream library = requireNonNull(Preprocessor.class.getResourceAsStream(LIBRARY))) {
            return new SourceFile("<whet>/" + LIBRARY, library.readAllBytes());
        }
    }
}
