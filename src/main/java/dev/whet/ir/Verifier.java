package dev.whet.ir;

import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Checks the structure of the IR: blocks, edges, use lists, definitions, symbols and, through [TypeRules], types.
/// `analysis.SsaVerifier` adds dominance. Every check throws [InvalidIrException].
public final class Verifier {
    private final Function function;
    private final Set<Slot> slots;
    private final Set<Local> checkedLocals = new HashSet<>();
    private final @Nullable Register[] defined;
    private int operandsOfLocals;
    private int listedUses;
    private boolean hasIndirectJump;

    private Verifier(Function function) {
        this.function = function;
        this.slots = new HashSet<>(function.slots());
        this.defined = new Register[function.registerCount()];
    }

    public static void verify(Module module) {
        for (Symbol symbol : module.symbols()) {
            switch (symbol) {
                case Function function -> verify(function);
                case Global global -> checkData(module, global);
                case Alias alias ->
                    require(alias.target().isDefined(), alias, "an alias needs a target that this module defines");
                case Label label -> throw new InvalidIrException(label, "a label belongs to a function");
            }
        }
    }

    public static void verify(Function function) {
        String problem = TypeRules.problemWith(function.signature());
        if (problem != null) throw new InvalidIrException(function, problem);
        if (function.blockCount() > 0) new Verifier(function).checkBody();
    }

    /// How one instruction's types break the rules, if they do.
    public static @Nullable String problemWithTypes(Instruction instruction) {
        try {
            TypeRules.check(instruction);
            return null;
        } catch (InvalidIrException invalid) {
            return invalid.problem();
        }
    }

    private static void checkData(Module module, Global global) {
        if (!global.isDefined()) return;
        require(global.leadingBytes().length <= global.size(), global, "the contents are longer than the global");
        long free = 0;
        for (Global.Relocation relocation : global.relocations()) {
            Symbol target = relocation.target().symbol();
            require(relocation.offset() >= free, global, "the addresses overlap or are out of order");
            Label origin = relocation.origin();
            require(
                    origin == null
                            || (target instanceof Label label
                                    && label.function().equals(origin.function())),
                    global,
                    "a distance must be between labels of one function");
            free = relocation.end();
            require(free <= global.size(), global, "an address lies outside the global");
            require(!isThreadLocal(target), global, "data cannot hold the address of the thread-local " + target);
            require(belongsTo(module, target), global, target + " is not in the module");
        }
    }

    static boolean isThreadLocal(Symbol symbol) {
        Symbol target = symbol instanceof Alias alias ? alias.finalTarget() : symbol;
        return target instanceof Global global && global.isThreadLocal();
    }

    /// A run-time library function is only declared, and [Module#find] does not list it.
    private static boolean belongsTo(Module module, Symbol symbol) {
        if (symbol instanceof Label label) return belongsTo(module, label.function());
        return !symbol.isDefined() || symbol.equals(module.find(symbol.name()));
    }

