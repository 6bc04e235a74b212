package dev.whet.codegen.object;

/// What a section holds, which decides how it is stored and how it is mapped into memory.
public enum SectionKind {
    TEXT(".text"),
    READ_ONLY(".rodata"),
    /// Constants that hold addresses: the loader writes them once and then protects them.
    READ_ONLY_AFTER_RELOCATION(".data.rel.ro"),
    DATA(".data"),
    ZERO(".bss"),
    THREAD_DATA(".tdata"),
    THREAD_ZERO(".tbss"),
    /// Addresses of the functions to call before any library's constructors.
    EARLY_CONSTRUCTORS(".preinit_array"),
    /// Addresses of the functions to call before `main`.
    CONSTRUCTORS(".init_array"),
    /// Addresses of the functions to call at exit.
    DESTRUCTORS(".fini_array"),
    /// Records for other programs, which find them through the executable's program headers.
    NOTES(".note"),
    /// Tells the linker and the loader which protections the code is fit for.
    PROPERTIES(".note.gnu.property"),
    /// Never loaded.
    DEBUG(".debug");

    private final String defaultName;

    SectionKind(String defaultName) {
        this.defaultName = defaultName;
    }

    public String defaultName() {
        return defaultName;
    }

    /// Whether the section is all zeros, so that a file stores only its size.
    public boolean isZeroFilled() {
        return this == ZERO || this == THREAD_ZERO;
    }

    public boolean isThreadLocal() {
        return this == THREAD_DATA || this == THREAD_ZERO;
    }

    public boolean isWritable() {
        return this != TEXT && this != READ_ONLY && this != NOTES && this != PROPERTIES && this != DEBUG;
    }
}
