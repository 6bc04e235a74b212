// Each state of a scanner goes straight to the next, so that the switch disappears.
// whet opt -O2
// run: sample() == 32
// CHECK-NOT: switch
enum state { BLANK, WORD, QUOTED };

__attribute__((noinline)) int scan(const char *text) {
    int words = 0, quotes = 0;
    enum state state = BLANK;
    for (; *text; text++) {
        switch (state) { // remark: skipped this switch
        case BLANK:
            if (*text == '"') {
                state = QUOTED;
            } else if (*text != ' ') {
                state = WORD;
                words++;
            }
            break;
        case WORD:
            if (*text == ' ') state = BLANK;
            break;
        case QUOTED:
            if (*text == '"') {
                state = BLANK;
                quotes++;
            }
            break;
        }
    }
    return words * 10 + quotes;
}

int sample(void) {
    return scan("one \"two three\"  four \"\" five");
}
