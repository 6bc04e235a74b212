package dev.whet.opt.global;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.Block;
import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Value;
import dev.whet.opt.Pass;
import dev.whet.opt.PassContext;
import dev.whet.opt.SsaRepair;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Turns a function's final calls of itself into a loop, with an accumulator if the result is combined with something
/// on the way out (Burstall and Darlington, "A Transformation System for Developing Recursive Programs", 1977).
///
///     f(n) = n < 2 ? 1 : n * f(n - 1)     =>     a = 1; while n >= 2: a *= n; n -= 1; return a
///
/// The combining operation is integer addition or multiplication, whose order does not matter once it wraps. All
/// iterations share one frame, so no pointer into it may escape.
public final class EliminateTailRecursion implements Pass {
    /// A recursive call, and the operation that combines its result with another value before the return, if any.
    private record Site(Instruction call, @Nullable Instruction combination) {}

    @Override
    public void run(Function function, PassContext context) {
        List<Site> sites = findSites(function);
        if (sites.isEmpty() || !MarkTailCalls.hasPrivateFrame(function)) {
            return;
        }
        Block entry = function.entry();
        Block header = entry.splitBefore(entry.firstAfterPhis());
        new Builder(entry).jump(header);
        Op op = combiningOp(sites);
        Register accumulator =
                op == null ? null : function.newRegister(function.signature().result());
        for (Site site : sites) {
            context.remarks().applied(site.call, "turned a recursive call into a loop");
            loopBack(site, header, accumulator);
        }
        if (op != null) {
            accumulateReturns(function, op, requireNonNull(accumulator));
        }
        function.dropScopes();
        SsaRepair.run(function);
    }

    private static List<Site> findSites(Function function) {
        List<Site> sites = new ArrayList<>();
        for (Block block : function.blocks()) {
            Instruction last = block.terminator().previous();
            if (last == null) {
                continue;
            }
            if (callsItself(last) && MarkTailCalls.isReturned(last)) {
                sites.add(new Site(last, null));
            } else if (last.op() == Op.ADD || last.op() == Op.MUL) {
                Op chosen = combiningOp(sites);
                Instruction call = callCombinedBy(last);
                if (call != null && (chosen == null || chosen == last.op()) && MarkTailCalls.isReturned(last)) {
                    sites.add(new Site(call, last));
                }
            }
        }
        return sites;
    }

    /// The recursive call whose result only `combination` uses, if just harmless arithmetic lies between the two.
    private static @Nullable Instruction callCombinedBy(Instruction combination) {
        Instruction call = combination.previous();
        while (call != null && call.op().isPure() && !call.mayTrap()) {
            call = call.previous();
        }
        if (call == null
                || !callsItself(call)
                || !call.hasResult()
                || combination.type().isVector()) {
            return null;
        }
        Register result = call.result();
        return result.hasOneUse() && requireNonNull(result.firstUse()).user().equals(combination) ? call : null;
    }

    private static boolean callsItself(Instruction call) {
        Function function = call.block().function();
        return function.equals(call.callee())
                && function.module().hasExactDefinition(function)
                && call.signature().matches(function.signature())
                && !function.signature().passesAggregates();
    }

    private static @Nullable Op combiningOp(List<Site> sites) {
        for (Site site : sites) {
            if (site.combination != null) {
                return site.combination.op();
            }
        }
        return null;
    }

    private static void loopBack(Site site, Block header, @Nullable Register accumulator) {
        Instruction call = site.call;
        Block block = call.block();
        Builder builder = Builder.before(block.terminator());
        Instruction combination = site.combination;
        if (combination != null) {
            Value other = combination.operand(combination.operand(0).equals(call.result()) ? 1 : 0);
            builder.assign(requireNonNull(accumulator), builder.binary(combination.op(), accumulator, other));
            combination.remove();
        }
        // Arguments may be parameters, so all are read before any parameter is assigned.
        List<Register> parameters = block.function().parameters();
        List<Register> arguments = new ArrayList<>();
        for (int i = 0; i < parameters.size(); i++) {
            arguments.add(builder.unary(Op.COPY, call.operand(i + 1)));
        }
        for (int i = 0; i < parameters.size(); i++) {
            builder.assign(parameters.get(i), arguments.get(i));
        }
        call.remove();
        block.removeSuccessors();
        block.terminator().become(Op.JUMP);
        block.addSuccessor(header);
    }

    private static void accumulateReturns(Function function, Op op, Register accumulator) {
        Constant identity = Constant.of(accumulator.type(), op == Op.MUL ? 1 : 0);
        Builder.before(function.entry().terminator()).assign(accumulator, identity);
        for (Block block : function.blocks()) {
            Instruction exit = block.terminator();
            if (exit.op() == Op.RETURN) {
                exit.setOperand(0, Builder.before(exit).binary(op, accumulator, exit.operand(0)));
            }
        }
    }
}
