// Compiles arithmetic to bytecode and runs it:  ./whet run examples/calculator.c -- '2 * (3 + 4)'
// To see the switch become a jump table:       ./whet cc -O2 -S examples/calculator.c -o -
#include <ctype.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CAPACITY = 256 };

typedef enum { PUSH, NEGATE, ADD, SUBTRACT, MULTIPLY, DIVIDE, HALT } Opcode;

typedef struct {
    Opcode opcode;
    int64_t operand;
} Instruction;

typedef struct {
    const char *next;
    Instruction code[CAPACITY];
    size_t length;
} Compiler;

static jmp_buf on_error;

static _Noreturn void fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    longjmp(on_error, 1);
}

static void emit(Compiler *compiler, Opcode opcode, int64_t operand) {
    compiler->code[compiler->length++] = (Instruction){opcode, operand};
}

static int accept(Compiler *compiler, char symbol) {
    while (isspace((unsigned char)*compiler->next)) compiler->next++;
    if (*compiler->next != symbol) return 0;
    compiler->next++;
    return 1;
}

static void sum(Compiler *compiler);

static void factor(Compiler *compiler) {
    if (accept(compiler, '-')) {
        factor(compiler);
        emit(compiler, NEGATE, 0);
    } else if (accept(compiler, '(')) {
        sum(compiler);
        if (!accept(compiler, ')')) fail("expected ')' at \"%s\"\n", compiler->next);
    } else if (isdigit((unsigned char)*compiler->next)) {
        char *end;
        emit(compiler, PUSH, strtoll(compiler->next, &end, 10));
        compiler->next = end;
    } else {
        fail("expected a number at \"%s\"\n", compiler->next);
    }
}

static void product(Compiler *compiler) {
    factor(compiler);
    for (int times; (times = accept(compiler, '*')) || accept(compiler, '/');) {
        factor(compiler);
        emit(compiler, times ? MULTIPLY : DIVIDE, 0);
    }
}

static void sum(Compiler *compiler) {
    product(compiler);
    for (int plus; (plus = accept(compiler, '+')) || accept(compiler, '-');) {
        product(compiler);
        emit(compiler, plus ? ADD : SUBTRACT, 0);
    }
}

// The stack is unsigned so that overflow wraps.
static int64_t execute(const Instruction *code) {
    uint64_t stack[CAPACITY], *top = stack;
    for (;; code++) {
        switch (code->opcode) {
        case PUSH: *++top = code->operand; break;
        case NEGATE: *top = -*top; break;
        case ADD: top--; top[0] += top[1]; break;
        case SUBTRACT: top--; top[0] -= top[1]; break;
        case MULTIPLY: top--; top[0] *= top[1]; break;
        case DIVIDE: {
            int64_t divisor = *top--;
            if (divisor == 0) fail("division by zero\n");
            *top = divisor == -1 ? -*top : (uint64_t)((int64_t)*top / divisor);
            break;
        }
        case HALT: return *top;
        }
    }
}

static void calculate(const char *text) {
    printf("%s = ", text);
    if (setjmp(on_error)) return;
    // Each instruction comes from a character of its own, so this bounds the code and the stack.
    if (strlen(text) >= CAPACITY) fail("too long\n");
    Compiler compiler = {.next = text};
    sum(&compiler);
    if (!accept(&compiler, '\0')) fail("unexpected \"%s\"\n", compiler.next);
    emit(&compiler, HALT, 0);
    printf("%lld\n", (long long)execute(compiler.code));
}

int main(int argc, char **argv) {
    static const char *const samples[] = {"1 + 2 * 3", "-(4 - 10) * 7", "1 / (2 - 2)", "(1 +"};
    for (int i = 1; i < argc; i++) calculate(argv[i]);
    for (size_t i = 0; argc == 1 && i < sizeof samples / sizeof *samples; i++) calculate(samples[i]);
    return 0;
}
