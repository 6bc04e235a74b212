package dev.whet.cli;

import java.nio.file.Files;
import java.nio.file.Path;

/// `-fprofile-generate` and `-fprofile-use`, which the compile server leaves to its client.
final class ProfileFlags {
    private static final String DEFAULT_PROFILE = "whet.profile";

    private ProfileFlags() {}

    /// As in gcc, the path may be a folder's.
    static void apply(String flag, String path, CcRequest request) {
        Path file = Path.of(path);
        if (path.endsWith("/") || Files.isDirectory(file.toAbsolutePath())) file = file.resolve(DEFAULT_PROFILE);
        if (flag.startsWith("-fprofile-use")) {
            request.options.useProfile(file);
            request.accessories.add(file);
        } else {
            request.options.generateProfile(file);
        }
    }
}
