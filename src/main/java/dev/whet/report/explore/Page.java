package dev.whet.report.explore;

import static java.util.Objects.requireNonNull;

import com.google.gson.Gson;
import dev.whet.report.Digests;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/// Puts the data, the script and the style into one file of HTML.
///
/// Each function's data is gzipped and in Base64. So a page is small, unpacks only what is looked at, and holds none of
/// the user's text where a browser would parse it. Its security policy allows one script, and no network.
final class Page {
    /// They share one scope, and only the last does anything as it loads.
    private static final List<String> SCRIPTS = List.of(
            "dom",
            "data",
            "selection",
            "listing",
            "stages",
            "source",
            "graph",
            "facts",
            "trail",
            "registers",
            "evaluations",
            "compare",
            "picker",
            "keys",
            "main");

    private static final List<String> STYLES = List.of("theme", "frame", "code", "charts");
    private static final Gson GSON = new Gson();

    private Page() {}

    static String write(PageData.Index index, Stream<PageData.Subject> functions) {
        String script = join(SCRIPTS, ".js");
        String data = Stream.concat(Stream.of(index), functions)
                .map(part -> "<script type=\"application/gzip\">" + pack(part) + "</script>\n")
                .collect(Collectors.joining());
        return resource("page.html")
                .replace("{{hash}}", hashOf(script))
                .replace("{{style}}", join(STYLES, ".css"))
                .replace("{{script}}", script)
                .replace("{{data}}", data);
    }

    private static String pack(Object part) {
        var packed = new ByteArrayOutputStream();
        try (var zipper = new GZIPOutputStream(packed)) {
            zipper.write(GSON.toJson(part).getBytes(StandardCharsets.UTF_8));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return Base64.getEncoder().encodeToString(packed.toByteArray());
    }

    private static String hashOf(String script) {
        return Base64.getEncoder().encodeToString(Digests.sha256().digest(script.getBytes(StandardCharsets.UTF_8)));
    }

    private static String join(List<String> names, String extension) {
        return names.stream().map(name -> resource(name + extension)).collect(Collectors.joining("\n"));
    }

    /// A browser hashes a script after it has made each line end in a line feed, whatever a checkout did to them.
    private static String resource(String name) {
        try (InputStream in = requireNonNull(Page.class.getResourceAsStream(name))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8).replace("\r\n", "\n");
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
