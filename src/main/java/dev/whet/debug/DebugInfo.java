package dev.whet.debug;

import dev.whet.ir.Function;
import dev.whet.ir.Module;
import dev.whet.source.Location;
import dev.whet.source.PrefixMap;
import dev.whet.source.Sources;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/// A module's debugging information. It is attached to the module, and only under `-g`.
public final class DebugInfo {
    /// Debuggers read expressions as C, whatever language the lines are in.
    private static final int LANGUAGE_C99 = 0x0c;

    private final Sources sources;
    private final Entry unit = new Entry(Tag.COMPILE_UNIT);
    private final List<String> files = new ArrayList<>();
    private final Map<String, Integer> fileNumbers = new HashMap<>();
    private final Map<Function, Subprogram> subprograms = new ConcurrentHashMap<>();
    private final Map<Integer, InlinedCall.Copy> copies = new ConcurrentHashMap<>();

    /// Starts to describe the file called `name`, once `sources` holds all that it includes.
    ///
    /// @param directory the absolute path that relative names start from
    public DebugInfo(String name, Path directory, Sources sources, PrefixMap prefixes, String producer) {
        this.sources = sources;
        // Numbered beforehand, so that the numbers do not depend on the order in which functions are emitted.
        addFile(name, prefixes);
        for (String file : sources.fileNames()) {
            if (!file.startsWith("<")) addFile(file, prefixes);
        }
        unit.set(Property.PRODUCER, new Datum.Text(producer))
                .set(Property.LANGUAGE, LANGUAGE_C99)
                .named(files.getFirst())
                .set(Property.COMPILATION_DIRECTORY, new Datum.Text(prefixes.apply(directory.toString())));
    }

    private void addFile(String name, PrefixMap prefixes) {
        if (name.isEmpty() && !files.isEmpty()) return; // An empty name would end the table.
        if (fileNumbers.putIfAbsent(name, files.size() + 1) == null) files.add(prefixes.apply(name));
    }

    public static @Nullable DebugInfo of(Module module) {
        return module.attachment(DebugInfo.class);
    }

    /// The function's description, or null if none is wanted.
    public static @Nullable Subprogram subprogramOf(Function function) {
        DebugInfo info = of(function.module());
        return info == null ? null : info.subprogram(function);
    }

    /// The function's description. If no front end has said more, it has a name and a line.
    public Subprogram subprogram(Function function) {
        return subprograms.computeIfAbsent(function, _ -> {
            Entry entry = new Entry(Tag.SUBPROGRAM)
                    .named(function.name())
                    .flag(Property.EXTERNAL, function.linkage() != dev.whet.ir.Symbol.Linkage.INTERNAL);
            return new Subprogram(this, locate(entry, function.position()));
        });
    }

    /// Drops what has been said of the function, and describes it afresh.
    public Subprogram restart(Function function) {
        subprograms.remove(function);
        return subprogram(function);
    }

    int addCopy(InlinedCall.Copy copy) {
        int position = sources.twin(copy.original());
        copies.put(position, copy);
        return position;
    }

    /// What the position stands for, if it is that of inlined code.
    InlinedCall.@Nullable Copy copyAt(int position) {
        return position < Sources.NONE ? copies.get(position) : null;
    }

    /// The root of the tree. Types and global variables go directly under it.
    public Entry unit() {
        return unit;
    }

    public Sources sources() {
        return sources;
    }

    /// The names of the source files, as the debugger should see them.
    public List<String> files() {
        return files;
    }

    /// The line that a position counts as, if any. For code from a macro, that is where the macro is used.
    public @Nullable SourceLine lineOf(int position, boolean endsPrologue) {
        if (!sources.contains(position)) return null;
        Location place = sources.locate(position);
        Integer file = fileNumbers.get(place.file());
        return file == null || place.line() <= 0
                ? null
                : new SourceLine(file, place.line(), place.column(), endsPrologue);
    }

    /// Says where `entry` is declared, and returns it.
    public Entry locate(Entry entry, int position) {
        SourceLine line = lineOf(position, false);
        if (line == null) return entry;
        return entry.set(Property.DECLARATION_FILE, line.file()).set(Property.DECLARATION_LINE, line.line());
    }
}
