package dev.whet.source;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The space of positions of one compilation, after clang's source locations.
///
/// A position is one `int`, and [#NONE] is no position. Each inclusion of a file takes a range with a position for
/// every byte, so the byte at `offset` is at `add(file) + offset`. Each macro expansion takes a range that mirrors the
/// macro's body, so such a position tells both where a token is spelled and where the macro was used.
///
/// A negative position is a [twin][#twin] of another.
///
/// One thread adds files and expansions. After that, any number of threads may ask questions.
public final class Sources {
    public static final int NONE = 0;

    /// Files lie below this position, and expansions from it upwards.
    private static final int FIRST_EXPANSION = 1 << 30;

    /// For each file that the user names. A header that includes itself twice would otherwise be read for minutes.
    private static final long MAX_REPEATED_BYTES = 32 << 20;

    private final Set<String> includedNames = new HashSet<>();
    private long repeatedBytes;

    private final List<Inclusion> inclusions = new ArrayList<>();
    private int[] inclusionBases = new int[16];
    private int nextFilePosition = 1;

    private int expansionCount;
    private int[] expansionBases = new int[64];
    private int[] expansionBodies = new int[64];
    private int[] expansionUses = new int[64];
    private String[] expansionNames = new String[64];
    private int nextExpansionPosition = FIRST_EXPANSION;

    /// The origin that each twin stands for, from -1 downwards.
    private final List<Integer> twins = new ArrayList<>();

    private static final class Inclusion {
        final SourceFile file;
        final int base;
        final int includedAt;
        final List<Renumbering> renumberings = new ArrayList<>();
        int systemFrom;

        Inclusion(SourceFile file, int base, int includedAt, boolean system) {
            this.file = file;
            this.base = base;
            this.includedAt = includedAt;
            this.systemFrom = system ? base : Integer.MAX_VALUE;
        }

        @Nullable
        Renumbering renumberingAt(int position) {
            int low = 0;
            int high = renumberings.size();
            while (low < high) {
                int middle = (low + high) >>> 1;
                if (renumberings.get(middle).from <= position) low = middle + 1;
                else high = middle;
            }
            return low == 0 ? null : renumberings.get(low - 1);
        }
    }

    private record Renumbering(int from, String file, int lineShift, boolean system) {}

    public Sources() {}

    /// Adds a file that the user named, and returns the position of its first byte.
    public int add(SourceFile file) {
        return include(file, NONE, false);
    }

    /// Adds one inclusion of a file, and returns the position of its first byte.
    public int include(SourceFile file, int includedAt, boolean system) {
        file.requireNotUtf16(includedAt);
        countRepetition(file, includedAt);
        int base = nextFilePosition;
        if (file.bytes().length >= FIRST_EXPANSION - base) {
            throw new CompileException(includedAt, "the program is too large: its files add up to more than 1 GiB");
        }
        nextFilePosition += file.bytes().length + 1;
        if (inclusions.size() == inclusionBases.length) {
            inclusionBases = Arrays.copyOf(inclusionBases, inclusionBases.length * 2);
        }
        inclusionBases[inclusions.size()] = base;
        inclusions.add(new Inclusion(file, base, includedAt, system));
        return base;
    }

    private void countRepetition(SourceFile file, int includedAt) {
        if (includedAt == NONE) {
            includedNames.clear();
            repeatedBytes = 0;
        } else if (!includedNames.add(file.name())) {
            repeatedBytes += file.bytes().length;
            if (repeatedBytes > MAX_REPEATED_BYTES) {
                throw new CompileException(includedAt, "files that are included again add up to more than 32 MiB");
            }
        }
    }

    /// Records that the macro whose body takes `length` positions from `body` was used at `use`. Returns the position
    /// that mirrors `body`, or [#NONE] when the space has run out.
    public int expand(String macro, int body, int length, int use) {
        int base = nextExpansionPosition;
        if (length >= Integer.MAX_VALUE - base) return NONE;
        nextExpansionPosition += length;
        if (expansionCount == expansionBases.length) growExpansions();
        expansionBases[expansionCount] = base;
        expansionBodies[expansionCount] = body;
        expansionUses[expansionCount] = use;
        expansionNames[expansionCount++] = macro;
        return base;
    }

    private void growExpansions() {
        int capacity = expansionCount * 2;
        expansionBases = Arrays.copyOf(expansionBases, capacity);
        expansionBodies = Arrays.copyOf(expansionBodies, capacity);
        expansionUses = Arrays.copyOf(expansionUses, capacity);
        expansionNames = Arrays.copyOf(expansionNames, capacity);
    }

