package dev.whet.target.x64.cpu;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/// A group of instructions beyond the first x86-64 processors' that Whet can use, or that changes how vectors are
/// passed.
public enum Feature {
    POPCNT("popcnt"),
    /// With SSE4.1.
    SSE4_2("sse4_2"),
    LZCNT("abm"),
    BMI("bmi1"),
    BMI2("bmi2"),
    /// Whet uses none of its instructions without AVX2.
    AVX("avx"),
    AVX2("avx2"),
    FMA("fma"),
    /// Whet uses none of its instructions.
    AVX512("avx512f");

    /// The psABI's x86-64-v2.
    public static final Set<Feature> V2 = Set.of(POPCNT, SSE4_2);

    /// The processors between two levels.
    public static final Set<Feature> V2_WITH_AVX = Set.of(POPCNT, SSE4_2, AVX);

    /// The psABI's x86-64-v3.
    public static final Set<Feature> V3 = Set.of(POPCNT, SSE4_2, LZCNT, BMI, BMI2, AVX, AVX2, FMA);

    /// The psABI's x86-64-v4.
    public static final Set<Feature> V4 = Set.of(values());

    private final String kernelName;

    Feature(String kernelName) {
        this.kernelName = kernelName;
    }

    /// What this machine's processor has and its kernel supports; nothing where Linux does not say.
    public static Set<Feature> ofHost() {
        Set<Feature> features = EnumSet.noneOf(Feature.class);
        try (BufferedReader lines = Files.newBufferedReader(Path.of("/proc/cpuinfo"))) {
            String line = lines.readLine();
            while (line != null && !line.startsWith("flags")) {
                line = lines.readLine();
            }
            List<String> flags = line == null ? List.of() : List.of(line.split(" ", -1));
            for (Feature feature : values()) {
                if (flags.contains(feature.kernelName)) features.add(feature);
            }
        } catch (IOException _) {
            features.clear();
        }
        return features;
    }
}
