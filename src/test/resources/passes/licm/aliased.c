// A load stays in a loop that may write what it reads.
// whet opt --passes=cfg,ssa,rotate,gvn,licm
// run: same_cell() == 8
void grow(int *to, int *from, int count) {
    while (count-- > 0) *to += *from;
}

int same_cell(void) {
    int cell = 1;
    grow(&cell, &cell, 3);
    return cell;
}
