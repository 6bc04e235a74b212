struct point { int x, y; };
struct packet { int length; char data[]; };
int variable;

int not_constant = variable; // error: must be initialized with constants
int truncated = (int) (long) &variable; // error: must be initialized with constants
int divided = 1 / 0; // warning: division by zero // error: must be initialized with constants
int bare[2] = 1; // error: must be initialized by a list in braces
int text[] = "abc"; // error: a string of 'char' cannot initialize 'int[]'
int outside[2] = {[2] = 1}; // error: this index is outside 'int[2]'
int backwards[4] = {[3 ... 1] = 1}; // error: is empty
int named[2] = {.x = 1, 2}; // error: has no members to name
struct point unknown = {.z = 1, .y = 2}; // error: no member named 'z'
struct point numbered = {[0] = 1}; // error: has no elements to number
struct point scalar = 1; // error: cannot use 'int' to initialize 'struct point'
struct point excess = {1, 2, 3, 4}; // warning: has no room for this value
char exact[3] = "abc";
char cut[2] = "abc"; // warning: the string is too long

void automatic(int n) {
    int varying[n] = {0}; // error: a variable-length array cannot be initialized
    struct packet packet = {1, "a"}; // error: a flexible array member
    static int *escaping = &n; // error: must be initialized with constants
}
int empty = {}; // error: need a value in them
char joined[] = {"a", "b"}; // error: nothing can follow an array's string
