// Branches: compiles random expression trees to bytecode, and evaluates both forms.
#include "common.h"

enum Opcode { CONSTANT, VARIABLE, NEGATE, ADD, SUBTRACT, MULTIPLY, XOR, SHIFT, LESS, CHOOSE, JUMP, JUMP_IF_ZERO, HALT };

typedef struct Tree {
    enum Opcode opcode;
    unsigned value;
    struct Tree *operands[3];
} Tree;

typedef struct {
    unsigned short code[1 << 16];
    int size;
} Program;

static int arity(enum Opcode opcode) {
    return opcode <= VARIABLE ? 0 : opcode == NEGATE ? 1 : opcode == CHOOSE ? 3 : 2;
}

static Tree *grow(int depth) {
    Tree *tree = calloc(1, sizeof *tree);
    tree->opcode = depth == 0 ? random_below(2) : NEGATE + random_below(CHOOSE - NEGATE + 1);
    tree->value = random_below(8);
    for (int i = 0; i < arity(tree->opcode); i++) tree->operands[i] = grow(depth - 1);
    return tree;
}

static unsigned evaluate(const Tree *tree, const unsigned *variables) {
    if (tree->opcode == CONSTANT) return tree->value;
    if (tree->opcode == VARIABLE) return variables[tree->value];
    unsigned left = evaluate(tree->operands[0], variables);
    switch (tree->opcode) {
    case NEGATE: return -left;
    case ADD: return left + evaluate(tree->operands[1], variables);
    case SUBTRACT: return left - evaluate(tree->operands[1], variables);
    case MULTIPLY: return left * evaluate(tree->operands[1], variables);
    case XOR: return left ^ evaluate(tree->operands[1], variables);
    case SHIFT: return left >> evaluate(tree->operands[1], variables) % 8;
    case LESS: return left < evaluate(tree->operands[1], variables);
    default: return evaluate(tree->operands[left ? 1 : 2], variables);
    }
}

// Returns the place of the operand.
static int emit(Program *program, enum Opcode opcode, unsigned operand) {
    program->code[program->size++] = opcode;
    if (opcode <= VARIABLE || opcode >= JUMP) program->code[program->size++] = operand;
    return program->size - 1;
}

static void compile(Program *program, const Tree *tree) {
    if (tree->opcode != CHOOSE) {
        for (int i = 0; i < arity(tree->opcode); i++) compile(program, tree->operands[i]);
        emit(program, tree->opcode, tree->value);
        return;
    }
    compile(program, tree->operands[0]);
    int to_else = emit(program, JUMP_IF_ZERO, 0);
    compile(program, tree->operands[1]);
    int to_end = emit(program, JUMP, 0);
    program->code[to_else] = program->size;
    compile(program, tree->operands[2]);
    program->code[to_end] = program->size;
}

static unsigned execute(const unsigned short *code, const unsigned *variables) {
    unsigned stack[64], *top = stack;
    for (const unsigned short *next = code;;) {
        switch (*next++) {
        case CONSTANT: *++top = *next++; break;
        case VARIABLE: *++top = variables[*next++]; break;
        case NEGATE: *top = -*top; break;
        case ADD: top--; *top += top[1]; break;
        case SUBTRACT: top--; *top -= top[1]; break;
        case MULTIPLY: top--; *top *= top[1]; break;
        case XOR: top--; *top ^= top[1]; break;
        case SHIFT: top--; *top >>= top[1] % 8; break;
        case LESS: top--; *top = *top < top[1]; break;
        case JUMP: next = code + *next; break;
        case JUMP_IF_ZERO: next = *top-- ? next + 1 : code + *next; break;
        case HALT: return *top;
        }
    }
}

int main(void) {
    static Program program;
    uint64_t checksum = 0;
    for (int round = 0; round < 380; round++) {
        const Tree *tree = grow(6);
        program.size = 0;
        compile(&program, tree);
        emit(&program, HALT, 0);
        unsigned variables[8] = {0};
        for (int i = 0; i < 4000; i++) {
            variables[i % 8] = random_next();
            checksum = mix(mix(checksum, execute(program.code, variables)), evaluate(tree, variables));
        }
    }
    return report(checksum);
}
