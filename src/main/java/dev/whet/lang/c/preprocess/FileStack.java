package dev.whet.lang.c.preprocess;

import dev.whet.lang.c.lex.Dialect;
import dev.whet.lang.c.lex.Lexer;
import dev.whet.lang.c.lex.Names;
import dev.whet.lang.c.lex.Token;
import dev.whet.lang.c.lex.TokenKind;
import dev.whet.lang.c.preprocess.HeaderSearch.Found;
import dev.whet.source.CompileException;
import dev.whet.source.Diagnostic;
import dev.whet.source.Diagnostics;
import dev.whet.source.SourceFile;
import dev.whet.source.Sources;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The files being read, which yield the tokens that are left when directives have been carried out.
final class FileStack {
    private static final int MAX_INCLUDE_DEPTH = 200;

    /// A few files that include each other twice could otherwise keep the compiler busy for years.
    private static final int MAX_INCLUSIONS = 1 << 18;

    /// Carries out the directive that `hash` starts.
    interface DirectiveHandler {
        /// Returns the token that takes the directive's place, if any.
        @Nullable
        Token run(Token hash, OpenFile file);
    }

    private final HeaderSearch search;
    private final MacroTable macros;
    private final Names names;
    private final Diagnostics diagnostics;
    private final DirectiveHandler directives;
    private final List<OpenFile> includers = new ArrayList<>();
    private final List<Header> onceOnly = new ArrayList<>();
    private final Set<String> included = new LinkedHashSet<>();
    private final Set<String> includedByUser = new LinkedHashSet<>();
    private final String mainFileName;
    private final PreprocessorOptions options;
    private PreprocessorListener listener = PreprocessorListener.NONE;
    private @Nullable String unitName;
    private OpenFile current;
    private int inclusions;

    FileStack(
            SourceFile main,
            PreprocessorOptions options,
            MacroTable macros,
            Names names,
            Diagnostics diagnostics,
            DirectiveHandler directives) {
        this.search = new HeaderSearch(options, names.dialect());
        this.options = options;
        this.macros = macros;
        this.names = names;
        this.diagnostics = diagnostics;
        this.directives = directives;
        this.mainFileName = main.name();
        this.current = open(unlisted(main), Sources.NONE);
        if (!names.dialect().has(Dialect.Variant.PREPROCESSED)) pushPrelude();
    }

    /// These are read in the opposite order, and all before the main file.
    private void pushPrelude() {
        push(unlisted(Prelude.inclusions("-include", options.forcedIncludes)), Sources.NONE);
        push(unlisted(Prelude.inclusions("-imacros", options.macroFiles)), Sources.NONE);
        current.macrosOnly = true;
        push(unlisted(Prelude.commandLine(options)), Sources.NONE);
        push(unlisted(Prelude.builtIn(options, names.dialect())), Sources.NONE);
        if (options.systemMacros) push(new Found(search.predefined(), HeaderSearch.UNLISTED, true), Sources.NONE);
    }

    void listen(PreprocessorListener added) {
        listener = added;
    }

    PreprocessorListener listener() {
        return listener;
    }

    /// The first line marker of a preprocessed file names the source that it was made from.
    void nameUnit(String name) {
        if (unitName == null) unitName = name;
    }

    String unitName() {
        return unitName == null ? mainFileName : unitName;
    }

    private Found unlisted(SourceFile file) {
        return new Found(new Header(file, names.dialect()), HeaderSearch.UNLISTED, false);
    }

    Token next() {
        while (true) {
            OpenFile file = current;
            Token token = file.lookahead != null ? file.lookahead : read(file);
            file.lookahead = null;
            if (token.is(TokenKind.END)) {
                close(file);
                if (includers.isEmpty()) return token;
                current = includers.removeLast();
                if (file.includedAt != Sources.NONE) listener.left(file.includedAt);
                continue;
            }
            if (file.conditionals.isEmpty()) file.outerItems++;
            boolean isDirective = token.is(TokenKind.HASH) && token.has(Token.STARTS_LINE);
            Token result = isDirective ? directives.run(token, file) : token;
            if (result != null && !file.macrosOnly) return result;
        }
    }

    private Token read(OpenFile file) {
        if (options.comments && !file.macrosOnly && !HeaderSearch.isOwn(file.found.header())) {
            for (Token comment = file.lexer.nextComment(); comment != null; comment = file.lexer.nextComment()) {
                listener.comment(comment);
            }
        }
        return file.lexer.next();
    }

    /// Whether `(` comes next in this file, before any directive.
    boolean nextIsLeftParenthesis() {
        if (current.lookahead == null) current.lookahead = read(current);
        return current.lookahead.is(TokenKind.LEFT_PAREN);
    }

