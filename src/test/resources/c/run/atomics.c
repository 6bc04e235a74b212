// Atomic objects and operations give the right old and new values.
#include <stdatomic.h>
#include <stdio.h>

static atomic_int counter = 5;
static _Atomic double level = 1.5;
static _Atomic unsigned char small = 255;
static _Thread_local int own = 3;
static atomic_flag lock = ATOMIC_FLAG_INIT;

int main(void) {
    printf("%d ", counter++);
    printf("%d ", counter -= 10);
    printf("%d ", counter *= 3);
    printf("%g ", level += 2);
    printf("%d\n", ++small);

    int expected = 0;
    printf("%d ", atomic_compare_exchange_strong(&counter, &expected, 1));
    printf("%d ", expected);
    printf("%d ", atomic_compare_exchange_strong(&counter, &expected, 1));
    printf("%d ", atomic_fetch_or(&counter, 6));
    printf("%d ", atomic_exchange(&counter, 0));
    printf("%d\n", atomic_load(&counter));

    int numbers[] = {1, 2, 3};
    int *_Atomic cursor = numbers;
    cursor += 2;
    own += *cursor;
    printf("%d ", atomic_flag_test_and_set(&lock));
    printf("%d %d\n", atomic_flag_test_and_set(&lock), own);
}
