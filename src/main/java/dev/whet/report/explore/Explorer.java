package dev.whet.report.explore;

import dev.whet.pipeline.Language;
import dev.whet.pipeline.Options;
import dev.whet.pipeline.Workload;
import dev.whet.source.CompileException;
import dev.whet.source.SourceFile;
import dev.whet.source.Sources;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Makes one self-contained web page that shows every stage of a compilation.
public final class Explorer {
    /// One way to compile.
    ///
    /// @param options makes them afresh, since counting takes a compilation for each stage
    public record Pipeline(String name, Supplier<Options> options) {}

    /// What to explore.
    ///
    /// @param functions the names of those to show; none stands for all
    /// @param workload how to run the program, if its blocks are to be counted
    public record Subject(
            SourceFile file,
            Language language,
            List<String> functions,
            @Nullable Workload workload) {}

    private final Subject subject;
    private final List<Trace> traces;
    private final GraphLayout layout = LayoutLibrary.load();

    /// Compiles the file under each pipeline.
    ///
    /// @param pipelines one, or two to set side by side
    public Explorer(Subject subject, List<Pipeline> pipelines, Consumer<String> messages) {
        this.subject = subject;
        this.traces = pipelines.stream()
                .map(pipeline -> new Trace(pipeline, subject, messages))
                .toList();
    }

    public String page() {
        Map<String, PageData.Entry> entries = new LinkedHashMap<>();
        for (Trace trace : traces) {
            trace.recorder
                    .histories()
                    .forEach((name, history) -> entries.putIfAbsent(name, entry(trace, name, history)));
        }
        if (entries.isEmpty())
            throw new CompileException(Sources.NONE, "'" + subject.file().name() + "' has no function to show");
        var index = new PageData.Index(
                subject.file().name(), traces.stream().map(Trace::export).toList(), List.copyOf(entries.values()));
        return Page.write(index, entries.keySet().stream().map(this::export));
    }

    private static PageData.Entry entry(Trace trace, String name, History history) {
        return new PageData.Entry(
                trace.recorder.titleOf(name), (int) history.firstIr().rows().count());
    }

    private PageData.Subject export(String function) {
        var excerpts = new Excerpts();
        List<Exporter> exporters = new ArrayList<>();
        for (Trace trace : traces) {
            History history = trace.recorder.histories().getOrDefault(function, new History(subject.language()));
            exporters.add(new Exporter(trace, function, history, excerpts));
        }
        exporters.forEach(Exporter::includeSource);
        return new PageData.Subject(
                excerpts.finish(subject.file()),
                exporters.stream().map(exporter -> exporter.export(layout)).toList());
    }
}