    String mainFileName() {
        return mainFileName;
    }

    int includeLevel() {
        return includers.size();
    }

    /// The files that `#include` has opened, in order.
    List<String> includedFiles(boolean systemHeaders) {
        return List.copyOf(systemHeaders ? included : includedByUser);
    }

    @Nullable
    Found find(HeaderName name, boolean next, int position) {
        try {
            return search.find(name, current.found, next);
        } catch (UncheckedIOException failure) {
            var refusal = new CompileException(position, "cannot read '" + failure.getMessage() + "'");
            refusal.initCause(failure);
            throw refusal;
        }
    }

    /// Goes on reading in the named header, unless that is known to add nothing.
    void include(HeaderName name, boolean next, int position) {
        Found found = find(name, next, position);
        if (found == null) found = findPrecompiled(name, next, position);
        if (found == null) {
            if (!options.missingHeadersAreGenerated) throw missing(name, position);
            included.add(name.path());
            if (!name.angled()) includedByUser.add(name.path());
            return;
        }
        Header header = found.header();
        if ((header.guard != null && macros.isDefined(header.guard)) || isOnceOnly(header)) return;
        if (includers.size() >= MAX_INCLUDE_DEPTH) {
            throw new CompileException(position, "'#include' is nested more than " + MAX_INCLUDE_DEPTH + " deep");
        }
        if (++inclusions > MAX_INCLUSIONS) {
            throw new CompileException(position, "files are included more than " + MAX_INCLUSIONS + " times");
        }
        noteDependency(found);
        boolean macrosOnly = current.macrosOnly;
        push(found, position);
        current.macrosOnly = macrosOnly;
        if (options.headerTrace != null) {
            options.headerTrace.accept(".".repeat(includers.size()) + " " + header.file.name() + "\n");
        }
    }

    /// Goes on reading in the list of numbers that `#embed` makes of a file.
    void embed(Embedding embedding, int position) {
        Found found = find(embedding.name, false, position);
        if (found == null) throw new CompileException(position, "cannot find the file '" + embedding.name.path() + "'");
        noteDependency(found);
        SourceFile file = found.header().file;
        push(unlisted(new SourceFile(file.name(), embedding.text(file.bytes(), position))), position);
    }

    private void noteDependency(Found found) {
        if (!HeaderSearch.isOwn(found.header()))
            included.add(found.header().file.name());
        if (!found.system()) includedByUser.add(found.header().file.name());
    }

    private @Nullable Found findPrecompiled(HeaderName name, boolean next, int position) {
        Found found = find(new HeaderName(name.path() + PrecompiledHeader.EXTENSION, name.angled()), next, position);
        return found != null && PrecompiledHeader.isStandIn(found.header().file) ? found : null;
    }

    /// `#pragma once`
    void includeOnlyOnce() {
        onceOnly.add(current.found.header());
    }

    /// One file can have many paths, so this asks the file system, but only about files of the same content.
    private boolean isOnceOnly(Header header) {
        for (Header other : onceOnly) {
            if (other == header
                    || (Arrays.equals(other.file.bytes(), header.file.bytes()) && search.isSameFile(other, header))) {
                return true;
            }
        }
        return false;
    }

    private CompileException missing(HeaderName name, int position) {
        Diagnostic error = diagnostics.error(position, "cannot find the header '%s'", name.path());
        if (name.path().endsWith("intrin.h")) {
            error.help("Whet has no SIMD intrinsics; select the program's portable code");
        } else if (name.angled() && find(new HeaderName(name.path(), false), false, position) != null) {
            error.help("write \"%s\", in quotes, to search beside this file", name.path());
        } else if (name.angled() && find(new HeaderName("stdio.h", true), false, position) == null) {
            error.help("install the C library's headers (on Debian, libc6-dev), or name their directory with -isystem");
        } else {
            error.help("name its directory with -I");
        }
        error.report();
        return CompileException.alreadyReported();
    }

    private void push(Found found, int includedAt) {
        includers.add(current);
        current = open(found, includedAt);
    }

    private OpenFile open(Found found, int includedAt) {
        SourceFile file = found.header().file;
        int base = diagnostics.sources().include(file, includedAt, found.system());
        if (includedAt != Sources.NONE) listener.entered(base, includedAt);
        return new OpenFile(found, new Lexer(found.header().text, base, names), includedAt);
    }

    private void close(OpenFile file) {
        for (OpenFile.Conditional conditional : file.conditionals) {
            Token opener = conditional.opener;
            diagnostics
                    .error(opener.position(), "this '#%s' has no '#endif'", opener)
                    .report();
        }
        file.conditionals.clear();
        if (file.outerItems == 1) file.found.header().guard = file.guard;
    }
}
