package dev.whet.cli;

import static dev.whet.cli.Commands.run;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;

/// `whet cc` as the launcher lays it out, with the real client, server and `bin` folder, but made from the classes
/// under test. Every user can run it, as distccd gives up root's rights.
final class Installation implements AutoCloseable {
    private final Path root;

    Installation(Path root) throws IOException, InterruptedException {
        this.root = root;
        Path classes = Files.createDirectories(root.resolve("target/launcher/classes"));
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            if (Files.isDirectory(Path.of(entry)))
                run("cp", "-R", entry + "/.", classes).succeeded();
        }
        Files.createFile(classes.resolveSibling("whet.jar"));
        Files.createDirectory(root.resolve("run"));
        run("cp", "-R", "bin", root).succeeded();

        String java = "'%s/bin/java' -ea -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData -cp '%s'"
                .formatted(System.getProperty("java.home"), classes);
        script("scripts/server", "LC_ALL=C.UTF-8 exec %s %s \"$@\"".formatted(java, Server.class.getName()));
        script("whet", """
                export LC_ALL=C.UTF-8
                [ "$WHET_SERVER" != off ] || exec %1$s %2$s "$@"
                shift
                exec %1$s -Xint --enable-native-access=ALL-UNNAMED %3$s '%4$s' "$@"
                """.formatted(java, Main.class.getName(), Client.class.getName(), root));
        run("chmod", "-R", "a+rX", root).succeeded();
    }

    Path path(String name) {
        return root.resolve(name);
    }

    /// A shell command in which `$CC` is `bin/whet-cc`. It sees none of the user's settings, such as distcc's hosts.
    ProcessBuilder shell(Path folder, String text) {
        var command = new ProcessBuilder("sh", "-ec", text).directory(folder.toFile());
        command.environment().keySet().retainAll(List.of("PATH"));
        command.environment().put("HOME", folder.toString());
        command.environment().put("XDG_RUNTIME_DIR", path("run").toString());
        command.environment().put("CC", path("bin/whet-cc").toString());
        return command;
    }

    @Override
    public void close() {
        ServerTest.serversUnder(root).forEach(ServerTest::kill);
    }

    private void script(String name, String body) throws IOException {
        Files.createDirectories(path(name).getParent());
        Files.writeString(path(name), "#!/bin/sh\n" + body + "\n");
        Files.setPosixFilePermissions(path(name), PosixFilePermissions.fromString("rwxr-xr-x"));
    }
}
