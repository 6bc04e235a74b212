package dev.whet.ir;

/// A promise about a module's machine code that does not change what a correct program does.
public enum CodeOption {
    /// Every function links its frame into the chain of frame pointers.
    FRAME_POINTER,
    /// Nothing is kept below the stack pointer.
    NO_RED_ZONE,
    /// A guard word is checked on return from a function that has an array of 8 bytes or more, or calls `alloca`.
    GUARD_BUFFERS,
    /// The same for a function that keeps any variable in memory.
    GUARD_VARIABLES,
    GUARD_ALL,
    /// The stack grows a page at a time, so that it cannot leap over the gap below it.
    PROBE_STACK,
    /// Each target of an indirect jump or call is marked as one.
    MARK_BRANCH_TARGETS,
    /// The object says that it can run with a shadow stack.
    SHADOW_STACK,
    FUNCTION_SECTIONS,
    DATA_SECTIONS,
    /// Even a library reaches thread-local variables without a call, which could allocate memory or take a lock.
    STATIC_THREAD_LOCALS,
    /// The linker merges tentative definitions of one name.
    COMMON
}
