// Whet compiles this into each unit that it instruments. At exit it adds the unit's counts to the profile, whose format
// docs/profiles.md gives. It uses system calls alone, since the program may have its own `open`, `write` or `malloc`.

typedef unsigned long word;

extern word __whet_profile_record[];
extern const char __whet_profile_path[];
long syscall(long number, ...);

enum { WRITE = 1, OPEN = 2, CLOSE = 3, LSEEK = 8, MMAP = 9, MUNMAP = 11, FLOCK = 73, FTRUNCATE = 77, MKDIR = 83 };
enum { O_RDWR = 2, O_CREAT = 0100, O_APPEND = 02000, SEEK_END = 2, LOCK_EX = 2, READ_WRITE = 3, MAP_SHARED = 1 };
enum { STANDARD_ERROR = 2, PATH_MAX = 4096 };

enum { CHECKSUM, LENGTH, FUNCTIONS, TABLE };
enum { HEADER_WORDS = 2, FUNCTION_WORDS = 3 };
static const word __whet_header[HEADER_WORDS] = {0x464F525054454857, 1};

static word __whet_checksum(const word *record) {
    word hash = 0xCBF29CE484222325;
    for (word i = LENGTH; i < record[LENGTH]; i++) {
        hash = (hash ^ record[i]) * 0x9E3779B97F4A7C15;
        hash ^= hash >> 32;
    }
    return hash;
}

static int __whet_same(const word *first, const word *second, word from, word to) {
    while (from < to && first[from] == second[from]) from++;
    return from == to;
}

static void __whet_say(const char *text) {
    for (; *text; text++) syscall(WRITE, (long)STANDARD_ERROR, text, 1L);
}

static void __whet_make_folders(void) {
    char folder[PATH_MAX];
    for (int i = 0; i < PATH_MAX && __whet_profile_path[i]; i++) {
        folder[i] = 0;
        if (i > 0 && __whet_profile_path[i] == '/') syscall(MKDIR, folder, 0777L);
        folder[i] = __whet_profile_path[i];
    }
}

enum outcome { SAVED, ABSENT, DAMAGED, UNWRITABLE };

// Adds the counts to the record of this version of this unit, if the file has one.
static enum outcome __whet_merge(word *file, word length) {
    const word *own = __whet_profile_record;
    word counters = TABLE + own[FUNCTIONS] * FUNCTION_WORDS;
    if (length < HEADER_WORDS || !__whet_same(file, __whet_header, 0, HEADER_WORDS)) return DAMAGED;
    for (word start = HEADER_WORDS; start < length; start += file[start + LENGTH]) {
        word *record = file + start;
        if (length - start < TABLE || record[LENGTH] < TABLE || record[LENGTH] > length - start) return DAMAGED;
        if (!__whet_same(record, own, LENGTH, counters)) continue;
        if (record[CHECKSUM] != __whet_checksum(record)) return DAMAGED;
        for (word i = counters; i < own[LENGTH]; i++) record[i] += own[i];
        record[CHECKSUM] = __whet_checksum(record);
        return SAVED;
    }
    return ABSENT;
}

// Other threads may still be counting, so the checksum is taken from a copy.
static enum outcome __whet_append(long descriptor, long size) {
    enum { MAP_PRIVATE_ANONYMOUS = 0x22 };
    word words = __whet_profile_record[LENGTH];
    long bytes = words * sizeof(word);
    word *copy = (word *)syscall(MMAP, 0L, bytes, (long)READ_WRITE, (long)MAP_PRIVATE_ANONYMOUS, -1L, 0L);
    if ((long)copy == -1) return UNWRITABLE;
    for (word i = 0; i < words; i++) copy[i] = ((volatile word *)__whet_profile_record)[i];
    copy[CHECKSUM] = __whet_checksum(copy);
    int whole = size > 0 || syscall(WRITE, descriptor, __whet_header, sizeof __whet_header) == sizeof __whet_header;
    whole = whole && syscall(WRITE, descriptor, copy, bytes) == bytes;
    if (!whole) syscall(FTRUNCATE, descriptor, size);
    syscall(MUNMAP, copy, bytes);
    return whole ? SAVED : UNWRITABLE;
}

static enum outcome __whet_update(long descriptor) {
    if (syscall(FLOCK, descriptor, (long)LOCK_EX) != 0) return UNWRITABLE;
    long size = syscall(LSEEK, descriptor, 0L, (long)SEEK_END);
    if (size == 0) return __whet_append(descriptor, size);
    word *file = (word *)syscall(MMAP, 0L, size, (long)READ_WRITE, (long)MAP_SHARED, descriptor, 0L);
    if ((long)file == -1) return UNWRITABLE;
    enum outcome outcome = size % sizeof(word) == 0 ? __whet_merge(file, size / sizeof(word)) : DAMAGED;
    syscall(MUNMAP, file, size);
    return outcome == ABSENT ? __whet_append(descriptor, size) : outcome;
}

// Destructors with low priorities run last.
__attribute__((destructor(101))) static void __whet_save_profile(void) {
    __whet_make_folders();
    long descriptor = syscall(OPEN, __whet_profile_path, (long)(O_RDWR | O_CREAT | O_APPEND), 0666L);
    enum outcome outcome = descriptor < 0 ? UNWRITABLE : __whet_update(descriptor);
    if (descriptor >= 0) syscall(CLOSE, descriptor);
    if (outcome == SAVED) return;
    __whet_say("whet: warning: no counts were saved, because '");
    __whet_say(__whet_profile_path);
    __whet_say(outcome == DAMAGED ? "' is damaged or is not a profile of this version\n" : "' cannot be written\n");
}
