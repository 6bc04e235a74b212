package dev.whet.report.explore;

import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/// Loads the layout library from `lib/layout` beside Whet's jar, unless the class path has it.
///
/// It is kept off the class path because a JVM with a start-up cache opens every jar there, whatever the command.
final class LayoutLibrary extends URLClassLoader {
    private static final String CLIENT = "dev.whet.report.explore.ElkLayout";

    private LayoutLibrary(URL[] places) {
        super(places, LayoutLibrary.class.getClassLoader());
    }

    static GraphLayout load() {
        try {
            Class<?> client = new LayoutLibrary(places()).loadClass(CLIENT);
            return client.asSubclass(GraphLayout.class).getConstructor().newInstance();
        } catch (IOException | URISyntaxException | ReflectiveOperationException failure) {
            throw new IllegalStateException("cannot load the layout library", failure);
        }
    }

    private static URL[] places() throws IOException, URISyntaxException {
        URL whet = LayoutLibrary.class.getProtectionDomain().getCodeSource().getLocation();
        List<URL> places = new ArrayList<>(List.of(whet));
        Path folder = Path.of(whet.toURI()).resolveSibling("lib/layout");
        if (Files.isDirectory(folder)) {
            try (Stream<Path> jars = Files.list(folder)) {
                for (Path jar : jars.sorted().toList()) places.add(jar.toUri().toURL());
            }
        }
        return places.toArray(URL[]::new);
    }

    /// The class that uses the library must be this loader's own, in order to see it.
    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!name.startsWith(CLIENT)) return super.loadClass(name, resolve);
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : findClass(name);
    }
}
