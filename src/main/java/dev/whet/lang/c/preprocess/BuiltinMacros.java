package dev.whet.lang.c.preprocess;

import dev.whet.lang.c.lex.Token;
import dev.whet.lang.c.lex.TokenKind;
import dev.whet.source.CompileException;
import dev.whet.source.Diagnostics;
import dev.whet.source.Sources;
import dev.whet.source.Warning;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// Works out `__LINE__`, `__has_include(...)` and the other macros that have no fixed replacement.
final class BuiltinMacros {
    private final FileStack files;
    private final PreprocessorOptions options;
    private final Diagnostics diagnostics;
    private final Sources sources;
    private int counter;
    private @Nullable ZonedDateTime now;

    BuiltinMacros(FileStack files, PreprocessorOptions options, Diagnostics diagnostics) {
        this.files = files;
        this.options = options;
        this.diagnostics = diagnostics;
        this.sources = diagnostics.sources();
    }

    /// The one token that replaces `use`. Operands, if the macro takes any, are read from `input`.
    Token replace(Macro.Builtin builtin, Token use, MacroExpander input) {
        return switch (builtin) {
            case FILE -> string(use, options.macroPaths.apply(sources.fileName(use.position())));
            case FILE_NAME -> string(use, lastComponent(sources.fileName(use.position())));
            case BASE_FILE -> string(use, options.macroPaths.apply(files.mainFileName()));
            case LINE -> number(use, sources.line(use.position()));
            case COUNTER -> number(use, counter++);
            case INCLUDE_LEVEL -> number(use, files.includeLevel());
            case DATE -> timeStamp(use, "MMM ppd yyyy");
            case TIME -> timeStamp(use, "HH:mm:ss");
            case TIMESTAMP -> timeStamp(use, "EEE MMM ppd HH:mm:ss yyyy");
            case HAS_INCLUDE -> truth(use, hasInclude(use, operand(use, input), false));
            case HAS_INCLUDE_NEXT -> truth(use, hasInclude(use, operand(use, input), true));
            case HAS_EMBED -> number(use, hasEmbed(use, input));
            case HAS_C_ATTRIBUTE -> number(use, standardAttributeDate(operand(use, input)));
            case HAS_ATTRIBUTE ->
                truth(use, options.attributes.test(operand(use, input).toString()));
            case HAS_BUILTIN ->
                truth(use, options.builtins.test(operand(use, input).toString()));
        };
    }

    private boolean hasInclude(Token use, TokenList operand, boolean next) {
        HeaderName name = HeaderName.of(operand);
        if (name != null) return files.find(name, next, use.position()) != null;
        diagnostics
                .error(use.position(), "'%s' expects \"FILE\" or <FILE>", use)
                .report();
        return false;
    }

    private int hasEmbed(Token use, MacroExpander input) {
        var embedding =
                new Embedding(operand(use, input), limit -> input.evaluate(limit, use.position()), use.position());
        HeaderSearch.Found found = files.find(embedding.name, false, use.position());
        return embedding.availability(found == null ? null : found.header().file.bytes());
    }

    /// When C23 adopted an attribute; 1 for one of GNU C's, and 0 for one that is unknown.
    private int standardAttributeDate(TokenList operand) {
        String first = operand.get(0).spelling().replace("__", "");
        if (operand.size() > 1) {
            return first.equals("gnu")
                            && options.attributes.test(
                                    operand.get(operand.size() - 1).spelling())
                    ? 1
                    : 0;
        }
        return switch (first) {
            case "deprecated", "fallthrough", "maybe_unused", "nodiscard", "noreturn", "_Noreturn" -> 202311;
            case "reproducible", "unsequenced" -> 202311;
            default -> 0;
        };
    }

    private static TokenList operand(Token use, MacroExpander input) {
        var operand = new TokenList();
        Token token = input.nextUnexpanded();
        if (token.is(TokenKind.LEFT_PAREN)) {
            input.beginOperand(use.position());
            int depth = 0;
            for (token = input.next(); !token.is(TokenKind.END); token = input.next()) {
                if (token.is(TokenKind.LEFT_PAREN)) depth++;
                if (token.is(TokenKind.RIGHT_PAREN) && depth-- == 0) break;
                operand.add(token);
            }
            input.endOperand();
        }
        if (operand.isEmpty() || !token.is(TokenKind.RIGHT_PAREN)) {
            throw new CompileException(use.position(), "'" + use + "' needs an operand in parentheses");
        }
        return operand;
    }

    private String time(String pattern) {
        if (now == null) {
            now = options.timestamp == null
                    ? ZonedDateTime.now(ZoneId.systemDefault())
                    : Instant.ofEpochSecond(options.timestamp).atZone(ZoneOffset.UTC);
        }
        return DateTimeFormatter.ofPattern(pattern, Locale.US).format(now);
    }

    private static String lastComponent(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    private static Token string(Token use, String text) {
        return new Token(TokenKind.STRING, use.position(), Spellings.quote(text), use.flags());
    }

    private static Token truth(Token use, boolean value) {
        return number(use, value ? 1 : 0);
    }

    private static Token number(Token use, int value) {
        return new Token(TokenKind.NUMBER, use.position(), Integer.toString(value), use.flags());
    }

    private Token timeStamp(Token use, String pattern) {
        diagnostics.regions().cover(use.position());
        diagnostics
                .warning(Warning.DATE_TIME, use.position(), "'%s' makes each build differ", use)
                .report();
        return string(use, time(pattern));
    }
}
