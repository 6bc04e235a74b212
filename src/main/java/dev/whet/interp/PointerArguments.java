package dev.whet.interp;

/// Knows which pointers the most used library functions always follow. A fault inside the C library takes the JVM with
/// it, so the usual ones, such as using the result of a failed `fopen`, are caught before the call.
final class PointerArguments {
    private PointerArguments() {}

    /// A bit for each of the function's arguments that must point to memory.
    static int followedBy(String function) {
        return switch (function) {
            case "strlen",
                    "strchr",
                    "strrchr",
                    "strdup",
                    "atoi",
                    "atol",
                    "atof",
                    "strtol",
                    "strtoul",
                    "strtod",
                    "puts",
                    "fclose",
                    "fgetc",
                    "getc",
                    "feof",
                    "ferror",
                    "fseek",
                    "ftell",
                    "rewind" -> 0b1;
            case "strcmp",
                    "strcpy",
                    "strcat",
                    "strstr",
                    "fputs",
                    "fprintf",
                    "vfprintf",
                    "sprintf",
                    "fscanf",
                    "sscanf",
                    "__isoc99_fscanf",
                    "__isoc99_sscanf" -> 0b11;
            case "fputc", "putc", "ungetc" -> 0b10;
            case "fgets" -> 0b101;
            case "fread", "fwrite" -> 0b1000;
            default -> 0;
        };
    }

    static void check(Callee.Native callee, Arguments arguments, Memory memory) {
        for (int i = 0; callee.followedPointers() >> i != 0; i++) {
            if (((callee.followedPointers() >> i) & 1) != 0) memory.getByte(arguments.register(i));
        }
    }
}
