package dev.whet.lang.c.parse;

import dev.whet.lang.c.check.Checker;
import dev.whet.lang.c.lex.TokenKind;
import dev.whet.lang.c.lex.TokenSource;
import dev.whet.lang.c.tree.TranslationUnit;
import dev.whet.source.Diagnostics;

/// Parses and checks a translation unit in one pass.
///
/// C cannot be parsed without knowing which names are types, so there is no untyped tree: as in clang, each grammar
/// rule hands its parts to the [Checker] and gets back a typed node. The parsers know only syntax. Their methods bear
/// the names of the rules of C17 Annex A, and each starts at its rule's first token and stops after its last.
///
/// A type error yields an invalid node, and parsing carries on. A [SyntaxError] unwinds to the enclosing statement,
/// member or external declaration, whose rest is skipped.
public final class Parser {
    final TokenCursor tokens;
    final Checker checker;
    final Nesting nesting = new Nesting();
    final ExpressionParser expressions;
    final BuiltinParser builtins;
    final SpecifierParser specifiers;
    final TagParser tags;
    final DeclaratorParser declarators;
    final DeclarationParser declarations;
    final InitializerParser initializers;
    final AttributeParser attributes;
    final StatementParser statements;
    final AsmParser assembly;

    private Parser(TokenSource source, Diagnostics diagnostics) {
        tokens = new TokenCursor(source, diagnostics);
        checker = new Checker(source.names(), diagnostics);
        expressions = new ExpressionParser(this, tokens, checker);
        builtins = new BuiltinParser(this, tokens, checker);
        specifiers = new SpecifierParser(this, tokens, checker);
        tags = new TagParser(this, tokens, checker);
        declarators = new DeclaratorParser(this, tokens, checker);
        declarations = new DeclarationParser(this, tokens, checker);
        initializers = new InitializerParser(this, tokens, checker);
        attributes = new AttributeParser(this, tokens, checker);
        statements = new StatementParser(this, tokens, checker);
        assembly = new AsmParser(this, tokens, checker);
    }

    /// Reads `source` to its end. The result is meaningful only if no error has been reported.
    public static TranslationUnit parse(TokenSource source, Diagnostics diagnostics) {
        return new Parser(source, diagnostics).translationUnit();
    }

    private TranslationUnit translationUnit() {
        while (!tokens.at(TokenKind.END)) {
            checker.beginExternalDeclaration();
            Checkpoint start = checkpoint();
            try {
                declarations.externalDeclaration();
            } catch (SyntaxError _) {
                recover(start);
                tokens.accept(TokenKind.RIGHT_BRACE);
            }
        }
        return checker.finish(tokens.symbolPragmas());
    }

    /// The state at the start of a construct that parsing can resume after.
    record Checkpoint(int braceDepth, int nestingDepth, Checker.State checkerState) {}

    Checkpoint checkpoint() {
        return new Checkpoint(tokens.braceDepth(), nesting.depth(), checker.state());
    }

    /// Abandons the construct that began at `start`, and skips the rest of it.
    void recover(Checkpoint start) {
        nesting.unwindTo(start.nestingDepth());
        checker.restore(start.checkerState());
        tokens.skipConstruct(start.braceDepth());
    }
}
