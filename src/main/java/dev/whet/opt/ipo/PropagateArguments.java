package dev.whet.opt.ipo;

import dev.whet.analysis.CallGraph;
import dev.whet.ir.Address;
import dev.whet.ir.Flag;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Label;
import dev.whet.ir.Local;
import dev.whet.ir.Module;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Signature;
import dev.whet.ir.Value;
import dev.whet.opt.ModulePass;
import dev.whet.opt.PassContext;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Replaces a parameter by the constant that every caller passes for it (Callahan and others, "Interprocedural
/// Constant Propagation", 1986), and drops the parameters that are then unused.
///
/// Only for internal functions whose address is not taken, since then every call is in view.
public final class PropagateArguments implements ModulePass {
    @Override
    public void run(Module module, PassContext context) {
        // Callers go first, so that a constant travels down a whole chain of calls.
        for (CallGraph.Node node : new CallGraph(module).bottomUp().reversed()) {
            boolean mayGainCalls =
                    Module.BLOCK_FUNCTIONS.contains(node.function().name());
            if (node.hasOnlyKnownCallers() && !mayGainCalls && hasPlainCalls(node)) {
                for (int index = node.function().parameters().size() - 1; index >= 0; index--) {
                    propagate(node, index);
                }
            }
        }
    }

    private static boolean hasPlainCalls(CallGraph.Node node) {
        Signature signature = node.function().signature();
        for (Instruction call : node.callsReceived()) {
            if (!call.signature().matches(signature)) {
                return false;
            }
        }
        return !signature.isVariadic() && !signature.passesAggregates();
    }

    private static void propagate(CallGraph.Node node, int index) {
        Register parameter = node.function().parameters().get(index);
        Value constant = commonConstant(node, index, parameter);
        if (constant != null) {
            parameter.replaceUsesWith(constant);
        }
        if (!parameter.isUsed()) {
            drop(node, index);
        }
    }

    private static @Nullable Value commonConstant(CallGraph.Node node, int index, Register parameter) {
        Value common = null;
        for (Instruction call : node.callsReceived()) {
            Value argument = call.operand(index + 1);
            if (argument.equals(parameter)) {
                continue;
            }
            // A label stays in its function, since each inlined copy of that has its own.
            boolean isLabel = argument instanceof Address address && address.symbol() instanceof Label;
            if (argument instanceof Local || isLabel || (common != null && !common.equals(argument))) {
                return null;
            }
            common = argument;
        }
        return common;
    }

    private static void drop(CallGraph.Node node, int index) {
        Function function = node.function();
        List<Signature.Parameter> kept = new ArrayList<>(function.signature().parameters());
        kept.remove(index);
        Signature signature = new Signature(function.signature().results(), null, kept, Signature.NOT_VARIADIC);
        function.setSignature(signature);
        function.parameters().remove(index);
        for (Instruction call : node.callsReceived()) {
            List<Value> operands = new ArrayList<>(List.of(call.operands()));
            operands.remove(index + 1);
            boolean returnsTwice = call.has(Flag.RETURNS_TWICE);
            call.become(Op.CALL, operands.toArray(new Value[0]));
            call.set(Flag.RETURNS_TWICE, returnsTwice);
            call.setDetail(signature);
        }
    }
}
