package dev.whet.lang.c.preprocess;

import static java.util.Objects.requireNonNull;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.whet.lang.c.lex.Dialect;
import dev.whet.lang.c.lex.Token;
import dev.whet.lang.c.lex.TokenKind;
import dev.whet.source.CompileException;
import dev.whet.source.Diagnostics;
import dev.whet.source.SourceFile;
import dev.whet.source.Sources;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class PreprocessorTest {
    private final PreprocessorOptions options = new PreprocessorOptions();
    private final StringBuilder messages = new StringBuilder();

    @Test
    void macrosDoNotExpandInsideThemselves() {
        assertTokens("a + 1 ( a + 1 )", "#define a a+1\n#define id(x) x\nid(id(a)) (a)");
        assertTokens("2 * 9 * g", "#define f(a) a*g\n#define g(a) f(a)\nf(2)(9)");
        assertTokens("f ( 1 )", "#define f(x) x\nf(f)(1)");
    }

    @Test
    void aFunctionLikeNameNeedsItsParenthesis() {
        assertTokens("f + [ 1 ]", "#define f(x) [x]\nf + f\n\n(1)");
        assertTokens("[ 2 ]", "#define f(x) [x]\nf(\n#if 0\n1\n#else\n2\n#endif\n)");
    }

    @Test
    void stringizesWithSingleSpacesAndEscapes() {
        String macros = "#define s(...) #__VA_ARGS__\n#define x(...) s(__VA_ARGS__)\n#define none\n";
        assertTokens("\"a + \\\"b\\\\n\\\",c\"", macros + "s(  a /**/ +\n\"b\\n\",c )");
        assertTokens("\"[ ]\" \"\"", macros + "x([ none]) s()");
    }

    @Test
    void pastesAroundEmptyArguments() {
        assertTokens(
                "123 13 3 <<= L\"x\"", "#define j(a,b,c) a##b##c\nj(1,2,3) j(1,,3) j(,,3) j(,,) j(<,<,=) j(L,,\"x\")");
    }

    @Test
    void variadicMacrosCanDropTheirComma() {
        assertTokens("f ( 1 ) f ( 1 , ) f ( 1 , 2 , 3 )", "#define g(a, r...) f(a, ## r)\ng(1) g(1,) g(1,2,3)");
        assertTokens("1 1 , 2 \"\" \"x\"", """
                #define none
                #define o(a, ...) a __VA_OPT__(,) __VA_ARGS__
                #define q(...) #__VA_OPT__(x)
                o(1, none) o(1, 2) q() q(1)""");
    }

    @Test
    void conditionsFollowTheRulesOfTheWidestIntegers() {
        for (String condition : List.of(
                "-1 > 0u",
                "(1 ? -1 : 0u) > 0",
                "0x7fffffffffffffff + 0 > 0 && 0xffffffffffffffff > 0",
                "1 || 1 / 0",
                "-7 / 2 == -3 && -8 >> 1 == -4",
                "'\\377' < 0 && '\\n' == 10 && L'é' == 0xe9",
                "defined __FILE__ && !defined(unknown) && unknown == 0",
                "__has_include(<stddef.h>) && !__has_include(\"no such//file.h\")")) {
            assertTokens("yes", "#if " + condition + "\nyes\n#else\nno\n#endif");
        }
    }

    @Test
    void skippedLinesNeedNotBeC() {
        assertTokens(
                "b",
                "#if 0\ndon't\n#bogus\n/*\n#endif */ \"/*\"\n#if 1/0\n#else\n#endif\n#elif 1\nb\n#elif 1/0\n#endif");
    }

    @Test
    void lineEndingsAndSplicesLeaveLineNumbersRight() {
        assertTokens("joined 4 5", "\uFEFF#define J joi\\\r\nned\r\nJ\r\n__LINE__\r__LINE__");
        assertTokens("70 \"other.c\" 0 1", "#line 70 \"other.c\"\n__LINE__ __FILE__ __COUNTER__ __COUNTER__");
    }

    @Test
    void trigraphsExistOnlyInStrictDialects() {
        assertTokens("? ? ( <:", "??( <:");
        options.dialect(requireNonNull(Dialect.named("c99")));
        assertTokens("[ 199901L", "??( __STDC_VERSION__");
    }

    @Test
    void optionsDefineInOrder() {
        options.define("A").define("B=2").define("F(x)=x+x").undefine("A").define("C=3\n#error smuggled");
        assertTokens("A 2 + 2 3", "A F(B) C");
    }

    @Test
    void macrosCanBePushedAndPopped() {
        assertTokens("m 1", "#define m 1\n#pragma push_macro(\"m\")\n#undef m\nm _Pragma(\"pop_macro(\\\"m\\\")\") m");
    }

    @Test
    void tokensCarryThePacking() {
        List<Token> tokens = tokens(SourceFile.of("a.c", "a\n#pragma pack(push, 2)\nb _Pragma(\"pack(pop)\") c"));
        assertEquals(List.of(0, 2, 0), tokens.stream().map(Token::packing).toList());
    }

    @Test
    void headersAreSearchedInOrderAndIncludedOnceIfTheySaySo(@TempDir Path root) throws IOException {
        Path first = Files.createDirectory(root.resolve("first"));
        Path second = Files.createDirectory(root.resolve("second"));
        Files.writeString(first.resolve("h.h"), "#pragma once\none\n#include_next <h.h>");
        Files.writeString(second.resolve("h.h"), "two");
        Files.writeString(second.resolve("guarded.h"), "#ifndef G\n#define G\nin\n#endif");
        Files.writeString(second.resolve("open.h"), "#ifndef O\n#define O\n#else\nagain\n#endif");
        options.includeDirectory(first).includeDirectory(second);
        assertTokens("one two in in again", """
                #include <h.h>
                #include <../first/h.h>
                #define NAME <guarded.h>
                #include NAME
                #include NAME
                #undef G
                #include NAME
                #include "open.h"
                #include "open.h"
                """);
    }

    @Test
    void textOutputKeepsTokensApartAndOnTheirLines() {
        var file = SourceFile.of("a.c", "#define m -\n#define id(x) x\n-m id(a)id(b)\n\n#pragma pack(1)\nend");
        assertEquals(
                "# 1 \"a.c\"\n\n\n- - a b\n\n#pragma pack(1)\nend\n",
                new String(new Preprocessor(file, options, diagnostics()).toText(), StandardCharsets.UTF_8));
    }

    @Test
    void errorsShowTheMacrosThatLedToThem() {
        tokens(SourceFile.of("a.c", "#define inner @\n#define outer (inner)\nouter"));
        assertEquals(
                List.of(
                        "a.c:3:1: error: stray '@' in the program",
                        "a.c:2:16: note: expanded from macro 'outer'",
                        "a.c:1:15: note: expanded from macro 'inner'"),
                messages.toString()
                        .lines()
                        .filter(line -> line.startsWith("a.c"))
                        .toList());
    }

    @Test
    void mistakesAreNamed() {
        assertError("1:2: error: this '#if' has no '#endif'", "#if 1");
        assertError("1:2: error: this '#else' has no '#if'", "#else");
        assertError("1:7: error: division by zero", "#if 1 / 0\n#endif");
        assertError("1:10: error: cannot find the header 'absent.h'", "#include \"absent.h\"");
        assertError("2:1: error: macro 'f' takes 2 arguments, but is given 1", "#define f(a, b)\nf(1)");
        assertError("2:1: error: the arguments of macro 'f' have no closing ')'", "#define f(a)\nf(1");
        assertError("1:14: error: '#' must be followed by a macro parameter", "#define f(a) #b");
        assertError("error: pasting '/' and '*' does not make one token", "#define f(a) a##*\nf(/)");
        assertError("1:3: error: this comment is never closed", "a /* b");
        assertError("1:1: error: missing the closing \"", "\"text");
        assertError("1:2: error: #error it's 100%", "#error it's 100%");
    }

    @Test
    void utf16IsNamed() {
        tokens(new SourceFile("a.c", "int x;".getBytes(StandardCharsets.UTF_16)));
        assertTrue(messages.toString().contains("UTF-16"), messages.toString());
    }

    @Test
    void runawayExpansionAndInclusionAreRefused(@TempDir Path root) throws IOException {
        assertError("expands to more than", "#define d(x) x x x x\n" + "d(".repeat(20) + "a" + ")".repeat(20));
        Path self = Files.writeString(root.resolve("self.h"), "#include __FILE__");
        assertError("nested more than 200 deep", "#include \"" + self + "\"");
    }

    private void assertTokens(String expected, String source) {
        List<Token> tokens = tokens(SourceFile.of("a.c", source));
        assertEquals("", messages.toString());
        assertEquals(expected, tokens.stream().map(Token::toString).collect(Collectors.joining(" ")), source);
    }

    private void assertError(String expected, String source) {
        tokens(SourceFile.of("a.c", source));
        assertTrue(messages.toString().contains(expected), messages.toString());
    }

    private List<Token> tokens(SourceFile file) {
        Diagnostics diagnostics = diagnostics();
        var tokens = new ArrayList<Token>();
        try {
            var preprocessor = new Preprocessor(file, options, diagnostics);
            for (Token token; !(token = preprocessor.next()).is(TokenKind.END); ) tokens.add(token);
        } catch (CompileException failure) {
            diagnostics.report(failure);
        }
        return tokens;
    }

    private Diagnostics diagnostics() {
        messages.setLength(0);
        return new Diagnostics(new Sources(), messages::append);
    }
}
