package dev.whet.opt.vector;

import dev.whet.analysis.AliasOracle;
import dev.whet.analysis.CostModel;
import dev.whet.analysis.MemoryLocation;
import dev.whet.ir.Access;
import dev.whet.ir.Block;
import dev.whet.ir.Builder;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// Straight-line vectorization: where a block fills adjacent memory with values that are computed alike, computes them
/// as one vector (Larsen and Amarasinghe, "Exploiting Superword Level Parallelism", 2000).
///
///     p.x = q.x + d; p.y = q.y + d     =>     store p, add(load q, splat d)
///
/// Each lane does just what its scalar did. A group of loads or stores happens where the last of them was, so none may
/// pass an access that could overlap it. The scalar code is left for dead-code elimination, and the block is changed
/// only if more of it dies than is added.
public final class VectorizeBlocks implements Pass {
    private static final int MAX_BLOCK_STORES = 128;

    /// Stores that fill one vector, lowest first, and the pack of their values.
    private record Seed(List<Instruction> stores, Pack values) {}

    @Override
    public void run(Function function, PassContext context) {
        AliasOracle oracle = null;
        for (Block block : function.blocks()) {
            List<Instruction> stores = computedStores(block);
            if (stores.size() >= 2
                    && stores.size() <= MAX_BLOCK_STORES
                    && context.costs().widestMove().isVector()) {
                List<List<Instruction>> groups = adjacentGroups(stores);
                if (!groups.isEmpty()) {
                    oracle = oracle == null ? new AliasOracle(function) : oracle;
                    vectorize(new BlockOrder(block), groups, oracle, context);
                }
            }
        }
    }

    /// Merely moving values gains too little for the risk of a stalled load.
    private static List<Instruction> computedStores(Block block) {
        List<Instruction> stores = new ArrayList<>();
        for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
            Instruction source =
                    instruction.op() == Op.STORE ? instruction.operand(1).definition() : null;
            if (source != null
                    && source.op().isPure()
                    && !instruction.isOrdered()
                    && source.type().vector() != null) {
                stores.add(instruction);
            }
        }
        return stores;
    }

    private static List<List<Instruction>> adjacentGroups(List<Instruction> stores) {
        List<List<Instruction>> groups = new ArrayList<>();
        List<Instruction> free = new ArrayList<>(stores);
        free.sort(Comparator.comparingInt(Instruction::immediate));
        for (int i = 0; i < free.size(); i++) {
            List<Instruction> group = new ArrayList<>(List.of(free.get(i)));
            Type vector = VectorBuilder.vectorOf(group.getFirst().operand(1).type());
            for (Instruction candidate : free.subList(i + 1, free.size())) {
                if (group.size() < vector.lanes() && follows(group.getLast(), candidate)) {
                    group.add(candidate);
                }
            }
            if (group.size() == vector.lanes()) {
                groups.add(group);
                free.removeAll(group.subList(1, group.size()));
            }
        }
        return groups;
    }

    private static boolean follows(Instruction store, Instruction next) {
        Type type = store.operand(1).type();
        return next.operand(1).type() == type
                && next.operand(0).equals(store.operand(0))
                && next.immediate() == (long) store.immediate() + type.bytes();
    }

    private static void vectorize(
            BlockOrder order, List<List<Instruction>> groups, AliasOracle oracle, PassContext context) {
        Packer packer = new Packer(order, oracle, context.costs());
        List<Seed> seeds = new ArrayList<>();
        for (List<Instruction> group : groups) {
            if (canSink(group, order, oracle)) {
                seeds.add(new Seed(
                        group,
                        packer.pack(
                                group.stream().map(store -> store.operand(1)).toList(), 0)));
            }
        }
        int cost = seeds.size();
        for (Pack pack : packer.all()) {
            cost += pack.cost(context.costs());
        }
        if (cost * 5 >= savings(seeds, packer, order, context.costs()) * 4) {
            return;
        }
        for (Seed seed : seeds) {
            context.remarks()
                    .applied(seed.stores.getFirst(), "vectorized %d stores and their values", seed.stores.size());
            store(seed, order);
        }
        seeds.forEach(seed -> seed.stores.forEach(Instruction::remove));
    }

    private static boolean canSink(List<Instruction> stores, BlockOrder order, AliasOracle oracle) {
        Instruction last = order.last(stores);
        for (Instruction store : stores) {
            MemoryLocation location = MemoryLocation.of(store);
            List<Instruction> passed = order.between(store, last);
            if (passed.size() > Packer.MAX_DISTANCE
                    || passed.stream()
                            .anyMatch(other ->
                                    oracle.mayRead(other, location) || oracle.mayWrite(other, location.untyped()))) {
                return false;
            }
        }
        return true;
    }

    /// The cost of the scalar instructions that nothing would need any more.
    private static int savings(List<Seed> seeds, Packer packer, BlockOrder order, CostModel costs) {
        Set<Value> replaced = new HashSet<>();
        Set<Value> gathered = new HashSet<>();
        for (Pack pack : packer.all()) {
            (pack.kind == Pack.Kind.GATHER ? gathered : replaced).addAll(pack.lanes);
        }
        replaced.removeAll(gathered);
        Set<Instruction> dead = new HashSet<>();
        seeds.forEach(seed -> dead.addAll(seed.stores));
        int savings = dead.size();
        for (Instruction instruction : order.instructions().reversed()) {
            if (instruction.hasResult()
                    && replaced.contains(instruction.result())
                    && instruction.result().uses().stream().allMatch(use -> dead.contains(use.user()))) {
                dead.add(instruction);
                savings += Pack.instructionCount(instruction.op(), instruction.type(), costs);
            }
        }
        return savings;
    }

    private static void store(Seed seed, BlockOrder order) {
        Instruction lowest = seed.stores.getFirst();
        Instruction last = order.last(seed.stores);
        Access access = seed.stores.stream().map(Instruction::access).reduce(lowest.access(), Access::merge);
        Value vector = seed.values.emit(last, order);
        Builder.before(last).store(lowest.operand(0), lowest.immediate(), vector, access);
    }
}
