package dev.whet.target.x64.cpu;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The x86-64 processors that `-march=` and `-mtune=` can name, each at the highest level of the psABI that it meets.
public final class ProcessorNames {
    private ProcessorNames() {}

    /// What code for the processor called `name` may use, or null if there is no such processor.
    public static @Nullable Set<Feature> featuresOf(String name) {
        return switch (name) {
            case "native" -> Feature.ofHost();
            case "x86-64", "amdfam10", "athlon-fx", "athlon64", "athlon64-sse3", "atom", "barcelona" -> Set.of();
            case "bonnell", "btver1", "core2", "eden-x2", "eden-x4", "k8", "k8-sse3", "nano" -> Set.of();
            case "nano-1000", "nano-2000", "nano-3000", "nano-x2", "nano-x4", "nocona", "opteron" -> Set.of();
            case "opteron-sse3" -> Set.of();
            case "x86-64-v2", "nehalem", "corei7", "westmere", "silvermont", "slm", "goldmont" -> Feature.V2;
            case "goldmont-plus", "tremont" -> Feature.V2;
            case "sandybridge", "corei7-avx", "ivybridge", "core-avx-i" -> Feature.V2_WITH_AVX;
            case "bdver1", "bdver2", "bdver3", "btver2" -> Feature.V2_WITH_AVX;
            case "x86-64-v3", "haswell", "core-avx2", "broadwell", "skylake", "alderlake", "raptorlake" -> Feature.V3;
            case "meteorlake", "arrowlake", "sierraforest", "bdver4", "znver1", "znver2", "znver3" -> Feature.V3;
            case "x86-64-v4", "skylake-avx512", "cannonlake", "cascadelake", "cooperlake" -> Feature.V4;
            case "icelake-client", "icelake-server", "tigerlake", "rocketlake", "sapphirerapids" -> Feature.V4;
            case "emeraldrapids", "graniterapids", "knl", "knm", "znver4", "znver5" -> Feature.V4;
            default -> null;
        };
    }
}
