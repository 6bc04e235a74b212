package dev.whet.ir;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// A function: a signature and, if it is defined here, a control-flow graph. One thread at a time may change it.
public final class Function extends Symbol {
    /// What is known or asked of a function.
    public enum Attribute {
        /// Declared `inline`: a hint.
        INLINE,
        ALWAYS_INLINE,
        NO_INLINE,
        NO_RETURN,
        COLD,
        /// Is not the C library's function, whatever its name.
        NOT_LIBRARY,
        /// Has no guard word, whatever the module asks for.
        NO_STACK_GUARD,
        /// Changes no memory that a caller can see, but may never return.
        NO_WRITES,
        /// As `NO_WRITES`, and reads no memory that can change.
        NO_READS,
        /// Always returns, and changes nothing that a caller can see.
        READS_ONLY,
        /// As `READS_ONLY`, and reads no memory that can change.
        NO_MEMORY,
        /// Returns memory that nothing else points to.
        ALLOCATES
    }

    private Module module;
    private final Set<Attribute> attributes = EnumSet.noneOf(Attribute.class);
    private final List<Register> parameters = new ArrayList<>();
    private final List<Slot> slots = new ArrayList<>();
    private final List<Label> labels = new ArrayList<>();
    private final Map<Class<?>, Object> analyses = new HashMap<>();
    private final Map<Class<?>, Object> attachments = new HashMap<>();
    private Signature signature;
    private List<Block> blocks = new ArrayList<>();
    private @Nullable List<Block> reversePostorder;
    private int registerCount;
    private int slotCount;
    private boolean defined;
    private boolean ssa;

    Function(Module module, String name, Signature signature) {
        super(name);
        this.module = module;
        this.signature = signature;
    }

    public Module module() {
        return module;
    }

    void moveTo(Module other) {
        module = other;
    }

    @Override
    void rename(String newName) {
        super.rename(newName);
        for (Label label : labels) {
            label.rename(Label.nameOf(this, label.index()));
        }
    }

    public Signature signature() {
        return signature;
    }

    /// Changes the signature. The caller brings [#parameters] into line.
    public void setSignature(Signature signature) {
        this.signature = signature;
    }

    public boolean has(Attribute attribute) {
        return attributes.contains(attribute);
    }

    public void add(Attribute attribute) {
        attributes.add(attribute);
    }

    /// Starts the body: makes a register for each parameter and returns the empty entry block.
    public Block define() {
        defined = true;
        for (Signature.Parameter parameter : signature.parameters()) {
            newParameter(parameter.type());
        }
        return newBlock();
    }

    /// Turns a definition into a declaration.
    public void undefine() {
        releaseBody();
        defined = false;
    }

    /// Frees the instructions of a function that has been emitted. It still counts as defined.
    public void releaseBody() {
        blocks = new ArrayList<>();
        parameters.clear();
        slots.clear();
        attachments.clear();
        controlFlowChanged();
    }

    @Override
    public boolean isDefined() {
        return defined;
    }

    /// Whether each register has one definition, which dominates its uses.
    public boolean isSsa() {
        return ssa;
    }

    public void setSsa(boolean ssa) {
        this.ssa = ssa;
    }

    /// The registers that hold the arguments on entry; the list itself.
    public List<Register> parameters() {
        return parameters;
    }

    /// Adds a register to the [#parameters]. The signature is left to the caller.
    public Register newParameter(Type type) {
        Register parameter = newRegister(type);
        parameters.add(parameter);
        return parameter;
    }

    public Register newRegister(Type type) {
        return newRegister(type, null);
    }

    public Register newRegister(Type type, @Nullable String name) {
        return new Register(type, registerCount++, name);
    }

    /// One more than the greatest register id.
    public int registerCount() {
        return registerCount;
    }

    public Slot newSlot(int size, int alignment, @Nullable String name) {
        Slot slot = new Slot(slotCount++, size, alignment, name);
        slots.add(slot);
        return slot;
    }

    /// A slot for what `original` holds, perhaps in another function.
    public Slot newSlotLike(Slot original, int size, int alignment) {
        Slot slot = newSlot(size, alignment, original.name());
        slot.setBuffer(original.isBuffer());
        return slot;
    }

    /// The slots of the frame; the list itself, from which unused ones may be removed.
    public List<Slot> slots() {
        return slots;
    }

    /// One more than the greatest slot id.
    public int slotCount() {
        return slotCount;
    }

