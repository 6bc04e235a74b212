package dev.whet.lang.c.preprocess;

import dev.whet.lang.c.lex.Dialect;
import dev.whet.source.PrefixMap;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// What the command line tells the preprocessor. Within each kind, options take effect in the order they were given.
public final class PreprocessorOptions {
    /// What preprocessed text tells about macros.
    public enum ShownMacros {
        NONE,
        /// `-dD`: each definition, in its place.
        DEFINITIONS,
        /// `-dN`: the same, with only the names.
        NAMES,
        /// `-dM`: the definitions in force at the end, and nothing else.
        FINAL_DEFINITIONS
    }

    final List<String> builtInDirectives = new ArrayList<>();
    final List<String> lastingDirectives = new ArrayList<>();
    final List<String> macroDirectives = new ArrayList<>();
    final List<Path> quoteDirectories = new ArrayList<>();
    final List<Path> directories = new ArrayList<>();
    final List<Path> systemDirectories = new ArrayList<>();
    final List<Path> forcedIncludes = new ArrayList<>();
    Path workingDirectory = Path.of("");
    final List<Path> lastDirectories = new ArrayList<>();
    final List<Path> macroFiles = new ArrayList<>();
    final PrefixMap macroPaths = new PrefixMap();
    String systemRoot = "";
    ShownMacros shownMacros = ShownMacros.NONE;
    boolean lineMarkers = true;
    boolean comments;
    boolean systemMacros = true;
    boolean missingHeadersAreGenerated;
    Dialect dialect = Dialect.DEFAULT;
    boolean standardDirectories = true;
    Predicate<String> attributes = Set.of()::contains;
    Predicate<String> builtins = Set.of()::contains;

    @Nullable
    Long timestamp;

    @Nullable
    Consumer<String> headerTrace;

    public PreprocessorOptions() {}

    /// `-std=`
    public PreprocessorOptions dialect(Dialect selected) {
        dialect = new Dialect(selected.year(), selected.gnu(), dialect.variants());
        return this;
    }

    public PreprocessorOptions variant(Dialect.Variant variant, boolean on) {
        dialect = dialect.with(variant, on);
        return this;
    }

    /// Sets a macro by which the compiler describes itself, or with a null value removes it. `-D` and `-U` come later.
    public PreprocessorOptions predefine(String name, @Nullable String value) {
        builtInDirectives.add("#undef " + name);
        if (value != null) builtInDirectives.add("#define " + name + " " + value);
        return this;
    }

    /// The same, for a macro that `-undef` leaves.
    public PreprocessorOptions predefineDespiteUndef(String name, String value) {
        lastingDirectives.add("#undef " + name + "\n#define " + name + " " + value);
        return this;
    }

    public Dialect dialect() {
        return dialect;
    }

    /// `-D`, with an argument such as `NDEBUG`, `SIZE=4` or `TWICE(x)=2*(x)`.
    public PreprocessorOptions define(String definition) {
        String line = firstLine(definition);
        int equals = line.indexOf('=');
        macroDirectives.add(
                "#define " + (equals < 0 ? line + " 1" : line.substring(0, equals) + " " + line.substring(equals + 1)));
        return this;
    }

    /// `-U`
    public PreprocessorOptions undefine(String name) {
        macroDirectives.add("#undef " + firstLine(name));
        return this;
    }

    /// Declarations that are read before the main file.
    public PreprocessorOptions declare(String declarations) {
        macroDirectives.add(declarations);
        return this;
    }

    /// What relative paths start from, if not this process's own directory. Files keep the names they were given.
    public PreprocessorOptions workingDirectory(Path directory) {
        workingDirectory = directory;
        return this;
    }

    public Path workingDirectory() {
        return workingDirectory;
    }

    /// `-iquote`
    public PreprocessorOptions quoteDirectory(Path directory) {
        quoteDirectories.add(directory);
        return this;
    }

    /// `-I`
    public PreprocessorOptions includeDirectory(Path directory) {
        directories.add(directory);
        return this;
    }

    /// `-isystem`
    public PreprocessorOptions systemDirectory(Path directory) {
        systemDirectories.add(directory);
        return this;
    }

    /// `-include`
    public PreprocessorOptions include(Path file) {
        forcedIncludes.add(file);
        return this;
    }

    /// `-imacros`
    public PreprocessorOptions includeMacros(Path file) {
        macroFiles.add(file);
        return this;
    }

    /// `-idirafter`
    public PreprocessorOptions lastDirectory(Path directory) {
        lastDirectories.add(directory);
        return this;
    }

    /// `--sysroot`: the folder that the system's directories are under.
    public PreprocessorOptions systemRoot(Path root) {
        systemRoot = root.getNameCount() == 0 ? "" : root.toString();
        return this;
    }

    /// `-undef`
    public PreprocessorOptions withoutSystemMacros() {
        systemMacros = false;
        return this;
    }

    /// `-P`
    public PreprocessorOptions withoutLineMarkers() {
        lineMarkers = false;
        return this;
    }

    /// `-C`: preprocessed text keeps the comments that are outside directives.
    public PreprocessorOptions keepComments() {
        comments = true;
        return this;
    }

    public PreprocessorOptions showMacros(ShownMacros shown) {
        shownMacros = shown;
        return this;
    }

    /// `-MG`: a header that cannot be found is listed as included, and is no error.
    public PreprocessorOptions assumeMissingHeadersAreGenerated() {
        missingHeadersAreGenerated = true;
        return this;
    }

    /// `-H`: `lines` receives the name of each header as it is opened, after a dot for each level of nesting.
    public PreprocessorOptions traceHeaders(Consumer<String> lines) {
        headerTrace = lines;
        return this;
    }

    /// `-fmacro-prefix-map`: how `__FILE__` spells paths.
    public PrefixMap macroPaths() {
        return macroPaths;
    }

    /// The directories on the disk that are searched for `<name>`, or if `quoted`, those that are only for `"name"`.
    public List<String> searchPath(boolean quoted) {
        return new HeaderSearch(this, dialect).directoriesOnDisk(quoted);
    }

    /// `-nostdinc`
    public PreprocessorOptions withoutStandardDirectories() {
        standardDirectories = false;
        return this;
    }

    /// Fixes `__DATE__` and `__TIME__` at so many seconds after 1970, as `SOURCE_DATE_EPOCH` asks.
    public PreprocessorOptions timestamp(long epochSeconds) {
        timestamp = epochSeconds;
        return this;
    }

    /// Tells `__has_attribute` and `__has_builtin` which names the rest of the compiler supports.
    public PreprocessorOptions features(Predicate<String> isAttribute, Predicate<String> isBuiltin) {
        attributes = isAttribute;
        builtins = isBuiltin;
        return this;
    }

    /// The `#define` and `#undef` lines that `-D` and `-U` stand for, for other languages' preprocessors.
    public List<String> macroDirectives() {
        return macroDirectives.stream().filter(line -> line.startsWith("#")).toList();
    }

    /// The folders given with `-I`.
    public List<Path> includeDirectories() {
        return List.copyOf(directories);
    }

    /// As in gcc, a definition ends at its first newline, so that an option can never smuggle in a second directive.
    private static String firstLine(String text) {
        return text.lines().findFirst().orElse("");
    }
}
