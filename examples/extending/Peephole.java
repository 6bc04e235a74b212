import dev.whet.ir.Block;
import dev.whet.ir.Constant;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Value;
import dev.whet.opt.BlockTransform;
import dev.whet.opt.NewBlock;
import dev.whet.pipeline.Plugin;
import dev.whet.pipeline.Stages;
import dev.whet.pipeline.UserStage;

/// A peephole optimizer for the IR of any language: it triples by a shift and an addition, and drops unused results.
public final class Peephole implements Plugin, BlockTransform {
    @Override
    public void extend(Stages stages) {
        stages.add(UserStage.onFunctions("my-peephole", "multiply by 3 without a multiplication", toPass()));
    }

    @Override
    public void transform(Block block, NewBlock out) {
        for (Instruction instruction : block.instructions()) {
            if (instruction.op().isPure() && !instruction.result().isUsed()) {
                out.remarks().applied(instruction, "dropped an unused result");
            } else if (instruction.op() == Op.MUL
                    && instruction.operand(1) instanceof Constant factor
                    && factor.is(3)) {
                Value x = instruction.operand(0);
                Register twice = out.emit(instruction, Op.SHL, x.type(), x, Constant.of(x.type(), 1));
                out.replace(instruction, Op.ADD, twice, x);
                out.remarks().applied(instruction, "tripled by a shift and an addition");
            } else {
                out.keep(instruction);
            }
        }
    }
}