    /// Makes the line that starts at `position` line `line` of `file`, as `#line` does.
    ///
    /// @param system whether that file is a system header
    public void renumber(int position, String file, int line, boolean system) {
        Inclusion inclusion = inclusionOf(position);
        int shift = line - inclusion.file.lineOf(position - inclusion.base);
        inclusion.renumberings.add(new Renumbering(position, file, shift, system));
    }

    /// Treats the rest of the file, from `position` on, as a system header.
    public void markSystem(int position) {
        Inclusion inclusion = inclusionOf(position);
        inclusion.systemFrom = Math.min(inclusion.systemFrom, position);
    }

    /// A new position for the same place, by which copies of code can be told apart. Any thread may ask for one.
    public int twin(int position) {
        int origin = origin(position);
        synchronized (twins) {
            twins.add(origin);
            return -twins.size();
        }
    }

    /// The position that a twin stands for; any other position itself.
    public int original(int position) {
        if (position >= NONE) return position;
        synchronized (twins) {
            return twins.get(-position - 1);
        }
    }

    public boolean isInMacro(int position) {
        return position >= FIRST_EXPANSION;
    }

    /// The name of the innermost macro that made `position`.
    public String macroName(int position) {
        return expansionNames[expansionOf(position)];
    }

    /// Where the innermost macro that made `position` was used, which may be inside another macro.
    public int macroUse(int position) {
        return expansionUses[expansionOf(position)];
    }

    /// Where the characters are written: for a token from a macro, that is in its definition.
    public int spelling(int position) {
        if (!isInMacro(position)) return original(position);
        int expansion = expansionOf(position);
        return expansionBodies[expansion] + (position - expansionBases[expansion]);
    }

    /// The place in a file that produced `position`: for a token from a macro, the use of the outermost one.
    public int origin(int position) {
        int origin = original(position);
        while (isInMacro(origin)) origin = macroUse(origin);
        return origin;
    }

    /// The file that holds the [origin][#origin] of `position`.
    public SourceFile file(int position) {
        return inclusionOf(origin(position)).file;
    }

    /// The offset of the [origin][#origin] of `position` in its file.
    public int offset(int position) {
        int origin = origin(position);
        return origin - inclusionOf(origin).base;
    }

    /// The position of the `#include` that brought in the file of `position`, or [#NONE].
    public int includedAt(int position) {
        return inclusionOf(origin(position)).includedAt;
    }

    /// Whether `position` is spelled in a system header.
    public boolean isSystem(int position) {
        if (!contains(position)) return false;
        int spelling = spelling(position);
        Inclusion inclusion = inclusionOf(spelling);
        Renumbering renumbering = inclusion.renumberingAt(spelling);
        return spelling >= inclusion.systemFrom || (renumbering != null && renumbering.system);
    }

    /// Whether `position` is one that this space gave out.
    public boolean contains(int position) {
        if (position < NONE) {
            synchronized (twins) {
                return position >= -twins.size();
            }
        }
        return position > NONE && position < (isInMacro(position) ? nextExpansionPosition : nextFilePosition);
    }

    /// The file, line and column of the [origin][#origin] of `position`.
    public Location locate(int position) {
        return new Location(fileName(position), line(position), file(position).columnOf(offset(position)));
    }

    /// The file part of [#locate].
    public String fileName(int position) {
        int origin = origin(position);
        Inclusion inclusion = inclusionOf(origin);
        Renumbering renumbering = inclusion.renumberingAt(origin);
        return renumbering == null ? inclusion.file.name() : renumbering.file;
    }

    /// Every name that [#fileName] can give, in order, perhaps with repeats.
    public List<String> fileNames() {
        List<String> names = new ArrayList<>();
        for (Inclusion inclusion : inclusions) {
            names.add(inclusion.file.name());
            for (Renumbering renumbering : inclusion.renumberings) names.add(renumbering.file);
        }
        return names;
    }

    /// The line part of [#locate].
    public int line(int position) {
        int origin = origin(position);
        Inclusion inclusion = inclusionOf(origin);
        Renumbering renumbering = inclusion.renumberingAt(origin);
        return inclusion.file.lineOf(origin - inclusion.base) + (renumbering == null ? 0 : renumbering.lineShift);
    }

    private Inclusion inclusionOf(int position) {
        return inclusions.get(rangeOf(inclusionBases, inclusions.size(), position));
    }

    private int expansionOf(int position) {
        return rangeOf(expansionBases, expansionCount, position);
    }

    private static int rangeOf(int[] bases, int count, int position) {
        int found = Arrays.binarySearch(bases, 0, count, position);
        return found >= 0 ? found : -found - 2;
    }
}
