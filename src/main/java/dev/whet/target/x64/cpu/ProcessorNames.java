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
            case "x86-64-v2", "nehalem", "corei7", "westmere", "sandybridge", "corei7-avx" -> Feature.V2;
            case "ivybridge", "core-avx-i", "silvermont", "slm", "goldmont", "goldmont-plus" -> Feature.V2;
            case "tremont", "bdver1", "bdver2", "bdver3", "btver2" -> Feature.V2;
            case "x86-64-v3", "x86-64-v4", "haswell", "core-avx2", "broadwell", "skylake" -> Feature.V3;
            case "skylake-avx512", "cannonlake", "cascadelake", "cooperlake", "icelake-client" -> Feature.V3;
            case "icelake-server", "tigerlake", "rocketlake", "alderlake", "raptorlake", "meteorlake" -> Feature.V3;
            case "arrowlake", "sierraforest", "sapphirerapids", "emeraldrapids", "graniterapids" -> Feature.V3;
            case "knl", "knm", "bdver4", "znver1", "znver2", "znver3", "znver4", "znver5" -> Feature.V3;
            default -> null;
        };
    }
}
