package dev.whet.opt.ipo;

import dev.whet.analysis.Loops;
import dev.whet.ir.Address;
import dev.whet.ir.Block;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Module;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Use;
import dev.whet.ir.Value;
import dev.whet.opt.ModulePass;
import dev.whet.opt.PassContext;
import dev.whet.opt.Remarks;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/// Gives a function a copy for each callback that its callers name (Cooper, Hall and Kennedy, "Procedure Cloning",
/// 1992).
///
///     sort(items, by_name)     =>     sort.1(items), which calls by_name directly and can inline it
///
/// A copy is the same body with the parameter replaced by the address that its calls pass. Copies are searched in their
/// turn, so a callback is followed down through helpers, and a recursive call comes back to the copy itself.
public final class SpecializeFunctions implements ModulePass {
    private static final int MAX_COPIED_SIZE = 400;
    private static final int MAX_COPIES_OF_ONE = 4;
    private static final int MAX_GROWTH = 2_000;
    private static final int MAX_DEPTH = 3;

    /// A function, and the callbacks that it is called with, by parameter.
    private record Variant(Function function, Map<Integer, Value> callbacks) {}

    @Override
    public void run(Module module, PassContext context) {
        new Specializer(module, context.remarks()).run();
    }

    private static final class Specializer {
        private final Module module;
        private final Remarks remarks;
        private final ArrayDeque<Function> pending;
        private final Map<Variant, Function> copies = new HashMap<>();
        private final Map<Function, Integer> copyCounts = new HashMap<>();
        private int growth;

        Specializer(Module module, Remarks remarks) {
            this.module = module;
            this.remarks = remarks;
            this.pending = new ArrayDeque<>(module.definedFunctions());
        }

        void run() {
            while (!pending.isEmpty()) {
                for (Block block : pending.removeFirst().blocks()) {
                    for (Instruction call = block.first(); call != null; call = call.next()) {
                        Function callee = call.callee();
                        if (callee != null && callee.isDefined()) {
                            redirect(call, callee);
                        }
                    }
                }
            }
        }

        private void redirect(Instruction call, Function callee) {
            Map<Integer, Value> callbacks = callbacksOf(call, callee);
            if (callbacks.isEmpty()) {
                return;
            }
            Variant variant = new Variant(callee, callbacks);
            Function copy = copies.get(variant);
            if (copy == null && isAffordable(callee)) {
                copy = makeCopy(variant);
                copies.put(variant, copy);
            }
            if (copy != null) {
                remarks.applied(call, "called a copy of '%s' that knows its callback", callee.name());
                call.setOperand(0, copy.address());
            }
        }

        private Map<Integer, Value> callbacksOf(Instruction call, Function callee) {
            Map<Integer, Value> callbacks = Map.of();
            for (int i = 1; i < call.operandCount(); i++) {
                if (call.operand(i) instanceof Address address
                        && address.symbol() instanceof Function callback
                        && callback.isDefined()
                        && call.signature().matches(callee.signature())
                        && isCalledOften(callee.parameters().get(i - 1), 0)) {
                    callbacks = new TreeMap<>(callbacks);
                    callbacks.put(i - 1, address);
                }
            }
            return callbacks;
        }

        /// Whether the parameter is called in a loop, or is passed on to where it is, or round a recursion.
        private static boolean isCalledOften(Register parameter, int depth) {
            boolean called = false;
            boolean repeats = false;
            for (Use use = parameter.firstUse(); use != null; use = use.next()) {
                Instruction user = use.user();
                if (user.op() != Op.CALL) {
                    continue;
                }
                Function home = user.block().function();
                Function callee = user.callee();
                called |= use.index() == 0;
                repeats |= home.equals(callee)
                        || (use.index() == 0 && Loops.of(home).depth(user.block()) > 0);
                if (callee != null
                        && !callee.equals(home)
                        && depth < MAX_DEPTH
                        && use.index() <= callee.parameters().size()
                        && isCalledOften(callee.parameters().get(use.index() - 1), depth + 1)) {
                    return true;
                }
            }
            return called && repeats;
        }

        private boolean isAffordable(Function function) {
            InlineSummary summary = InlineSummary.of(function);
            return summary.canBeCopied(function)
                    && summary.size() <= MAX_COPIED_SIZE
                    && growth + summary.size() <= MAX_GROWTH
                    && copyCounts.getOrDefault(function, 0) < MAX_COPIES_OF_ONE;
        }

        private Function makeCopy(Variant variant) {
            Function original = variant.function;
            growth += InlineSummary.of(original).size();
            String name = original.name() + ".callback." + copyCounts.merge(original, 1, Integer::sum);
            while (module.find(name) != null) {
                name += "+";
            }
            Function copy = BodyCopier.copyInto(module.addFunction(name, original.signature()), original);
            variant.callbacks.forEach(
                    (index, callback) -> copy.parameters().get(index).replaceUsesWith(callback));
            pending.add(copy);
            return copy;
        }
    }
}
