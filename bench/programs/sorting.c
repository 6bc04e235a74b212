// Branches and recursion: quicksort on an array, and merge sort on a linked list through a comparison function.
#include "common.h"

enum { COUNT = 50000 };

typedef struct Record {
    struct Record *next;
    short department;
    int salary;
} Record;

typedef int Comparison(const Record *, const Record *);

static void insertion_sort(int *values, int count) {
    for (int i = 1; i < count; i++) {
        int value = values[i], hole = i;
        for (; hole > 0 && values[hole - 1] > value; hole--) values[hole] = values[hole - 1];
        values[hole] = value;
    }
}

static void quicksort(int *values, int count) {
    if (count < 16) {
        insertion_sort(values, count);
        return;
    }
    int pivot = values[count / 2], low = 0, high = count - 1;
    while (low <= high) {
        while (values[low] < pivot) low++;
        while (values[high] > pivot) high--;
        if (low > high) break;
        int saved = values[low];
        values[low++] = values[high];
        values[high--] = saved;
    }
    quicksort(values, high + 1);
    quicksort(values + low, count - low);
}

static Record *merge(Record *a, Record *b, Comparison *compare) {
    Record *head, **tail = &head;
    while (a && b) {
        Record **lesser = compare(a, b) <= 0 ? &a : &b;
        *tail = *lesser;
        tail = &(*lesser)->next;
        *lesser = *tail;
    }
    *tail = a ? a : b;
    return head;
}

static Record *merge_sort(Record *list, Comparison *compare) {
    if (!list || !list->next) return list;
    Record *middle = list;
    for (const Record *fast = list->next; fast && fast->next; fast = fast->next->next) middle = middle->next;
    Record *second = middle->next;
    middle->next = NULL;
    return merge(merge_sort(list, compare), merge_sort(second, compare), compare);
}

static int by_salary(const Record *a, const Record *b) {
    return (a->salary > b->salary) - (a->salary < b->salary);
}

static int by_department(const Record *a, const Record *b) {
    return a->department != b->department ? a->department - b->department : by_salary(b, a);
}

int main(void) {
    static int values[COUNT];
    static Record records[COUNT];
    uint64_t checksum = 0;
    for (int round = 0; round < 46; round++) {
        for (int i = 0; i < COUNT; i++) {
            values[i] = random_below(1000000);
            records[i] = (Record){i + 1 < COUNT ? &records[i + 1] : NULL, values[i] % 50, values[i] / 50};
        }
        quicksort(values, COUNT);
        const Record *record = merge_sort(records, round % 2 ? by_salary : by_department);
        for (int i = 0; record; record = record->next) checksum = mix(checksum, record->salary + values[i++]);
    }
    return report(checksum);
}
