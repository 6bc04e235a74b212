package dev.whet.opt;

import static java.util.Objects.requireNonNull;

import dev.whet.analysis.Dominators;
import dev.whet.analysis.IntList;
import dev.whet.ir.Block;
import dev.whet.ir.Constant;
import dev.whet.ir.Edge;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Use;
import dev.whet.ir.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Gives a function SSA form, whether it never had it or a pass has just copied some definitions.
///
/// A *variable* is a register with several definitions, or with a use that its definition does not dominate. Each of
/// its definitions gets a fresh register. Each use then climbs the dominator tree to the nearest definition or to a
/// block in the definitions' iterated dominance frontier (Cytron and others, "Efficiently Computing Static Single
/// Assignment Form and the Control Dependence Graph", 1991). Phis are made only when a use arrives there, so none is
/// dead. A variable that is read before it is assigned holds zero. Copies and one-operand phis disappear.
public final class SsaRepair {
    private final Function function;
    private final Dominators dominators;
    private final List<Register> variables = new ArrayList<>();
    /// By register id: the fresh registers of a variable, in order within each block; null for other registers.
    private final @Nullable Versions[] versions;

    private final List<Instruction> copies = new ArrayList<>();

    private static final class Versions {
        final List<Register> lastInBlock = new ArrayList<>(2);
        final List<Block> blocks = new ArrayList<>(2);

        void add(Register version, Block block) {
            if (isDefinedIn(block)) {
                lastInBlock.removeLast();
            } else {
                blocks.add(block);
            }
            lastInBlock.add(version);
        }

        boolean isDefinedIn(Block block) {
            return !blocks.isEmpty() && blocks.getLast().equals(block);
        }
    }

    private SsaRepair(Function function) {
        this.function = function;
        this.dominators = Dominators.of(function);
        this.versions = new Versions[function.registerCount()];
    }

    public static void run(Function function) {
        function.removeUnreachableBlocks();
        new SsaRepair(function).repair();
        function.setSsa(true);
    }

    private void repair() {
        findVariables();
        if (!variables.isEmpty()) {
            renameParameters();
            for (Block block : function.blocks()) {
                renameWithin(block);
            }
            Resolver resolver = new Resolver();
            for (Register variable : variables) {
                resolver.resolve(variable);
            }
        }
        for (Instruction copy : copies) {
            if (copy.operand(0) instanceof Register source && source.name() == null) {
                source.setName(copy.result().name());
            }
            copy.replaceWith(copy.operand(0));
        }
    }

