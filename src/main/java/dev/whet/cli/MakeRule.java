package dev.whet.cli;

import dev.whet.pipeline.UsageException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The `-M` family of options: a rule that tells `make` which headers an object depends on.
final class MakeRule {
    final List<String> targets = new ArrayList<>();

    /// `-MD` and `-MMD`: write the rule besides compiling.
    boolean alongside;

    /// `-MP`: give each header an empty rule, so that `make` survives its removal.
    boolean emptyRules;

    /// `-M` and `-MD`, as against `-MM` and `-MMD`.
    boolean systemHeaders;

    /// Not so under `-Wp,-MD`, where the target is named after the source.
    boolean knowsOutput = true;

    /// Whether the rule goes at the end of its file, which other compilations share.
    boolean appends;

    @Nullable
    Path file;

    private boolean namesSource = true;

    /// Obeys `DEPENDENCIES_OUTPUT` or else `SUNPRO_DEPENDENCIES`: a file, and after a space a target, if any.
    void askBy(Map<String, String> environment) {
        String value = environment.getOrDefault("DEPENDENCIES_OUTPUT", "");
        boolean sunStyle = value.isEmpty();
        if (sunStyle) value = environment.getOrDefault("SUNPRO_DEPENDENCIES", "");
        if (value.isEmpty()) return;
        int space = value.indexOf(' ');
        if (space >= 0) targets.add(value.substring(space + 1));
        if (file == null) file = Path.of(space < 0 ? value : value.substring(0, space));
        alongside = true;
        appends = true;
        knowsOutput = false;
        systemHeaders = sunStyle;
        namesSource = !sunStyle;
    }

    byte[] text(Path defaultTarget, Path source, List<String> included) {
        List<String> headers = new ArrayList<>();
        for (String header : included) headers.add(plain(header));
        var text = new StringBuilder(
                targets.isEmpty() ? escape(plain(defaultTarget.toString())) : String.join(" ", targets));
        text.append(':');
        if (namesSource && !Inputs.isStandardInput(source)) text.append(' ').append(escape(plain(source.toString())));
        for (String header : headers) {
            text.append(" \\\n ").append(escape(header));
        }
        text.append('\n');
        for (String header : emptyRules ? headers : List.<String>of()) {
            text.append(escape(header)).append(":\n");
        }
        return text.toString().getBytes(StandardCharsets.UTF_8);
    }

    /// gcc drops a leading `./`, and scripts that edit its rules count on that.
    private static String plain(String name) {
        int start = 0;
        while (name.startsWith("./", start) && !name.startsWith(".//", start)) start += 2;
        return name.substring(start);
    }

    static String escape(String name) {
        if (name.contains("\n")) throw new UsageException("make cannot name a file that has a line break in its name");
        var text = new StringBuilder();
        int backslashes = 0;
        for (int i = 0; i < name.length(); i++) {
            char c = name.charAt(i);
            switch (c) {
                // Only before a blank does make take two backslashes for one.
                case ' ', '\t' -> text.repeat('\\', backslashes + 1);
                case '#' -> text.append('\\');
                case '$' -> text.append('$');
                default -> {}
            }
            text.append(c);
            backslashes = c == '\\' ? backslashes + 1 : 0;
        }
        return text.toString();
    }
}
