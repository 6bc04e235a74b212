// Undeclared names get one message each, with a way out where there is one.
struct node { int value; struct node *next; };

int total(struct node *list, struct node head) {
    int counter = 0;
    countr++; // error: 'countr' is not declared; help: did you mean 'counter'?
    countr++;
    node *n = list; // error: 'node' is not the name of a type; help: write 'struct node'
    n->value = n->next->value;
    size_t size = 0; // error: help: include <stddef.h>
    size_t other = size + 1;
    counter += list->valeu; // error: has no member named 'valeu'; help: did you mean 'value'?
    counter += list.value; // error: 'list' is a pointer, so '.' cannot reach its members; help: write '->'
    counter += head->value; // error: help: write '.'
    puts("done"); // warning: 'puts' is called before it is declared; help: include <stdio.h>
    puts("again");
    return counter + other;
}

implicit() { return 0; } // warning: 'int' is assumed
