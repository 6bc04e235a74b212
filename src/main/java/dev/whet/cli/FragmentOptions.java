package dev.whet.cli;

import dev.whet.pipeline.Options;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/// The options that say how a fragment of three-address code starts and ends.
final class FragmentOptions {
    @Option(
            names = "--set",
            split = ",",
            paramLabel = "NAME=VALUE",
            description = "Start a fragment's register with this value.")
    private final Map<String, Integer> inputs = new LinkedHashMap<>();

    @Option(
            names = "--live",
            split = ",",
            paramLabel = "NAME",
            description = "The registers that matter at a fragment's exits; by default, all that it assigns.")
    private @Nullable List<String> live;

    void applyTo(Options options) {
        options.inputs(inputs);
        if (live != null)
            options.live(live.stream().filter(name -> !name.isEmpty()).toList());
    }
}
