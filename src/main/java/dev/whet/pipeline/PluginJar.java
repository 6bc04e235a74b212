package dev.whet.pipeline;

import dev.whet.source.CompileException;
import dev.whet.source.Sources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceLoader;

/// Finds the [Plugin]s in a jar.
public final class PluginJar {
    /// Marks a plug-in's frames in a stack trace.
    static final String LOADER_NAME = "whet-plugin";

    private PluginJar() {}

    /// The plug-ins that the jar lists for `ServiceLoader`. Its classes stay loaded for as long as they are used.
    public static List<Plugin> load(Path jar) {
        String subject = "the plug-in '" + jar + "'";
        if (!Files.isRegularFile(jar)) throw new CompileException(Sources.NONE, subject + " does not exist");
        List<Plugin> plugins = PluginGuard.call(subject + " cannot be loaded", () -> {
            ClassLoader loader = loaderOf(jar);
            return ServiceLoader.load(Plugin.class, loader).stream()
                    .filter(provider -> loader.equals(provider.type().getClassLoader()))
                    .map(ServiceLoader.Provider::get)
                    .toList();
        });
        if (plugins.isEmpty()) {
            throw new CompileException(
                    Sources.NONE,
                    subject + " is no jar that lists a " + Plugin.class.getName()
                            + "; 'whet plugin FILE.java' makes one");
        }
        return plugins;
    }

    /// A loader for a jar or a folder of classes, which can see Whet's own.
    public static URLClassLoader loaderOf(Path classes) {
        try {
            return new URLClassLoader(LOADER_NAME, new URL[] {classes.toUri().toURL()}, Plugin.class.getClassLoader());
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }
}
