package dev.whet.lang.c.check;

import dev.whet.lang.c.lex.Token;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.FunctionSymbol;
import dev.whet.lang.c.tree.Label;
import dev.whet.lang.c.tree.Stmt;
import dev.whet.lang.c.tree.Symbol;
import dev.whet.lang.c.tree.Variable;
import dev.whet.lang.c.type.PointerType;
import dev.whet.lang.c.type.Types;
import dev.whet.source.Sources;
import dev.whet.source.Warning;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The labels of a function, and the rules about where control may jump (C17 6.8.6).
public final class Jumps {
    /// Where a statement stands, as far as jumps are concerned.
    ///
    /// @param switchFence the fence around the innermost `switch` itself
    public record Region(
            @Nullable Fence fence,
            boolean inLoop,
            @Nullable SwitchCases cases,
            @Nullable Fence switchFence) {}

    /// A part of the function that no jump may enter, inside its `parent`.
    static final class Fence {
        final @Nullable Fence parent;
        final String description;
        final int position;
        final int guardDepth;

        Fence(@Nullable Fence parent, String description, int position, boolean guarded) {
            this.parent = parent;
            this.description = description;
            this.position = position;
            guardDepth = guardDepthIn(parent) + (guarded ? 1 : 0);
        }
    }

    /// A named label, which may be mentioned before it is defined.
    private static final class Target {
        final Label label;
        int definition = Sources.NONE;
        boolean wanted;

        @Nullable
        Fence fence;

        Target(Label label) {
            this.label = label;
        }
    }

    private record Mention(
            Target target, boolean jumps, @Nullable Fence fence, int position) {}

    private final Checker checker;
    private final FunctionSymbol function;
    private final List<Label> labels = new ArrayList<>();
    /// By [Name], or for a local label by the [Token] that declares it.
    private final Map<Object, Target> targets = new LinkedHashMap<>();

    private final List<Mention> mentions = new ArrayList<>();
    private Region region = new Region(null, false, null, null);

    Jumps(Checker checker, FunctionSymbol function) {
        this.checker = checker;
        this.function = function;
    }

    Region region() {
        return region;
    }

    void returnTo(Region outer) {
        region = outer;
    }

    List<Label> labels() {
        return labels;
    }

    public void enterLoop() {
        region = new Region(region.fence(), true, region.cases(), region.switchFence());
    }

    void enterSwitch(SwitchCases cases) {
        region = new Region(region.fence(), region.inLoop(), cases, region.fence());
    }

    public void enterStatementExpression(int position) {
        enter(new Fence(region.fence(), "a statement expression", position, false));
    }

    /// Enters the scope of a name with a variably modified type or a cleanup.
    void enterScopeOf(String name, boolean guarded, int position) {
        enter(new Fence(region.fence(), "the scope of '" + name + "'", position, guarded));
    }

    private void enter(Fence fence) {
        region = new Region(fence, region.inLoop(), region.cases(), region.switchFence());
    }

    private static int guardDepthIn(@Nullable Fence fence) {
        return fence == null ? 0 : fence.guardDepth;
    }

    public Stmt breakOut(int position) {
        if (!region.inLoop() && region.cases() == null) {
            checker.error(position, "'break' is not in a loop or a 'switch'");
        }
        return new Stmt.Break(position);
    }

    public Stmt continueLoop(int position) {
        if (!region.inLoop()) checker.error(position, "'continue' is not in a loop");
        return new Stmt.Continue(position);
    }

    /// The `switch` that a `case` or `default` here belongs to, or null after an error.
    @Nullable
    SwitchCases enclosingSwitch(String keyword, int position) {
        if (region.cases() == null) checker.error(position, "'%s' is not in a 'switch'", keyword);
        else checkEntry(region.switchFence(), region.fence(), position);
        return region.cases();
    }

    Label newCaseLabel() {
        Label label = newLabel("case");
        label.setGuardDepth(guardDepthIn(region.fence()));
        return label;
    }

    private Label newLabel(String name) {
        var label = new Label(name, function, labels.size());
        labels.add(label);
        return label;
    }

