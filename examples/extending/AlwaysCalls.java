import dev.whet.analysis.dataflow.Dataflow;
import dev.whet.analysis.dataflow.FlowGraph;
import dev.whet.ir.Block;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.opt.PassContext;
import dev.whet.pipeline.Plugin;
import dev.whet.pipeline.Stages;
import dev.whet.pipeline.UserStage;

/// An analysis by the dataflow solver, with one fact: "every path to here has made a call". Run it with `--remarks`.
public final class AlwaysCalls implements Plugin {
    private static final long HAS_CALLED = 1;

    @Override
    public void extend(Stages stages) {
        stages.add(UserStage.onFunctions("always-calls", "find returns that no call precedes", AlwaysCalls::run));
    }

    private static void run(Function function, PassContext context) {
        FlowGraph graph = FlowGraph.of(function);
        Dataflow.Transfer transfer = (node, facts) -> calls(graph.block(node)) ? HAS_CALLED : facts;
        var problem = new Dataflow(Dataflow.Direction.FORWARD, Dataflow.Meet.INTERSECTION, Dataflow.NONE, transfer);
        Dataflow.Solution solution = problem.solve(graph);
        for (int node = 0; node < graph.size(); node++) {
            Instruction last = graph.block(node).terminator();
            if (last.op() == Op.RETURN && (solution.out(node) & HAS_CALLED) == 0) {
                context.remarks().missed(last, "'%s' can return without having called anything", function.name());
            }
        }
    }

    private static boolean calls(Block block) {
        return block.instructions().stream().anyMatch(instruction -> instruction.op() == Op.CALL);
    }
}
