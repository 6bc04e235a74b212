package dev.whet.lang.c.check;

import dev.whet.lang.c.lex.Dialect;
import dev.whet.lang.c.tree.FunctionSymbol;
import dev.whet.lang.c.tree.Symbol;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.ComplexType;
import dev.whet.lang.c.type.FunctionType;
import dev.whet.lang.c.type.PointerType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What the compiler knows of the C library without a header: prototypes for `__builtin_X` and for undeclared calls,
/// which functions return never or twice, and which header a forgotten name is in.
///
/// A signature is a letter for the result and one for each parameter, then a dot if more may follow.
final class LibraryFunctions {
    private LibraryFunctions() {}

    static boolean isKnown(String name) {
        return signatureOf(name) != null;
    }

    /// Whether a strict dialect leaves `name` to the program, as it belongs only to a later standard or to none.
    /// Names such as `strdup` and `bzero` stay the library's, as programs call them undeclared in any dialect.
    static boolean isLeftToProgram(String name, Dialect dialect) {
        if (dialect.gnu()) return false;
        boolean hasSuffix = mathSignature(name) == null && mathSignatureWithSuffix(name) != null;
        return switch (hasSuffix ? name.substring(0, name.length() - 1) : name) {
            case "index", "rindex", "j0", "j1", "y0", "y1" -> true;
            case "powi", "significand", "sincos" -> true;
            case "exp10", "roundeven" -> !dialect.isC23();
            case "aligned_alloc", "quick_exit" -> dialect.year() < 2011;
            case "sin", "cos", "tan", "asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh", "exp", "log" -> false;
            case "log10", "pow", "sqrt", "ceil", "floor", "fabs", "fmod", "frexp", "ldexp", "modf" -> false;
            case "llabs", "imaxabs" -> dialect.year() < 1999;
            default -> dialect.year() < 1999 && mathSignatureWithSuffix(name) != null;
        };
    }

    /// The type of the library's function `name`, or null if it is not known.
    static @Nullable FunctionType typeOf(String name, Checker checker) {
        String signature = signatureOf(name);
        if (signature == null) return null;
        BasicType real = BasicType.DOUBLE;
        if (mathSignature(name) == null) real = name.endsWith("f") ? BasicType.FLOAT : BasicType.LONG_DOUBLE;
        boolean variadic = signature.endsWith(".");
        List<CType> parameters = new ArrayList<>();
        for (int i = 1; i < signature.length() - (variadic ? 1 : 0); i++) {
            parameters.add(typeOfLetter(signature.charAt(i), real, checker));
        }
        return new FunctionType(typeOfLetter(signature.charAt(0), real, checker), parameters, variadic, true);
    }

    /// A letter's type, where `real` is the one that the suffix of a mathematical function's name selects.
    private static CType typeOfLetter(char letter, BasicType real, Checker checker) {
        return switch (letter) {
            case 'v' -> BasicType.VOID;
            case 'i' -> BasicType.INT;
            case 'l' -> BasicType.LONG;
            case 'L' -> BasicType.LONG_LONG;
            case 'z' -> BasicType.UNSIGNED_LONG;
            case 'r' -> real;
            case 'x' -> BasicType.LONG_DOUBLE;
            case 'c' -> new ComplexType(real);
            case 'p' -> PointerType.TO_VOID;
            case 'P' -> new PointerType(BasicType.VOID.qualified(CType.CONST));
            case 's' -> new PointerType(checker.plainChar);
            case 'S' -> new PointerType(checker.plainChar.qualified(CType.CONST));
            case 'I' -> new PointerType(BasicType.INT);
            case 'R' -> new PointerType(real);
            case 'a' -> new PointerType(checker.vaList.element());
            default -> throw new IllegalArgumentException("no type has the letter " + letter);
        };
    }

    private static @Nullable String signatureOf(String name) {
        String signature = stringSignature(name);
        if (signature == null) signature = stdioSignature(name);
        if (signature == null) signature = stdlibSignature(name);
        if (signature == null) signature = ctypeSignature(name);
        if (signature == null) signature = fortifiedSignature(name);
        return signature != null ? signature : mathSignatureWithSuffix(name);
    }

    private static @Nullable String stringSignature(String name) {
        return switch (name) {
            case "memcpy", "memmove", "mempcpy" -> "ppPz";
            case "memset" -> "ppiz";
            case "memcmp", "bcmp" -> "iPPz";
            case "memchr", "memrchr" -> "pPiz";
            case "bzero" -> "vpz";
            case "bcopy" -> "vPpz";
            case "strlen" -> "zS";
            case "strnlen" -> "zSz";
            case "strcpy", "stpcpy", "strcat" -> "ssS";
            case "strncpy", "stpncpy", "strncat" -> "ssSz";
            case "strcmp", "strcasecmp" -> "iSS";
            case "strncmp", "strncasecmp" -> "iSSz";
            case "strchr", "strrchr", "index", "rindex" -> "sSi";
            case "strstr", "strpbrk" -> "sSS";
            case "strspn", "strcspn" -> "zSS";
            case "strdup" -> "sS";
            case "strndup" -> "sSz";
            default -> null;
        };
    }

    private static @Nullable String stdioSignature(String name) {
        return switch (name) {
            case "printf", "scanf" -> "iS.";
            case "fprintf", "fscanf" -> "ipS.";
            case "sprintf" -> "isS.";
            case "snprintf" -> "iszS.";
            case "sscanf" -> "iSS.";
            case "vprintf" -> "iSa";
            case "vfprintf" -> "ipSa";
            case "vsprintf" -> "isSa";
            case "vsnprintf" -> "iszSa";
            case "puts" -> "iS";
            case "putchar" -> "ii";
            case "fputs" -> "iSp";
            case "fputc", "putc" -> "iip";
            case "fwrite" -> "zPzzp";
            default -> null;
        };
    }

