package dev.whet.opt.ipo;

import java.util.List;
import java.util.Set;

/// The names that mean something to the C library, its start-up code or the dynamic loader when a program defines them,
/// or that a pass may call without the program's asking.
final class LibraryNames {
    /// C17 7.1.3 and 7.31.13 reserve these beginnings, and GNU's `argp` reads variables that the program defines.
    private static final List<String> PREFIXES = List.of("_", "mem", "str", "stp", "argp_", "obstack_", "malloc");

    private static final String ALLOCATOR =
            "calloc realloc reallocarray free cfree aligned_alloc posix_memalign valloc pvalloc mallopt mallinfo";

    private static final String VARIABLES = "stdin stdout stderr environ optarg optind opterr optopt getdate_err"
            + " timezone daylight tzname signgam program_invocation_name program_invocation_short_name h_errlist"
            + " error_print_progname error_message_count error_one_per_line re_syntax_options loc1 loc2 locs"
            + " svc_fdset svc_pollfd svc_max_pollfd rpc_createerr rexecoptions mallwatch";

    /// Called by the start-up code, by `libm` or by code that a pass makes.
    private static final String CALLED = "main matherr qsort fputs fputc fwrite puts putchar printf sprintf bcmp bzero"
            + " abort exit raise syscall sqrt sqrtf sqrtl fma fmaf pow powf";

    private static final Set<String> NAMES =
            Set.of(String.join(" ", ALLOCATOR, VARIABLES, CALLED).split(" "));

    private LibraryNames() {}

    static boolean contains(String name) {
        for (String prefix : PREFIXES) {
            if (name.startsWith(prefix)) {
                return true;
            }
        }
        return NAMES.contains(name);
    }
}