    private void checkBody() {
        boolean selected = isSelected();
        if (!selected) checkParameters();
        for (Register parameter : function.parameters()) defined[parameter.id()] = parameter;
        for (int id = 0; id < function.blockCount(); id++) {
            Block block = function.blocks().get(id);
            require(block.id() == id && block.function().equals(function), function, "a block has the wrong id");
            checkBlock(block);
        }
        for (Block block : function.blocks()) {
            checkEdges(block);
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                checkOperands(instruction);
                if (!selected) TypeRules.check(instruction);
            }
        }
        require(listedUses == operandsOfLocals, function, "an operand is missing from its value's list of uses");
    }

    /// After selection, a target decides what is well typed.
    private boolean isSelected() {
        for (Block block : function.blocks()) {
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                if (instruction.op() == Op.MACHINE) return true;
            }
        }
        return false;
    }

    private void checkParameters() {
        List<Signature.Parameter> declared = function.signature().parameters();
        boolean match = declared.size() == function.parameters().size();
        for (int i = 0; match && i < declared.size(); i++) {
            match = declared.get(i).type() == function.parameters().get(i).type();
        }
        require(match, function, "the parameters do not match the signature");
        Signature signature = function.signature();
        require(
                !signature.isVariadic() || signature.fixedCount() == declared.size(),
                function,
                "'...' must be the last parameter");
    }

    private void checkBlock(Block block) {
        Instruction last = block.last();
        if (last == null) throw new InvalidIrException(function, "block " + block + " is empty");
        require(last.isTerminator(), last, "a block must end with a terminator, such as 'jump' or 'return'");
        Instruction previous = null;
        for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
            require(
                    block.equals(instruction.block) && Objects.equals(previous, instruction.previous),
                    instruction,
                    "the block's list of instructions is broken");
            require(!instruction.isTerminator() || instruction.equals(last), instruction, "a terminator must be last");
            if (instruction.isPhi()) checkPhi(instruction);
            if (instruction.hasResult()) checkDefinition(instruction);
            previous = instruction;
        }
    }

    private void checkPhi(Instruction phi) {
        require(phi.previous == null || phi.previous.isPhi(), phi, "phis must come first in their block");
        require(!phi.block().equals(function.entry()), phi, "the entry block cannot have phis");
        require(phi.operandCount() == phi.block().predecessorCount(), phi, "a phi has one value for each predecessor");
    }

    private void checkDefinition(Instruction instruction) {
        Register result = instruction.result();
        require(result.id() < defined.length, instruction, "the result belongs to another function");
        if (function.isSsa()) {
            require(
                    defined[result.id()] == null,
                    instruction,
                    "this register already has a definition, which only a 'non_ssa' function allows");
            require(instruction.equals(result.definition()), instruction, "the result names another definition");
        }
        defined[result.id()] = result;
    }

    private void checkEdges(Block block) {
        Instruction terminator = block.terminator();
        for (int i = 0; i < block.successorCount(); i++) {
            Edge edge = block.outEdge(i);
            Block target = edge.target();
            require(contains(target), terminator, "an edge leads to a block that is not in the function");
            require(!target.equals(function.entry()), terminator, "no edge may lead to the entry block");
            boolean listed = edge.index() < target.predecessorCount() && edge.equals(target.inEdge(edge.index()));
            require(listed && edge.source().equals(block), terminator, "the two ends of an edge disagree");
        }
        for (int i = 0; i < block.predecessorCount(); i++) {
            Edge edge = block.inEdge(i);
            boolean sound = edge.index() == i && edge.target().equals(block) && contains(edge.source());
            require(sound, terminator, "an edge into this block is stale");
        }
        if (terminator.op() == Op.JUMP_INDIRECT) {
            require(!hasIndirectJump, terminator, "a function has at most one 'jump_indirect'");
            hasIndirectJump = true;
        }
    }

    private boolean contains(Block block) {
        return block.id() < function.blockCount()
                && block.equals(function.blocks().get(block.id()));
    }

    private void checkOperands(Instruction instruction) {
        for (int i = 0; i < instruction.operandCount(); i++) {
            Use use = instruction.use(i);
            require(use.user().equals(instruction) && use.index() == i, instruction, "a use has the wrong index");
            if (use.value() instanceof Local local) {
                operandsOfLocals++;
                if (checkedLocals.add(local)) checkLocal(local, instruction);
            } else if (use.value() instanceof Address address && !belongsTo(function.module(), address.symbol())) {
                throw new InvalidIrException(instruction, address.symbol() + " is not in the module");
            }
        }
    }

    private void checkLocal(Local local, Instruction firstUser) {
        if (local instanceof Slot slot) {
            require(slots.contains(slot), firstUser, "a slot is not in the function's frame");
        } else if (local.id() >= defined.length || (function.isSsa() && !local.equals(defined[local.id()]))) {
            throw new InvalidIrException(firstUser, local + " has no definition, which only 'non_ssa' allows");
        }
        for (Use use = local.firstUse(); use != null; use = use.next()) {
            Instruction user = use.user();
            require(
                    user.isInBlock() && contains(user.block()),
                    user,
                    "this is not in the function, but uses its values");
            listedUses++;
        }
    }

    private static void require(boolean condition, Symbol symbol, String problem) {
        if (!condition) throw new InvalidIrException(symbol, problem);
    }

    private static void require(boolean condition, Instruction instruction, String problem) {
        if (!condition) throw new InvalidIrException(instruction, problem);
    }
}
