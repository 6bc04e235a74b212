package dev.whet.cli;

import dev.whet.target.x64.cpu.Feature;
import dev.whet.target.x64.cpu.Processor;
import dev.whet.target.x64.cpu.ProcessorNames;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Reads the flags that choose a processor: `-march=`, `-mtune=`, `-mno-` a feature, and `-ffp-contract=`.
///
/// A flag such as `-mavx2` is not among them: build scripts take it to promise that feature's intrinsics.
final class MachineFlags {
    private final Set<Feature> removed = EnumSet.noneOf(Feature.class);
    private Set<Feature> ofProcessor = Set.of();
    private boolean contracts;

    /// Says whether the flag is one of these.
    boolean accept(String flag) {
        if (flag.startsWith("-march=")) {
            Set<Feature> features = ProcessorNames.featuresOf(flag.substring("-march=".length()));
            if (features == null) throw GccFlags.unsupported(flag);
            ofProcessor = features;
            return true;
        }
        if (flag.startsWith("-mtune=")) return canTuneFor(flag.substring("-mtune=".length()));
        if (flag.equals("-ffp-contract=fast") || flag.equals("-ffp-contract=on") || flag.equals("-ffp-contract=off")) {
            contracts = flag.endsWith("fast");
            return true;
        }
        Set<Feature> named = flag.startsWith("-mno-") ? ruledOutBy(flag.substring("-mno-".length())) : null;
        if (named != null) removed.addAll(named);
        return named != null;
    }

    Processor processor() {
        Set<Feature> features = EnumSet.noneOf(Feature.class);
        features.addAll(ofProcessor);
        features.removeAll(removed);
        return new Processor(features, contracts);
    }

    /// Whet's code is the same for every processor of a level, so the name is only checked.
    private static boolean canTuneFor(String name) {
        return switch (name) {
            case "generic", "intel", "native" -> true;
            default -> ProcessorNames.featuresOf(name) != null;
        };
    }

    private static @Nullable Set<Feature> ruledOutBy(String name) {
        return switch (name) {
            case "sse3", "ssse3", "sse4", "sse4.1", "sse4.2" ->
                Set.of(Feature.SSE4_2, Feature.AVX, Feature.AVX2, Feature.FMA, Feature.AVX512);
            case "avx" -> Set.of(Feature.AVX, Feature.AVX2, Feature.FMA, Feature.AVX512);
            case "avx2" -> Set.of(Feature.AVX2, Feature.AVX512);
            case "avx512f" -> Set.of(Feature.AVX512);
            case "fma" -> Set.of(Feature.FMA);
            case "popcnt" -> Set.of(Feature.POPCNT);
            case "lzcnt" -> Set.of(Feature.LZCNT);
            case "bmi" -> Set.of(Feature.BMI);
            case "bmi2" -> Set.of(Feature.BMI2);
            default -> null;
        };
    }
}
