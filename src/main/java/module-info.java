/// Whet, an optimizing compiler. Library users start at `dev.whet.pipeline.Whet`.
module dev.whet {
    requires info.picocli;
    requires static transitive org.jspecify;

    exports dev.whet.pipeline;
    exports dev.whet.source;
    exports dev.whet.tree;
    exports dev.whet.ir;
    exports dev.whet.lang.diesel;
    exports dev.whet.lang.diesel.tree;
    exports dev.whet.lang.c.lex;
    exports dev.whet.lang.c.preprocess;

    opens dev.whet.cli to
            info.picocli;
}
