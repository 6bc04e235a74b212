package dev.whet.target.x64.cpu;

import java.util.Set;

/// The processor that code is made for.
///
/// @param contracts whether a product and a sum may be rounded once instead of twice (`-ffp-contract=fast`)
public record Processor(Set<Feature> features, boolean contracts) {
    public static final Processor BASELINE = new Processor(Set.of(), false);

    public boolean has(Feature feature) {
        return features.contains(feature);
    }

    public boolean fusesProducts() {
        return contracts && has(Feature.FMA);
    }
}
