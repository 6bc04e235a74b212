// native only
#include <stdio.h>

#pragma weak absent
int absent(void);

int original(void) { return 7; }
#pragma weak stand_in = original
int stand_in(void);

#pragma redefine_extname magnitude labs
long magnitude(long);

static int optional(void) __attribute__((weakref("also_absent")));

#pragma GCC visibility push(hidden)
int private_count = 3;
#pragma GCC visibility pop

int main(void) { printf("%d %d %ld %d %d\n", absent != 0, stand_in(), magnitude(-5), optional != 0, private_count); }
