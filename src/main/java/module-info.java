/// Whet, an optimizing compiler. Library users start at [dev.whet.jit.Jit] or [dev.whet.pipeline.Whet].
@SuppressWarnings("requires-automatic") // java-diff-utils and ELK name their modules only in their manifests.
module dev.whet {
    requires static com.google.gson;
    requires static info.picocli;
    requires static io.github.javadiffutils;
    requires static org.eclipse.elk.alg.layered;
    requires static org.eclipse.elk.core;
    requires static org.eclipse.elk.graph;
    requires static org.eclipse.emf.common;
    requires static org.eclipse.emf.ecore;
    requires static transitive org.jspecify;

    exports dev.whet.jit;
    exports dev.whet.pipeline;
    exports dev.whet.source;
    exports dev.whet.tree;
    exports dev.whet.rules;
    exports dev.whet.ir;
    exports dev.whet.ir.eval;
    exports dev.whet.ir.text;
    exports dev.whet.analysis;
    exports dev.whet.analysis.dataflow;
    exports dev.whet.opt;
    exports dev.whet.target.x64.cpu;
    exports dev.whet.lang.c.type;
    exports dev.whet.lang.c.tree;
    exports dev.whet.lang.c.rewrite;
    exports dev.whet.lang.diesel;
    exports dev.whet.lang.diesel.tree;
    exports dev.whet.lang.c.lex;
    exports dev.whet.lang.c.preprocess;

    uses dev.whet.pipeline.Plugin;

    opens dev.whet.report.explore to
            com.google.gson;
    opens dev.whet.cli to
            info.picocli;
}
