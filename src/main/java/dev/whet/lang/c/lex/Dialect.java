package dev.whet.lang.c.lex;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The version of C that `-std=` selects.
///
/// @param year 1989, 1994, 1999, 2011, 2017 or 2023
/// @param gnu whether GNU C's plain spellings, such as `asm` and `typeof`, are on
/// @param variants what other options change
public record Dialect(int year, boolean gnu, Set<Variant> variants) {
    public static final Dialect DEFAULT = new Dialect(2017, true);

    /// A departure from the chosen standard, which a flag turns on or off.
    public enum Variant {
        /// `-funsigned-char`
        UNSIGNED_CHAR,
        /// `-fshort-enums`
        SHORT_ENUMS,
        /// `-fgnu89-inline`
        GNU_INLINE,
        /// `-trigraphs`
        TRIGRAPHS,
        /// `-fexceptions`: C++ exceptions may pass through the code.
        EXCEPTIONS,
        /// `-fno-builtin`: a function with a name of the library's may do anything.
        NO_BUILTINS,
        /// The text has been preprocessed, so there are no macros.
        PREPROCESSED,
        /// The text is assembly, where `$` is no letter and `#` may start a comment.
        ASSEMBLY
    }

    public Dialect(int year, boolean gnu) {
        this(year, gnu, Set.of());
    }

    public boolean has(Variant variant) {
        return variants.contains(variant);
    }

    public Dialect with(Variant variant, boolean on) {
        Set<Variant> changed = new HashSet<>(variants);
        if (on) changed.add(variant);
        else changed.remove(variant);
        return new Dialect(year, gnu, Set.copyOf(changed));
    }

    /// The dialect that `-std=name` stands for, or null if there is none.
    public static @Nullable Dialect named(String name) {
        return switch (name) {
            case "c89", "c90", "iso9899:1990" -> new Dialect(1989, false);
            case "iso9899:199409" -> new Dialect(1994, false);
            case "gnu89", "gnu90" -> new Dialect(1989, true);
            case "c99", "c9x", "iso9899:1999", "iso9899:199x" -> new Dialect(1999, false);
            case "gnu99", "gnu9x" -> new Dialect(1999, true);
            case "c11", "c1x", "iso9899:2011" -> new Dialect(2011, false);
            case "gnu11", "gnu1x" -> new Dialect(2011, true);
            case "c17", "c18", "iso9899:2017", "iso9899:2018" -> new Dialect(2017, false);
            case "gnu17", "gnu18" -> DEFAULT;
            case "c23", "c2x", "iso9899:2024" -> new Dialect(2023, false);
            case "gnu23", "gnu2x" -> new Dialect(2023, true);
            default -> null;
        };
    }

    /// Whether `inline` has its meaning from GNU C 89, rather than that of C99.
    public boolean hasGnuInline() {
        return year < 1999 || has(Variant.GNU_INLINE);
    }

    /// Whether this is plain ISO C from before `edition`, where that edition's new tokens are two old ones.
    boolean isStrictlyBefore(int edition) {
        return !gnu && year < edition;
    }

    public boolean isC23() {
        return year >= 2023;
    }
}