    private static @Nullable String stdlibSignature(String name) {
        return switch (name) {
            case "abort" -> "v";
            case "exit", "_exit", "_Exit" -> "vi";
            case "malloc", "alloca" -> "pz";
            case "calloc", "aligned_alloc" -> "pzz";
            case "realloc" -> "ppz";
            case "posix_memalign" -> "ipzz";
            case "free" -> "vp";
            case "abs" -> "ii";
            case "labs", "imaxabs" -> "ll";
            case "llabs" -> "LL";
            default -> null;
        };
    }

    private static @Nullable String fortifiedSignature(String name) {
        return switch (name) {
            case "__memcpy_chk", "__memmove_chk", "__mempcpy_chk" -> "ppPzz";
            case "__memset_chk" -> "ppizz";
            case "__strcpy_chk", "__stpcpy_chk", "__strcat_chk" -> "ssSz";
            case "__strncpy_chk", "__stpncpy_chk", "__strncat_chk" -> "ssSzz";
            case "__sprintf_chk" -> "isizS.";
            case "__snprintf_chk" -> "iszizS.";
            case "__vsprintf_chk" -> "isizSa";
            case "__vsnprintf_chk" -> "iszizSa";
            default -> null;
        };
    }

    private static @Nullable String ctypeSignature(String name) {
        return switch (name) {
            case "isalnum", "isalpha", "isblank", "iscntrl", "isdigit", "isgraph", "islower" -> "ii";
            case "isascii", "toascii" -> "ii";
            case "isprint", "ispunct", "isspace", "isupper", "isxdigit", "tolower", "toupper" -> "ii";
            default -> null;
        };
    }

    private static @Nullable String mathSignatureWithSuffix(String name) {
        String plain = mathSignature(name);
        if (plain != null || (!name.endsWith("f") && !name.endsWith("l"))) return plain;
        return mathSignature(name.substring(0, name.length() - 1));
    }

    private static @Nullable String mathSignature(String name) {
        return switch (name) {
            case "sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh", "asinh", "acosh", "atanh" -> "rr";
            case "exp", "exp2", "expm1", "log", "log2", "log10", "log1p", "logb", "sqrt", "cbrt", "fabs" -> "rr";
            case "ceil", "floor", "trunc", "round", "rint", "nearbyint", "erf", "erfc", "lgamma", "tgamma" -> "rr";
            case "pow", "atan2", "hypot", "fmod", "remainder", "copysign", "fmin", "fmax", "fdim", "nextafter" -> "rrr";
            case "fma" -> "rrrr";
            case "ldexp", "scalbn", "powi" -> "rri";
            case "exp10", "roundeven", "significand", "j0", "j1", "y0", "y1" -> "rr";
            case "scalbln" -> "rrl";
            case "nexttoward" -> "rrx";
            case "remquo" -> "rrrI";
            case "sincos" -> "vrRR";
            case "frexp" -> "rrI";
            case "modf" -> "rrR";
            case "ilogb" -> "ir";
            case "lround", "lrint" -> "lr";
            case "llround", "llrint" -> "Lr";
            case "creal", "cimag", "cabs", "carg" -> "rc";
            case "conj", "cproj", "csqrt", "cexp", "clog", "csin", "ccos", "ctan" -> "cc";
            case "cacos", "casin", "catan", "csinh", "ccosh", "ctanh", "cacosh", "casinh", "catanh" -> "cc";
            case "cpow" -> "ccc";
            default -> null;
        };
    }

    /// Flags the library's functions whose control flow is special, however they are declared.
    ///
    /// @param builtIn false under `-fno-builtin`, where the program's own `exit` may return
    static void addKnownFlags(FunctionSymbol function, boolean builtIn) {
        if (function.linkage() != Symbol.Linkage.EXTERNAL) return;
        switch (function.name()) {
            case "setjmp", "_setjmp", "sigsetjmp", "__sigsetjmp", "vfork", "getcontext" ->
                function.set(Symbol.Flag.RETURNS_TWICE);
            case "abort", "exit", "_exit", "_Exit" -> {
                if (builtIn) function.set(Symbol.Flag.NO_RETURN);
            }
            default -> {}
        }
    }

    /// The header that declares a well-known name, or null.
    static @Nullable String headerOf(String name) {
        if (stringSignature(name) != null) return "string.h";
        if (stdioSignature(name) != null) return "stdio.h";
        if (stdlibSignature(name) != null) return "stdlib.h";
        if (ctypeSignature(name) != null) return "ctype.h";
        String math = mathSignatureWithSuffix(name);
        if (math != null) return math.contains("c") ? "complex.h" : "math.h";
        return switch (name) {
            case "NULL", "size_t", "ptrdiff_t", "wchar_t", "offsetof" -> "stddef.h";
            case "bool", "true", "false" -> "stdbool.h";
            case "FILE", "EOF", "stdin", "stdout", "stderr", "fopen", "fclose", "fgets", "getchar" -> "stdio.h";
            case "int8_t", "int16_t", "int32_t", "int64_t", "intptr_t", "SIZE_MAX" -> "stdint.h";
            case "uint8_t", "uint16_t", "uint32_t", "uint64_t", "uintptr_t" -> "stdint.h";
            case "INT_MIN", "INT_MAX", "UINT_MAX", "LONG_MIN", "LONG_MAX", "CHAR_BIT" -> "limits.h";
            case "atoi", "rand", "qsort", "EXIT_SUCCESS", "EXIT_FAILURE" -> "stdlib.h";
            case "va_list", "va_start", "va_end" -> "stdarg.h";
            case "assert" -> "assert.h";
            case "errno" -> "errno.h";
            default -> null;
        };
    }
}
