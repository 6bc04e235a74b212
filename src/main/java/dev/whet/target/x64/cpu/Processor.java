package dev.whet.target.x64.cpu;

import java.util.EnumSet;
import java.util.Set;

/// The processor that code is made for.
///
/// @param contracts whether a product and a sum may be rounded once instead of twice (`-ffp-contract=fast`)
public record Processor(Set<Feature> features, boolean contracts) {
    public static final Processor BASELINE = new Processor(Set.of(), false);

    public boolean has(Feature feature) {
        return features.contains(feature);
    }

    /// This processor for code that runs in Whet's own process, which meets no object compiled with the same flags and
    /// so need not refuse the vectors that such an object would pass in registers that Whet does not use.
    public Processor inProcess() {
        Set<Feature> used = EnumSet.noneOf(Feature.class);
        used.addAll(features);
        used.remove(Feature.AVX512);
        if (!has(Feature.AVX2)) used.remove(Feature.AVX);
        return new Processor(used, contracts);
    }

    public boolean fusesProducts() {
        return contracts && has(Feature.FMA);
    }
}
