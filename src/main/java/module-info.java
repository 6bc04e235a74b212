/// Whet, an optimizing compiler. Library users start at `dev.whet.pipeline.Whet`.
module dev.whet {
    requires info.picocli;
    requires static transitive org.jspecify;
}
