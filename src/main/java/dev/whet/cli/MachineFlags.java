package dev.whet.cli;

import dev.whet.target.x64.cpu.Feature;
import dev.whet.target.x64.cpu.Processor;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Reads the flags that choose a processor: `-march=`, `-mno-` a feature, and `-ffp-contract=`.
///
/// A flag such as `-mavx2` is not among them: build scripts take it to promise that feature's intrinsics.
final class MachineFlags {
    private static final String V2_PROCESSORS = """
            x86-64-v2 nehalem corei7 westmere sandybridge corei7-avx ivybridge core-avx-i silvermont slm goldmont \
            goldmont-plus tremont bdver1 bdver2 bdver3 btver2""";
    private static final String V3_PROCESSORS = """
            x86-64-v3 x86-64-v4 haswell core-avx2 broadwell skylake skylake-avx512 cannonlake cascadelake cooperlake \
            icelake-client icelake-server tigerlake rocketlake alderlake raptorlake meteorlake arrowlake sierraforest \
            sapphirerapids emeraldrapids graniterapids knl knm bdver4 znver1 znver2 znver3 znver4 znver5""";

    private final Set<Feature> removed = EnumSet.noneOf(Feature.class);
    private Set<Feature> ofProcessor = Set.of();
    private boolean contracts;

    /// Says whether the flag is one of these.
    boolean accept(String flag) {
        if (flag.startsWith("-march=")) {
            ofProcessor = featuresOf(flag.substring("-march=".length()));
            return true;
        }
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

    private static Set<Feature> featuresOf(String processor) {
        if (processor.equals("native")) return Feature.ofHost();
        if (!GccFlags.isProcessor(processor)) throw GccFlags.unsupported("-march=" + processor);
        if (List.of(V3_PROCESSORS.split(" ", -1)).contains(processor)) return Feature.V3;
        return List.of(V2_PROCESSORS.split(" ", -1)).contains(processor) ? Feature.V2 : Set.of();
    }

    private static @Nullable Set<Feature> ruledOutBy(String name) {
        return switch (name) {
            case "sse3", "ssse3", "sse4", "sse4.1", "sse4.2" -> Set.of(Feature.SSE4_2, Feature.AVX2, Feature.FMA);
            case "avx" -> Set.of(Feature.AVX2, Feature.FMA);
            case "avx2" -> Set.of(Feature.AVX2);
            case "fma" -> Set.of(Feature.FMA);
            case "popcnt" -> Set.of(Feature.POPCNT);
            case "lzcnt" -> Set.of(Feature.LZCNT);
            case "bmi" -> Set.of(Feature.BMI);
            case "bmi2" -> Set.of(Feature.BMI2);
            default -> null;
        };
    }
}
