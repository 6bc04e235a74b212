package dev.whet.cli;

import dev.whet.pipeline.UsageException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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

    @Nullable
    Path file;

    byte[] text(Path defaultTarget, Path source, List<String> included) {
        List<String> headers = new ArrayList<>();
        for (String header : included) headers.add(plain(header));
        var text = new StringBuilder(
                targets.isEmpty() ? escape(plain(defaultTarget.toString())) : String.join(" ", targets));
        text.append(':');
        if (!Inputs.isStandardInput(source)) text.append(' ').append(escape(plain(source.toString())));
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
        return name.replace("$", "$$").replace("#", "\\#").replace(" ", "\\ ").replace("\t", "\\\t");
    }
}
