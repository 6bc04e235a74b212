package dev.whet.lang.c.preprocess;

import static java.util.Objects.requireNonNull;

import dev.whet.lang.c.lex.Dialect;
import dev.whet.source.SourceFile;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Finds and reads headers, in gcc's order: beside the including file and in `-iquote` directories (for quoted names
/// only), then `-I`, `-isystem`, Whet's own headers, the system's and `-idirafter`.
/// Each path is tried on the disk only once.
final class HeaderSearch {
    /// The directory that Whet's own headers appear to be in. They are resources of this package.
    private static final String OWN_DIRECTORY = "<whet>/";

    private static final String OWN_RESOURCES = "dev/whet/lang/c/preprocess/include/";

    private static final Set<String> OWN_HEADERS = Set.of(
            "predefined.h",
            "sys/cdefs.h",
            "float.h",
            "iso646.h",
            "limits.h",
            "stdalign.h",
            "stdarg.h",
            "stdatomic.h",
            "stdbool.h",
            "stdckdint.h",
            "stddef.h",
            "stdint.h",
            "stdnoreturn.h",
            "tgmath.h",
            "unwind.h",
            "cpuid.h",
            "mm_malloc.h",
            "mmintrin.h",
            "xmmintrin.h",
            "emmintrin.h",
            "immintrin.h",
            "x86intrin.h");

    private static final List<String> SYSTEM_DIRECTORIES =
            List.of("/usr/local/include/", "/usr/include/x86_64-linux-gnu/", "/usr/include/");

    /// The value of [Found#directory] for a file that was not found through the list of directories.
    static final int UNLISTED = -1;

    private final List<String> directories = new ArrayList<>();
    private final int firstAngled;
    private final int firstSystem;
    private final Dialect dialect;
    private final Path workingDirectory;
    private final Map<String, @Nullable Header> headers = new HashMap<>();

    /// @param directory the index of the directory that holds the header, where `#include_next` goes on from
    record Found(Header header, int directory, boolean system) {}

    HeaderSearch(PreprocessorOptions options, Dialect dialect) {
        this.dialect = dialect;
        this.workingDirectory = options.workingDirectory;
        List<String> standard = new ArrayList<>();
        if (options.standardDirectories) {
            for (String directory : SYSTEM_DIRECTORIES) standard.add(options.systemRoot + directory);
        }
        // Naming a directory again must not move it, or `#include_next` would find the wrong file. So the lists claim
        // their directories in this order, which also keeps the C library's behind Whet's headers, which amend them.
        Set<String> claimed = new HashSet<>();
        for (String directory : standard) claimed.add(identity(directory));
        List<String> system = unclaimed(options.systemDirectories, claimed, options.systemRoot);
        List<String> last = unclaimed(options.lastDirectories, claimed, options.systemRoot);
        List<String> user = unclaimed(options.directories, claimed, options.systemRoot);

        directories.addAll(unclaimed(options.quoteDirectories, new HashSet<>(), options.systemRoot));
        firstAngled = directories.size();
        directories.addAll(user);
        firstSystem = directories.size();
        directories.addAll(system);
        if (options.standardDirectories) directories.add(OWN_DIRECTORY);
        directories.addAll(standard);
        directories.addAll(last);
    }

    /// The directories that have not been named before. A leading `=` stands for the system's root.
    private List<String> unclaimed(List<Path> named, Set<String> claimed, String systemRoot) {
        List<String> fresh = new ArrayList<>();
        for (Path directory : named) {
            String name = prefix(directory);
            if (name.startsWith("=")) name = systemRoot + name.substring(1);
            if (claimed.add(identity(name))) fresh.add(name);
        }
        return fresh;
    }

    /// The same for each path to a directory.
    private String identity(String directory) {
        try {
            return locate(directory).toPath().toRealPath().toString();
        } catch (IOException _) {
            return directory;
        }
    }

    private static String prefix(Path directory) {
        String name = directory.toString();
        return name.isEmpty() || name.endsWith("/") ? name : name + "/";
    }

    /// Looks for `name` on behalf of the file `from`; with `next`, only in the directories after that file's.
    @Nullable
    Found find(HeaderName name, Found from, boolean next) {
        boolean resumes = next && from.directory != UNLISTED;
        boolean absolute = name.path().startsWith("/");
        if (absolute || (!name.angled() && !resumes)) {
            Header header = read(absolute ? name.path() : from.header.directoryPrefix() + name.path());
            if (header != null) return new Found(header, UNLISTED, from.system);
            if (absolute) return null;
        }
        for (int i = resumes ? from.directory + 1 : name.angled() ? firstAngled : 0; i < directories.size(); i++) {
            Header header = read(directories.get(i) + name.path());
            if (header != null) return new Found(header, i, i >= firstSystem || from.system);
        }
        return null;
    }

    List<String> directoriesOnDisk(boolean quoted) {
        return (quoted ? directories.subList(0, firstAngled) : directories.subList(firstAngled, directories.size()))
                .stream()
                        .filter(name -> locate(name).isDirectory())
                        .map(name -> Path.of(name).toString())
                        .toList();
    }

    /// Tools that read line markers take a name in angle brackets to be no file, and look for any other on the disk.
    static String nameForTools(String name) {
        return name.startsWith(OWN_DIRECTORY) ? "<whet/" + name.substring(OWN_DIRECTORY.length()) + ">" : name;
    }

    static boolean isOwn(Header header) {
        return header.file.name().startsWith(OWN_DIRECTORY);
    }

    /// The definitions that every translation unit starts with.
    Header predefined() {
        return requireNonNull(read(OWN_DIRECTORY + "predefined.h"));
    }

    private @Nullable Header read(String path) {
        if (headers.containsKey(path)) return headers.get(path);
        try {
            byte[] bytes = path.startsWith(OWN_DIRECTORY) ? readOwn(path) : readFromDisk(path);
            Header header = bytes == null ? null : new Header(new SourceFile(path, bytes), dialect);
            headers.put(path, header);
            return header;
        } catch (IOException failure) {
            throw new UncheckedIOException(path, failure);
        }
    }

    private static byte @Nullable [] readOwn(String path) throws IOException {
        String name = path.substring(OWN_DIRECTORY.length());
        if (!OWN_HEADERS.contains(name)) return null;
        // Asking the class instead would first open the JDK's own image.
        try (InputStream resource = HeaderSearch.class.getModule().getResourceAsStream(OWN_RESOURCES + name)) {
            return requireNonNull(resource).readAllBytes();
        }
    }

    /// Whether two paths lead to one file.
    boolean isSameFile(Header first, Header second) {
        try {
            return Files.isSameFile(
                    locate(first.file.name()).toPath(),
                    locate(second.file.name()).toPath());
        } catch (IOException _) {
            return false; // One of them is not on the disk.
        }
    }

    private File locate(String path) {
        return new File(path.startsWith("/") ? path : prefix(workingDirectory) + path);
    }

    /// Only regular files count: a device or a pipe might never end.
    private byte @Nullable [] readFromDisk(String path) throws IOException {
        File file = locate(path);
        if (path.equals("/dev/null")) return new byte[0];
        if (!file.isFile()) return null;
        try (InputStream in = new FileInputStream(file)) {
            return in.readAllBytes();
        }
    }
}
