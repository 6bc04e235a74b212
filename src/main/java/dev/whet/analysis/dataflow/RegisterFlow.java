package dev.whet.analysis.dataflow;

import dev.whet.analysis.dataflow.Dataflow.Direction;
import dev.whet.analysis.dataflow.Dataflow.Meet;
import dev.whet.ir.Block;
import dev.whet.ir.Instruction;
import dev.whet.ir.Register;
import dev.whet.ir.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// The textbook problems about registers, stated for the solver. Passes, which want only the answer, take liveness
/// from the sparse [Liveness].
public final class RegisterFlow {
    private RegisterFlow() {}

    /// Some path from here reads the register before it assigns it. A phi reads at the end of its predecessor.

    public static Dataflow live(FlowGraph graph, List<Register> batch) {
        Map<Value, Long> bits = new HashMap<>();
        for (int bit = 0; bit < batch.size(); bit++) {
            bits.put(batch.get(bit), 1L << bit);
        }
        long[] read = new long[graph.size()];
        long[] assigned = new long[graph.size()];
        for (int node = 0; node < graph.size(); node++) {
            Block block = graph.block(node);
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                for (int i = 0; !instruction.isPhi() && i < instruction.operandCount(); i++) {
                    read[node] |= bits.getOrDefault(instruction.operand(i), 0L) & ~assigned[node];
                }
                assigned[node] |= instruction.hasResult() ? bits.getOrDefault(instruction.result(), 0L) : 0;
            }
            for (int i = 0; i < block.successorCount(); i++) {
                for (Instruction phi = block.successor(i).first(); phi != null && phi.isPhi(); phi = phi.next()) {
                    read[node] |= bits.getOrDefault(phi.operand(block.outEdge(i).index()), 0L) & ~assigned[node];
                }
            }
        }
        return new Dataflow(
                Direction.BACKWARD, Meet.UNION, Dataflow.NONE, (node, out) -> read[node] | (out & ~assigned[node]));
    }

    /// Some path from the definition to here does not assign its register again.
    public static Dataflow reaching(FlowGraph graph, List<Instruction> batch) {
        Map<Register, Long> ofRegister = new HashMap<>();
        Map<Instruction, Long> bits = new HashMap<>();
        for (int bit = 0; bit < batch.size(); bit++) {
            bits.put(batch.get(bit), 1L << bit);
            ofRegister.merge(batch.get(bit).result(), 1L << bit, (first, second) -> first | second);
        }
        long[] generated = new long[graph.size()];
        long[] killed = new long[graph.size()];
        for (int node = 0; node < graph.size(); node++) {
            for (Instruction instruction = graph.block(node).first();
                    instruction != null;
                    instruction = instruction.next()) {
                long replaced = instruction.hasResult() ? ofRegister.getOrDefault(instruction.result(), 0L) : 0;
                killed[node] |= replaced;
                generated[node] = (generated[node] & ~replaced) | bits.getOrDefault(instruction, 0L);
            }
        }
        return new Dataflow(
                Direction.FORWARD, Meet.UNION, Dataflow.NONE, (node, in) -> generated[node] | (in & ~killed[node]));
    }
}
