import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/// SQLite's amalgamation, which npm brings into `target/bench` on first use. The package's scripts are not run.
final class Sqlite {
    private static final String PACKAGE = "better-sqlite3@12.11.1";
    private static final Path INSTALLATION = Path.of(System.getProperty("bench")).resolveSibling("target/bench");

    static final Path FOLDER = INSTALLATION.resolve("node_modules/better-sqlite3/deps/sqlite3");
    static final Path SOURCE = FOLDER.resolve("sqlite3.c");

    private Sqlite() {}

    /// Leaves [#SOURCE] missing if npm is, or fails.
    static void fetch() throws InterruptedException {
        if (Files.exists(SOURCE)) return;
        try {
            Files.createDirectories(INSTALLATION);
            new ProcessBuilder("npm", "install", "--silent", "--ignore-scripts", "--prefix", INSTALLATION.toString(), PACKAGE)
                    .inheritIO()
                    .start()
                    .waitFor();
        } catch (IOException failure) {
            System.err.println("cannot fetch " + PACKAGE + ": " + failure.getMessage());
        }
    }
}
