int twice = 1;
int twice = 2; // error: 'twice' is defined twice
long changed(int);
int changed(int); // error: but was declared as 'long (int)'
int visible;
static int visible; // error: cannot be 'static'
unsigned float mixed; // error: 'float' cannot be combined
static extern int classes; // error: one storage class too many
void hollow; // error: cannot have type 'void'
int negative[-1]; // error: cannot be negative
int varying[twice]; // error: must be a constant
int returns_array(void)[2]; // error: cannot return an array
int parameters(int a, int a); // error: 'a' is already declared
int lone(void, int); // error: 'void' must stand alone
struct never tentative; // error: has the incomplete type 'struct never'
_Static_assert(sizeof(int) == 2, "small ints"); // error: static assertion failed: small ints
_Alignas(3) int odd; // error: a power of two
int old(char);
int old(a, b) char a; int b; { return a + b; } // error: the definition and the prototype of 'old' differ

void block(int parameter) {
    int parameter; // error: already declared in this scope
    int open[]; // error: needs a length
    static int sized[twice]; // error: its array lengths must be constants
    for (static int i;;) {} // error: a 'for' loop cannot declare it
}
