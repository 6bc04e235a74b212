package dev.whet.cli;

import static dev.whet.cli.Commands.whetWithInput;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// The built-ins whose point is the code that they make, which running a program does not show.
class BuiltinCodeTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        void f(char *p) { __builtin_prefetch(p + 64); }                   | prefetcht0  | call
        void f(char *p) { __builtin_prefetch(p, 0, 0); }                  | prefetchnta | call
        void f(int *p) { __atomic_store_n(p, 1, __ATOMIC_RELEASE); }      | mov         | xchg
        void f(int *p) { __atomic_store_n(p, 1, __ATOMIC_SEQ_CST); }      | xchg        | mfence
        void f(void) { __atomic_thread_fence(__ATOMIC_ACQ_REL); }         | ret         | mfence
        double f(_Complex double z) { return __builtin_cimag(z); }        | xmm1        | cimag
        void f(char *text) { __builtin_printf("%s\\n", text); }          | puts        | printf
        int f(char *text) { return __builtin_printf("%s\\n", text); }    | printf      | puts
        float f(float x) { return __builtin_floor(x); }                   | floorf      | cvtss2sd
        """)
    void compilesTo(String source, String present, String absent) {
        String assembly = compile(source).succeeded();
        assertTrue(assembly.contains(present), assembly);
        assertFalse(assembly.contains(absent), assembly);
    }

    @Test
    void refusesAHugeArgumentWhereItIsPassed() {
        compile("struct huge { char bytes[1L << 31]; };\nvoid f(struct huge value) {}")
                .failed(1, ":2:6: error: passing 'struct huge'");
    }

    private static Commands.Result compile(String source) {
        return whetWithInput(source, "cc", "-O2", "-S", "-xc", "-", "-o", "-");
    }
}
