// A slot stays in memory if its address is stored or its index is not known.
// whet opt --passes=sroa
// run: pick(1) == 9
// CHECK: slot $kept
// CHECK: slot $indexed
int *published;

int pick(int index) {
    int kept = 1;
    int indexed[2] = {3, 4};
    published = &kept;
    *published = 5;
    return kept + indexed[index];
}