    private void findVariables() {
        @Nullable Block[] definedIn = new Block[versions.length];
        for (Register parameter : function.parameters()) {
            definedIn[parameter.id()] = function.entry();
        }
        for (Block block : dominators.preorder()) {
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                for (int i = 0; !instruction.isPhi() && i < instruction.operandCount(); i++) {
                    checkUse(instruction.operand(i), block, definedIn);
                }
                if (instruction.hasResult()) {
                    checkDefinition(instruction, definedIn);
                }
            }
            for (int i = 0; i < block.successorCount(); i++) {
                Edge edge = block.outEdge(i);
                for (Instruction phi = edge.target().first(); phi != null && phi.isPhi(); phi = phi.next()) {
                    checkUse(phi.operand(edge.index()), block, definedIn);
                }
            }
        }
    }

    private void checkUse(Value value, Block block, @Nullable Block[] definedIn) {
        if (value instanceof Register register) {
            Block home = definedIn[register.id()];
            if (home == null || !dominators.dominates(home, block)) {
                markVariable(register);
            }
        }
    }

    private void checkDefinition(Instruction instruction, @Nullable Block[] definedIn) {
        Register result = instruction.result();
        if (definedIn[result.id()] != null) {
            markVariable(result);
        }
        definedIn[result.id()] = instruction.block();
        // The register may have lost track of this definition when another one was deleted.
        instruction.setResult(result);
        if (instruction.op() == Op.COPY || (instruction.isPhi() && instruction.operandCount() == 1)) {
            copies.add(instruction);
        }
    }

    private void markVariable(Register register) {
        if (versions[register.id()] == null) {
            versions[register.id()] = new Versions();
            variables.add(register);
        }
    }

    private void renameParameters() {
        List<Register> parameters = function.parameters();
        for (int i = 0; i < parameters.size(); i++) {
            parameters.set(i, renamed(parameters.get(i), function.entry()));
        }
    }

    /// Renames definitions, and the uses that follow one in the block. Other uses stay on the variable itself.
    private void renameWithin(Block block) {
        for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
            for (int i = 0; !instruction.isPhi() && i < instruction.operandCount(); i++) {
                Versions known = instruction.operand(i) instanceof Register register ? versions[register.id()] : null;
                if (known != null && known.isDefinedIn(block)) {
                    instruction.setOperand(i, known.lastInBlock.getLast());
                }
            }
            if (instruction.hasResult()) {
                instruction.setResult(renamed(instruction.result(), block));
            }
        }
    }

    private Register renamed(Register register, Block block) {
        Versions known = versions[register.id()];
        if (known == null) {
            return register;
        }
        Register version = function.newRegister(register.type(), register.name());
        known.add(version, block);
        return version;
    }

    /// Resolves one variable at a time. A table's entry counts only if its mark is the current variable's.
    private final class Resolver {
        private final int blockCount = function.blockCount();
        private final @Nullable IntList[] frontiers = new IntList[blockCount];
        private final Value[] atStart = new Value[blockCount];
        private final Value[] atEnd = new Value[blockCount];
        private final int[] startMark = new int[blockCount];
        private final int[] endMark = new int[blockCount];
        private final int[] joinMark = new int[blockCount];
        private final IntList pending = new IntList();
        private int mark;

        Resolver() {
            for (Block join : function.blocks()) {
                for (int i = 0; join.predecessorCount() > 1 && i < join.predecessorCount(); i++) {
                    addToFrontiers(join, join.predecessor(i));
                }
            }
        }

        private void addToFrontiers(Block join, Block predecessor) {
            Block top = dominators.parent(join);
            for (Block block = predecessor; !block.equals(top); block = dominators.parent(block)) {
                IntList frontier = frontiers[block.id()];
                if (frontier == null) {
                    frontier = new IntList();
                    frontiers[block.id()] = frontier;
                } else if (frontier.last() == join.id()) {
                    return;
                }
                frontier.add(join.id());
            }
        }

        void resolve(Register variable) {
            if (!variable.isUsed()) {
                return;
            }
            mark++;
            markDefinitionsAndJoins(requireNonNull(versions[variable.id()]));
            for (Use use = variable.firstUse(); use != null; use = variable.firstUse()) {
                Block block = use.block();
                boolean followsDefinition = use.user().isPhi() && endMark[block.id()] == mark;
                use.set(followsDefinition ? atEnd[block.id()] : valueAtStart(block, variable));
            }
        }

        private void markDefinitionsAndJoins(Versions known) {
            for (int i = 0; i < known.blocks.size(); i++) {
                int id = known.blocks.get(i).id();
                atEnd[id] = known.lastInBlock.get(i);
                endMark[id] = mark;
                pending.add(id);
            }
            while (!pending.isEmpty()) {
                IntList frontier = frontiers[pending.pop()];
                for (int i = 0; frontier != null && i < frontier.size(); i++) {
                    if (joinMark[frontier.get(i)] != mark) {
                        joinMark[frontier.get(i)] = mark;
                        pending.add(frontier.get(i));
                    }
                }
            }
        }

        private Value valueAtStart(Block start, Register variable) {
            Value value = climb(start, variable);
            while (!pending.isEmpty()) {
                int id = pending.pop();
                atStart[id] = value;
                startMark[id] = mark;
            }
            return value;
        }

        /// Leaves the blocks that it passes in `pending`.
        private Value climb(Block start, Register variable) {
            Block block = start;
            while (startMark[block.id()] != mark) {
                pending.add(block.id());
                if (joinMark[block.id()] == mark) {
                    return newPhi(block, variable);
                }
                if (block.predecessorCount() == 0) {
                    return Constant.zero(variable.type());
                }
                block = dominators.parent(block);
                if (endMark[block.id()] == mark) {
                    return atEnd[block.id()];
                }
            }
            return atStart[block.id()];
        }

        /// The phi's operands are new uses of the variable, to be resolved in their turn.
        private Register newPhi(Block block, Register variable) {
            Instruction phi = block.addPhi(function.newRegister(variable.type(), variable.name()));
            for (int i = 0; i < block.predecessorCount(); i++) {
                phi.addOperand(variable);
            }
            return phi.result();
        }
    }
}
