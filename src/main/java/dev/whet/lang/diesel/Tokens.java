package dev.whet.lang.diesel;

import dev.whet.lang.diesel.Token.Kind;
import dev.whet.lang.diesel.tree.DieselNode;
import dev.whet.lang.diesel.tree.DieselNode.Literal;
import dev.whet.source.CompileException;

/// The parser's view of the text: one token of look-ahead, and how deeply it is nested.
final class Tokens {
    /// Every walk over a tree this deep fits the stack of the pipeline's threads.
    static final int MAX_DEPTH = 250_000;

    private final Preprocessor source;
    private final Mistakes mistakes;
    private Token current;
    private int depth;

    Tokens(Preprocessor source, Mistakes mistakes) {
        this.source = source;
        this.mistakes = mistakes;
        this.current = source.next();
    }

    Token current() {
        return current;
    }

    boolean at(Kind kind) {
        return current.is(kind);
    }

    Token take() {
        Token taken = current;
        current = source.next();
        return taken;
    }

    boolean accept(Kind kind) {
        boolean found = at(kind);
        if (found) take();
        return found;
    }

    Token expect(Kind kind) {
        if (!at(kind)) throw expected(kind.description);
        return take();
    }

    CompileException expected(String wanted) {
        return unexpected("expected " + wanted + ", but found " + current.description());
    }

    CompileException unexpected(String detail) {
        return mistakes.syntax(current.position(), detail);
    }

    /// Takes the integer or real that comes next.
    Literal number() {
        Token token = take();
        if (token.is(Kind.REAL)) return Literal.real(Double.parseDouble(token.text()), token.position());
        try {
            return Literal.integer(Long.parseLong(token.text()), token.position());
        } catch (NumberFormatException _) {
            mistakes.inText(token.position(), Scanner.INTEGER_OUT_OF_RANGE)
                    .help("the greatest integer is %d", Long.MAX_VALUE)
                    .report();
            return Literal.integer(1, token.position());
        }
    }

    void descend() {
        checkDepth(++depth, current.position());
    }

    /// Ends what [#descend] started.
    <N extends DieselNode> N ascend(N result) {
        depth--;
        checkDepth(result.height(), result.position());
        return result;
    }

    private void checkDepth(int reached, int position) {
        if (reached > MAX_DEPTH) {
            throw mistakes.fatal(position, "this is nested or chained more than " + MAX_DEPTH + " levels deep");
        }
    }
}
