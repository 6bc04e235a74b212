package dev.whet.lang.c.preprocess;

import dev.whet.lang.c.lex.Token;
import dev.whet.lang.c.lex.TokenKind;
import dev.whet.source.CompileException;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/// The operands of `#embed` or `__has_embed` (C23 6.10.4): a file, and how to turn its bytes into a list of numbers.
final class Embedding {
    /// Each byte becomes a token, so this bounds the memory that one directive can take.
    private static final int SIZE_LIMIT = 1 << 26;

    private static final int BYTES_PER_LINE = 32;

    final HeaderName name;
    private long limit = Long.MAX_VALUE;
    private String prefix = "";
    private String suffix = "";
    private String ifEmpty = "";
    private @Nullable Token unknownParameter;

    /// Reads `operands`, in which macros have been replaced.
    Embedding(TokenList operands, ToLongFunction<TokenList> evaluator, int position) {
        HeaderName written = HeaderName.of(operands);
        if (written == null) throw new CompileException(position, "expected \"FILE\" or <FILE>");
        name = written;
        int next = 0;
        if (operands.isAt(0, TokenKind.LESS)) {
            while (!operands.isAt(next, TokenKind.GREATER)) next++;
        }
        next++;
        while (next < operands.size() && unknownParameter == null) next = readParameter(operands, next, evaluator);
    }

    /// Returns the index of the next parameter.
    private int readParameter(TokenList operands, int start, ToLongFunction<TokenList> evaluator) {
        Token parameter = operands.get(start);
        int end = operands.isAt(start + 1, TokenKind.LEFT_PAREN) ? operands.closingParenthesis(start + 1) : -1;
        switch (end < 0 ? "" : parameter.spelling()) {
            case "prefix", "__prefix__" -> prefix = operands.spell(start + 2, end);
            case "suffix", "__suffix__" -> suffix = operands.spell(start + 2, end);
            case "if_empty", "__if_empty__" -> ifEmpty = operands.spell(start + 2, end);
            case "limit", "__limit__" -> {
                limit = evaluator.applyAsLong(operands.slice(start + 2, end));
                if (limit < 0) throw new CompileException(parameter.position(), "a limit cannot be negative");
            }
            default -> unknownParameter = parameter;
        }
        return end + 1;
    }

    /// The value of `__has_embed`: 0 if there is no such file or parameter, 2 if no byte is embedded, and else 1.
    int availability(byte @Nullable [] contents) {
        if (contents == null || unknownParameter != null) return 0;
        return Math.min(contents.length, limit) == 0 ? 2 : 1;
    }

    /// The source text that takes the directive's place.
    byte[] text(byte[] contents, int position) {
        if (unknownParameter != null) {
            String message = "expected limit(...), prefix(...), suffix(...) or if_empty(...)";
            throw new CompileException(unknownParameter.position(), message);
        }
        long count = Math.min(contents.length, limit);
        if (count > SIZE_LIMIT) throw new CompileException(position, "'#embed' takes at most 64 MiB");
        if (count == 0) return Spellings.bytes(ifEmpty);
        var text = new StringBuilder(prefix).append(' ');
        for (int i = 0; i < count; i++) {
            if (i > 0) text.append(i % BYTES_PER_LINE == 0 ? ",\n" : ",");
            text.append(Byte.toUnsignedInt(contents[i]));
        }
        return Spellings.bytes(text.append(' ').append(suffix).toString());
    }
}
