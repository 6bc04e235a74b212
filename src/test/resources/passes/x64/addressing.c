// Sums, scales, symbols and slots fold into memory operands.
// whet opt -O2 --target=assembly

// CHECK: element:
// CHECK: movl 12(%rdi,%rsi,4), %eax
int element(int *array, long index) { return array[index + 3]; }

// CHECK: operand:
// CHECK: addq (%rsi), %r
long operand(long sum, long *next) { return sum + *next; }

// CHECK: extended:
// CHECK: movsbq 1(%rdi), %rax
long extended(signed char *bytes) { return bytes[1]; }

int counter;

// CHECK: count:
// CHECK: addl $1, counter(%rip)
void count(void) { counter++; }

// CHECK: set_flag:
// CHECK: orb $4, (%rdi)
void set_flag(unsigned char *flags) { *flags |= 4; }

// A volatile object is read and written by instructions of their own.
// CHECK: poke:
// CHECK: movl (%rdi), %eax
// CHECK: movl %eax, (%rdi)
void poke(volatile int *port) { *port += 2; }

// A load stays before a store that may change it.
// CHECK: exchange:
// CHECK: movl (%rdi), %e
// CHECK: movl $0, (%rsi)
int exchange(int *old, int *cleared, int sum) {
    int value = *old;
    *cleared = 0;
    return sum + value;
}

// CHECK: divisor:
// CHECK: idivl 8(%rsi)
int divisor(int number, int *divisors) { return number % divisors[2]; }
