// A recursive-descent parser: reads a large JSON text into a tree, and walks it.
#include "common.h"

typedef enum { NOTHING, BOOLEAN, NUMBER, STRING, ARRAY, OBJECT } Kind;

typedef struct Node {
    Kind kind;
    const char *key, *text;
    double number;
    struct Node *first, *next;
} Node;

typedef struct {
    const char *at;
    Node *nodes;
    char *strings;
} Parser;

static char *write_string(char *out) {
    *out++ = '"';
    for (int length = 2 + random_below(12); length > 0; length--) {
        if (random_below(40) == 0) out += sprintf(out, random_below(2) ? "\\n" : "\\\"");
        else *out++ = 'a' + random_below(26);
    }
    *out++ = '"';
    return out;
}

static char *write_value(char *out, int depth) {
    int choice = depth < 3 ? 8 + random_below(2) : random_below(depth < 7 ? 10 : 8);
    if (choice < 3) return write_string(out);
    if (choice < 6) return out + sprintf(out, "%d", random_below(200000) - 1000);
    if (choice < 7) return out + sprintf(out, "%d.%02d", random_below(1000), 25);
    if (choice < 8) return out + sprintf(out, random_below(3) ? "true" : "null");
    *out++ = choice == 8 ? '[' : '{';
    for (int left = depth < 3 ? 14 : 1 + random_below(8); left > 0; left--) {
        out += sprintf(out, "\n%*s", depth, "");
        if (choice == 9) {
            out = write_string(out);
            out += sprintf(out, ": ");
        }
        out = write_value(out, depth + 1);
        if (left > 1) *out++ = ',';
    }
    *out++ = choice == 8 ? ']' : '}';
    return out;
}

static char peek(Parser *parser) {
    while (*parser->at == ' ' || *parser->at == '\n' || *parser->at == '\t' || *parser->at == '\r') parser->at++;
    return *parser->at;
}

static int accept(Parser *parser, char wanted) {
    if (peek(parser) != wanted) return 0;
    parser->at++;
    return 1;
}

static void expect(Parser *parser, char wanted) {
    if (accept(parser, wanted)) return;
    fprintf(stderr, "expected '%c' at '%.20s'\n", wanted, parser->at);
    exit(1);
}

static const char *parse_string(Parser *parser) {
    expect(parser, '"');
    const char *start = parser->strings;
    for (char next; (next = *parser->at++) != '"'; *parser->strings++ = next) {
        if (next != '\\') continue;
        next = *parser->at++;
        next = next == 'n' ? '\n' : next == 't' ? '\t' : next;
    }
    *parser->strings++ = 0;
    return start;
}

static double parse_number(Parser *parser) {
    int negative = accept(parser, '-');
    long digits = 0, scale = 1;
    while (*parser->at >= '0' && *parser->at <= '9') digits = digits * 10 + (*parser->at++ - '0');
    if (*parser->at == '.') {
        for (parser->at++; *parser->at >= '0' && *parser->at <= '9'; scale *= 10) {
            digits = digits * 10 + (*parser->at++ - '0');
        }
    }
    return (double)(negative ? -digits : digits) / scale;
}

static Node *parse_value(Parser *parser);

static Node *parse_members(Parser *parser, char closer) {
    Node *first = NULL, **link = &first;
    parser->at++;
    if (accept(parser, closer)) return NULL;
    do {
        const char *key = closer == '}' ? parse_string(parser) : NULL;
        if (key) expect(parser, ':');
        *link = parse_value(parser);
        (*link)->key = key;
        link = &(*link)->next;
    } while (accept(parser, ','));
    expect(parser, closer);
    return first;
}

static Node *parse_value(Parser *parser) {
    Node *node = parser->nodes++;
    switch (peek(parser)) {
    case '"': *node = (Node){STRING, .text = parse_string(parser)}; break;
    case '[': *node = (Node){ARRAY, .first = parse_members(parser, ']')}; break;
    case '{': *node = (Node){OBJECT, .first = parse_members(parser, '}')}; break;
    case 't':
    case 'n':
        *node = (Node){*parser->at == 't' ? BOOLEAN : NOTHING};
        parser->at += 4;
        break;
    default: *node = (Node){NUMBER, .number = parse_number(parser)};
    }
    return node;
}

static uint64_t digest(uint64_t checksum, const Node *node) {
    for (; node; node = node->next) {
        checksum = mix(checksum, node->kind + (node->key ? node->key[0] : 0));
        if (node->kind == NUMBER) checksum = mix(checksum, (long)(node->number * 4));
        else if (node->kind == STRING) checksum = mix(checksum, node->text[1]);
        else checksum = digest(checksum, node->first);
    }
    return checksum;
}

int main(void) {
    enum { SIZE = 1 << 22 };
    char *text = calloc(SIZE, 1), *strings = malloc(SIZE);
    Node *nodes = malloc(SIZE / 4 * sizeof *nodes);
    write_value(text, 0);
    uint64_t checksum = 0;
    for (int round = 0; round < 900; round++) {
        Parser parser = {text, nodes, strings};
        checksum = digest(checksum, parse_value(&parser));
    }
    return report(checksum);
}
