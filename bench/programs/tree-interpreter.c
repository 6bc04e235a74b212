// An interpreter that walks a tree through function pointers, with tagged values passed and returned whole.
#include "common.h"

typedef struct {
    enum { INTEGER, REAL } type;
    union {
        long integer;
        double real;
    };
} Value;

typedef struct Node Node;
typedef Value Evaluator(const Node *node, Value *variables);

struct Node {
    Evaluator *evaluate;
    const Node *first, *second, *third;
    Value constant;
};

static Value integer(long number) {
    return (Value){INTEGER, .integer = number};
}

static Value real(double number) {
    return (Value){REAL, .real = number};
}

static double as_real(Value value) {
    return value.type == REAL ? value.real : value.integer;
}

static Value evaluate(const Node *node, Value *variables) {
    return node->evaluate(node, variables);
}

static Value constant(const Node *node, Value *variables) {
    return node->constant;
}

static Value variable(const Node *node, Value *variables) {
    return variables[node->constant.integer];
}

static Value assign(const Node *node, Value *variables) {
    return variables[node->first->constant.integer] = evaluate(node->second, variables);
}

#define BINARY(name, operator, of_reals)                                                                  \
    static Value name(const Node *node, Value *variables) {                                               \
        Value left = evaluate(node->first, variables), right = evaluate(node->second, variables);         \
        if (left.type == INTEGER && right.type == INTEGER) return integer(left.integer operator right.integer); \
        return of_reals(as_real(left) operator as_real(right));                                           \
    }

BINARY(add, +, real)
BINARY(multiply, *, real)
BINARY(divide, /, real)
BINARY(less, <, integer)

static Value is_odd(const Node *node, Value *variables) {
    return integer(evaluate(node->first, variables).integer & 1);
}

static Value choose(const Node *node, Value *variables) {
    return evaluate(evaluate(node->first, variables).integer ? node->second : node->third, variables);
}

static Value sequence(const Node *node, Value *variables) {
    evaluate(node->first, variables);
    evaluate(node->second, variables);
    return evaluate(node->third, variables);
}

static Value repeat(const Node *node, Value *variables) {
    while (evaluate(node->first, variables).integer) evaluate(node->second, variables);
    return integer(0);
}

static const Node *make(Node node) {
    return memcpy(malloc(sizeof node), &node, sizeof node);
}

#define NODE(...) make((Node){__VA_ARGS__})
#define LEAF(kind, value) NODE(kind, .constant = value)

// Follows each number's Collatz sequence, counting the steps and summing the values as reals.
int main(void) {
    const Node *start = LEAF(variable, integer(0)), *n = LEAF(variable, integer(1));
    const Node *steps = LEAF(variable, integer(2)), *sum = LEAF(variable, integer(3));
    const Node *one = LEAF(constant, integer(1)), *two = LEAF(constant, integer(2));
    const Node *tripled = NODE(add, NODE(multiply, n, LEAF(constant, integer(3))), one);
    const Node *advance = NODE(assign, n, NODE(choose, NODE(is_odd, n), tripled, NODE(divide, n, two)));
    const Node *count = NODE(assign, steps, NODE(add, steps, one));
    const Node *step = NODE(sequence, advance, count, NODE(assign, sum, NODE(add, sum, n)));
    const Node *follow = NODE(repeat, NODE(less, one, n), step);
    const Node *round = NODE(sequence, NODE(assign, n, start), follow, NODE(assign, start, NODE(add, start, one)));
    Value variables[] = {integer(1), integer(0), integer(0), real(0)};
    evaluate(NODE(repeat, NODE(less, start, LEAF(constant, integer(100000))), round), variables);
    return report(mix(variables[2].integer, (long)variables[3].real));
}