    /// `__label__ name;`
    public void declareLocalLabel(Token name) {
        Namespace.Binding<Token> earlier = checker.scopes.localLabels.findInCurrentScope(name.name());
        if (earlier != null) checker.conflict(name.position(), earlier.position, "label '%s' is declared twice", name);
        checker.scopes.localLabels.bind(name.name(), name, name.position());
        targets.put(name, new Target(newLabel(name.spelling())));
    }

    private Target target(Token name) {
        Token local = checker.scopes.localLabels.meaning(name.name());
        return local != null && targets.containsKey(local)
                ? targets.get(local)
                : targets.computeIfAbsent(name.name(), _ -> new Target(newLabel(name.spelling())));
    }

    public Stmt defineLabel(Token name, Attributes attributes) {
        Target target = target(name);
        target.wanted |= attributes.has(AttributeKind.UNUSED);
        if (target.definition != Sources.NONE) {
            checker.conflict(name.position(), target.definition, "label '%s' is defined twice", name);
        }
        target.definition = name.position();
        target.fence = region.fence();
        target.label.setGuardDepth(guardDepthIn(region.fence()));
        return new Stmt.LabelMark(target.label, name.position());
    }

    public Stmt gotoLabel(Token name) {
        return new Stmt.Goto(mention(name, true), name.position());
    }

    Expr labelAddress(Token name) {
        Label label = mention(name, false);
        label.markAddressTaken();
        return new Expr.LabelAddress(label, PointerType.TO_VOID, name.position());
    }

    /// A label that is local to a function around this one, which then counts as mentioning it.
    private @Nullable Label mentionOuter(Token name, boolean jumps) {
        Token local = checker.scopes.localLabels.meaning(name.name());
        for (FunctionBody owner = checker.body().outer; owner != null && local != null; owner = owner.outer) {
            Target target = owner.jumps.targets.get(local);
            if (target == null) continue;
            owner.jumps.mentions.add(new Mention(target, jumps, owner.jumps.region.fence(), name.position()));
            if (jumps)
                checker.nestedFunctions.noteUse(
                        jumpBuffer(target.label, owner, name.position()), false, name.position());
            return target.label;
        }
        return null;
    }

    private static Variable jumpBuffer(Label label, FunctionBody owner, int position) {
        Variable buffer = label.jumpBuffer();
        if (buffer != null) return buffer;
        buffer = new Variable(
                label.name(), Types.JUMP_BUFFER, Symbol.Linkage.NONE, Variable.Storage.AUTOMATIC, position);
        buffer.setIndex(owner.locals.size());
        owner.locals.add(buffer);
        label.setJumpBuffer(buffer);
        return buffer;
    }

    private Label mention(Token name, boolean jumps) {
        Label outer = mentionOuter(name, jumps);
        if (outer != null) return outer;
        Target target = target(name);
        mentions.add(new Mention(target, jumps, region.fence(), name.position()));
        return target.label;
    }

    public Stmt computedGoto(Expr operand, int position) {
        Expr address = checker.conversions.value(operand);
        if (!address.type().isPointer() && !Conversions.isNullPointerConstant(address)) {
            address = checker.reject(address, position, "'goto *' needs a pointer, not '%s'", address.type());
        }
        return new Stmt.ComputedGoto(Conversions.convert(address, PointerType.TO_VOID), position);
    }

    /// Checks, at the end of the function, that each label mentioned exists and can be reached.
    void checkLabels() {
        Set<Target> missing = new HashSet<>();
        for (Mention mention : mentions) {
            Target target = mention.target();
            target.wanted = true;
            if (target.definition != Sources.NONE) {
                if (mention.jumps()) checkEntry(mention.fence(), target.fence, mention.position());
            } else if (missing.add(target)) {
                checker.error(mention.position(), "there is no label '%s' in '%s'", target.label, function);
            }
        }
        for (Target target : targets.values()) {
            if (!target.wanted && target.definition != Sources.NONE)
                checker.warn(Warning.UNUSED_LABEL, target.definition, "unused label '%s'", target.label);
        }
    }

    /// Reports a jump that starts outside the fence that it ends in.
    private void checkEntry(@Nullable Fence from, @Nullable Fence to, int position) {
        if (to == null) return;
        for (Fence fence = from; fence != null; fence = fence.parent) {
            if (fence == to) return;
        }
        checker.diagnostics
                .error(position, "cannot jump into %s", to.description)
                .note(to.position, "it starts here")
                .report();
    }
}
