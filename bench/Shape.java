import java.util.Locale;

/// Generated C that strains one part of a compiler. In a pattern, `#` is the number of the repetition.
enum Shape {
    MANY_FUNCTIONS("", "int f#(int *a, int n) { int s = #; while (n--) s += a[n] > # ? a[n] * 3 : n; return s; }", ""),
    STRAIGHT_LINE("int f(int *m, int a, int b) {", "a = (b ^ #) + m[# % 97]; b += a >> 3; m[# % 101] = b;", "return a; }"),
    BRANCHES("int f(int *m, int a, int b) {", "if (a > m[# % 89]) g(b += a ^ #); else a -= b;", "return a; }"),
    LOOPS("int f(int *m, int *q, int n) { int s = 0;", "for (int i = 0; i < n; i++) q[i] = s += m[i] ^ #;", "return s; }"),
    SWITCH(
            "int f(int *m, int *next, int a, int b) { for (;;) switch (*next++) {",
            "case #: a = b * # + m[a & 63]; b ^= a; break;",
            "default: return a; } }"),
    LONG_EXPRESSION("int f(int *m, int a, int b) { return a", "+ m[# % 997] - (a ^ #)", "; }"),
    ELSE_IF("int f(int a) { int r;", "if (a == 3 * #) r = g(#) + a; else", "r = -1; return r; }") {
        /// Each arm is a level of nesting, which has a limit.
        @Override
        String source(int repetitions) {
            return super.source(repetitions * 3 / 10);
        }
    },
    INITIALIZER("int table[] = {", "#, ".repeat(300), "};"),
    SELECTS("double f(double *m, double a, double b) {", "a = a < m[# % 64] ? b : a + #.5;", "return a; }"),
    INLINING(
            "static int h(int x, int *m) { return x > 3 ? m[x] : x + 1; } int f(int *m, int s) {",
            "{ int t[2] = {s, #}; s += g(h(t[0], m) + t[1]); }",
            "return s; }"),
    LIVE_VALUES("int f(int *m, int s) {", "int v# = m[#]; if (s > v#) g(#);", "s = s * 3 + v#;", "return s; }");

    private final String[] parts;

    /// @param parts the start, the patterns to repeat one after the other, and the end
    Shape(String... parts) {
        this.parts = parts;
    }

    String title() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    String source(int repetitions) {
        var text = new StringBuilder("int g(int);\n").append(parts[0]).append('\n');
        for (int part = 1; part < parts.length - 1; part++) {
            for (int i = 0; i < repetitions; i++) {
                text.append(parts[part].replace("#", Integer.toString(i))).append('\n');
            }
        }
        return text.append(parts[parts.length - 1]).append('\n').toString();
    }
}