    public Label newLabel() {
        Label label = new Label(this, labels.size());
        labels.add(label);
        return label;
    }

    public List<Label> labels() {
        return labels;
    }

    /// The first block. No edge leads to it.
    public Block entry() {
        return blocks.getFirst();
    }

    /// The blocks in layout order, indexed by id. Only this class changes the list; [#newBlock] appends to it.
    public List<Block> blocks() {
        return blocks;
    }

    public int blockCount() {
        return blocks.size();
    }

    public Block newBlock() {
        Block block = new Block(this, blocks.size());
        blocks.add(block);
        controlFlowChanged();
        return block;
    }

    /// Lays the blocks out in the given order, entry first, and renumbers them. Any left out must have no edges.
    public void reorderBlocks(List<Block> order) {
        blocks = new ArrayList<>(order);
        for (int id = 0; id < blocks.size(); id++) {
            blocks.get(id).id = id;
        }
        controlFlowChanged();
    }

    /// Deletes the blocks that the entry cannot reach, keeps the order of the others, and says whether any went.
    public boolean removeUnreachableBlocks() {
        List<Block> reachable = reversePostorder();
        if (reachable.size() == blocks.size()) {
            return false;
        }
        boolean[] isReachable = new boolean[blocks.size()];
        for (Block block : reachable) {
            isReachable[block.id] = true;
        }
        List<Block> kept = new ArrayList<>(reachable.size());
        for (Block block : blocks) {
            if (isReachable[block.id]) {
                kept.add(block);
            } else {
                block.removeSuccessors();
            }
        }
        for (Block block : blocks) {
            if (!isReachable[block.id]) {
                for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                    instruction.remove();
                }
            }
        }
        reorderBlocks(kept);
        return true;
    }

    /// The reachable blocks, each before its successors except along back edges, and first successors first. The list
    /// is a snapshot that later changes leave alone.
    public List<Block> reversePostorder() {
        if (reversePostorder == null) {
            reversePostorder = computeReversePostorder();
        }
        return reversePostorder;
    }

    private List<Block> computeReversePostorder() {
        int count = blocks.size();
        Block[] order = new Block[count];
        Block[] stack = new Block[count];
        int[] unvisitedSuccessors = new int[count];
        boolean[] seen = new boolean[count];
        int placed = count;
        int top = 0;
        stack[0] = entry();
        unvisitedSuccessors[0] = entry().successorCount();
        seen[0] = true;
        while (top >= 0) {
            if (unvisitedSuccessors[top] == 0) {
                order[--placed] = stack[top--];
                continue;
            }
            Block successor = stack[top].successor(--unvisitedSuccessors[top]);
            if (!seen[successor.id]) {
                seen[successor.id] = true;
                stack[++top] = successor;
                unvisitedSuccessors[top] = successor.successorCount();
            }
        }
        // A loop that only ever meets one class of list needs no dispatch.
        return new ArrayList<>(Arrays.asList(placed == 0 ? order : Arrays.copyOfRange(order, placed, count)));
    }

    public int countInstructions() {
        int count = 0;
        for (Block block : blocks) {
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                count++;
            }
        }
        return count;
    }

    /// Forgets the `restrict` scope of every access.
    public void dropScopes() {
        for (Block block : blocks()) {
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                instruction.dropScope();
            }
        }
    }

    /// Whether some call here may return twice, in which case variables stay in memory and the frame stays whole.
    public boolean callsReturnsTwice() {
        for (Block block : blocks) {
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                if (instruction.has(Flag.RETURNS_TWICE)) {
                    return true;
                }
            }
        }
        return false;
    }

    /// An analysis of the control-flow graph, computed once until the graph changes.
    public <T> T cached(Class<T> kind, java.util.function.Function<Function, T> compute) {
        T analysis = kind.cast(analyses.get(kind));
        if (analysis == null) {
            analysis = compute.apply(this);
            analyses.put(kind, analysis);
        }
        return analysis;
    }

    /// Keeps what one stage of the back end decided, such as the layout of the frame, for the stages that follow.
    public <T> void attach(Class<T> kind, T attachment) {
        attachments.put(kind, attachment);
    }

    public <T> @Nullable T attachment(Class<T> kind) {
        return kind.cast(attachments.get(kind));
    }

    void controlFlowChanged() {
        reversePostorder = null;
        if (!analyses.isEmpty()) {
            analyses.clear();
        }
    }
}
