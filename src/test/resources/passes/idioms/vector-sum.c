// A vector that a loop keeps adding to is not a counter.
// whet opt -O2
// run: total(9) == 45
typedef int vector __attribute__((vector_size(16)));

int total(int count) {
    vector sum = {0};
    for (int i = 0; i < count; i++) sum += (vector) {1, 2, 3, 4};
    return sum[0] + sum[3];
}
