// An aligned vector load that is guarded stays behind its guard, unless its address is known to be aligned.
// whet opt --passes=cfg,ssa,rotate,gvn,licm
typedef int vector __attribute__((vector_size(16)));
_Alignas(16) char bytes[64];

int sum(int *wanted, int n) {
    vector total = {0};
    for (int i = 0; i < n; i++) {
        if (wanted[i]) total += *(vector *) (bytes + 4); // remark: stays in the loop because it may trap
    }
    return total[0];
}
