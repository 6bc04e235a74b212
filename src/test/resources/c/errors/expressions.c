struct pair { int a : 3; const int b; } pair;
struct opaque *opaque;
void nothing(void);
int two(int, int);

void operators(int i, double d, int *p, long *q, const int fixed) {
    register int fast;
    int array[2];
    d % 2; // error: '%' cannot be applied to 'double' and 'int'
    p + p; // error: '+' cannot be applied to 'int *' and 'int *'
    p - q; // error: '-' cannot be applied to 'int *' and 'long *'
    opaque + 1; // error: pointer to the incomplete type 'struct opaque'
    *i; // error: '*' needs a pointer, not 'int'
    p[d]; // error: an index must be an integer
    i + 1 = 2; // error: '=' needs a variable
    fixed++; // error: '++' cannot change 'fixed', which is 'const'
    pair = pair; // error: which has a 'const' member
    array = p; // error: cannot change a whole array
    &pair.a; // error: 'a' is a bit-field
    &fast; // error: 'fast' is declared 'register'
    d = p; // error: cannot assign 'int *' to 'double'
    (double) p; // error: cannot cast 'int *' to 'double'
    i = nothing(); // error: cannot assign 'void' to 'int'
    two(1); // error: 'two' takes 2 arguments, not 1
    i(); // error: 'i' has type 'int', so it cannot be called
    i ? pair : 1; // error: the results of '?:' do not match
    _Generic(d, int: 1); // error: no choice for 'double'
    p = q; // warning: it takes a cast to assign 'long *' to 'int *'
    p = &fixed; // warning: it drops 'const'
    p = 1; // warning: it takes a cast
    p = 1 - 1;
}
