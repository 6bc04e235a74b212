package dev.whet.lang.c.lower;

import static java.util.Objects.requireNonNull;

import dev.whet.ir.Aggregate;
import dev.whet.ir.Block;
import dev.whet.ir.Constant;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Local;
import dev.whet.ir.Op;
import dev.whet.ir.Register;
import dev.whet.ir.Slot;
import dev.whet.ir.Value;
import dev.whet.lang.c.debug.UnitDescription;
import dev.whet.lang.c.tree.FunctionSymbol;
import dev.whet.lang.c.tree.Stmt;
import dev.whet.lang.c.tree.Variable;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.Types;
import dev.whet.source.CompileException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Lowers one function. It holds the variables, and ties together the parts that lower each kind of construct.
final class FunctionLowering {
    final FunctionSymbol source;
    final SymbolMap symbols;
    final LoweringOptions options;
    final Emitter code;
    final Arithmetic arithmetic;
    final ComplexArithmetic complex;
    final Memory memory;
    final SlotPool sharedSlots;
    final VectorValues vectorValues;
    final VectorArithmetic vectors;
    final Places places = new Places(this);
    final Expressions expressions = new Expressions(this);
    final Conditions conditions = new Conditions(this);
    final Assignments assignments = new Assignments(this);
    final Calls calls = new Calls(this);
    final Builtins builtins = new Builtins(this);
    final LongJumps longJumps = new LongJumps(this);
    final Statements statements;

    private final FunctionSymbol.Definition definition;
    private final Function function;
    private final boolean keepsVariablesInMemory;

    /// By [Variable#index]: the register that holds a variable's value, or the address of its memory.
    private final @Nullable Local[] homes;

    /// By [Variable#index]: the scope of a `restrict` parameter, or 0.
    private final int[] restrictScopes;

    private boolean trustsRestrict = true;

    private FunctionLowering(
            FunctionSymbol source,
            Function function,
            SymbolMap symbols,
            LoweringOptions options,
            @Nullable UnitDescription unit,
            boolean returnsTwice) {
        this.source = source;
        this.function = function;
        this.symbols = symbols;
        this.options = options;

        definition = requireNonNull(source.definition());
        homes = new Local[definition.locals().size()];
        restrictScopes = new int[homes.length];
        code = new Emitter(function);
        if (unit != null) code.description = unit.describe(source, function);
        keepsVariablesInMemory = returnsTwice || isSteppable();
        arithmetic = new Arithmetic(code, options.wrapv());
        memory = new Memory(code, options);
        sharedSlots = new SlotPool(code, options);
        complex = new ComplexArithmetic(code, arithmetic);
        vectorValues = new VectorValues(code, memory);
        vectors = new VectorArithmetic(code, vectorValues);
        statements = new Statements(this, definition.labels().size());
    }

    static void lower(
            FunctionSymbol source,
            Function function,
            SymbolMap symbols,
            LoweringOptions options,
            @Nullable UnitDescription unit) {
        CompileException refusal = new FunctionLowering(source, function, symbols, options, unit, false).run();
        if (refusal == null && function.callsReturnsTwice()) {
            // `longjmp` restores old registers. This is rare enough that starting again beats looking ahead.
            function.undefine();
            refusal = new FunctionLowering(source, function, symbols, options, unit, true).run();
        }
        boolean isOptional = source.isInlineOnly() && !source.has(dev.whet.lang.c.tree.Symbol.Flag.ALWAYS_INLINE);
        if (refusal != null && !isOptional) throw refusal;
        if (refusal != null || (source.isInlineOnly() && callsItself(function))) {
            // The body was only an offer: calls can go to the real definition.
            function.undefine();
            function.setLinkage(dev.whet.ir.Symbol.Linkage.EXPORTED);
        }
    }

    /// A header's inline wrapper may call the real function under the same symbol, which only looks like recursion.
    private static boolean callsItself(Function function) {
        for (Block block : function.blocks()) {
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                if (function.equals(instruction.callee())) return true;
            }
        }
        return false;
    }

    private @Nullable CompileException run() {
        code.at(source.position());
        receiveParameters();
        if (code.description != null) code.description.declareParameters(definition.parameters(), new DebugHomes(this));
        statements.lowerBody(definition.body(), definition.end());
        CompileException refusal = code.finish();
        defineUnassignedVariables();
        if (!trustsRestrict) function.dropScopes();
        return refusal;
    }

    /// Whether a debugger should be able to stop at each statement and see each variable.
    boolean isSteppable() {
        return code.description != null && code.description.isSteppable();
    }

    /// Tells the debugger, if there is one, of a local variable.
    void describe(Variable variable) {
        if (code.description != null) code.description.declare(variable, new DebugHomes(this));
    }

    /// The memory that an aggregate result is written to, if there is such a result.
    @Nullable
    Value resultAddress() {
        return function.signature().returnedAggregate() == null
                ? null
                : function.parameters().getFirst();
    }

    /// Whether the automatic variable lives in a register: a scalar that nothing reaches but by its name.
    boolean isInRegister(Variable variable) {
        CType type = variable.type();
        return isUnaliased(variable) && !IrTypes.isAggregate(type) && !type.has(CType.VOLATILE | CType.ATOMIC);
    }

    /// Whether only code that names the variable can see it change.
    boolean isUnaliased(Variable variable) {
        return variable.isAutomatic() && !variable.isAddressTaken() && !keepsVariablesInMemory;
    }

    /// The register of an automatic variable that [is in one][#isInRegister], or else its address.
    Local home(Variable variable) {
        int capture = source.captures().indexOf(variable);
        if (capture >= 0) return function.parameters().get(capture + (resultAddress() == null ? 0 : 1));
        Local home = homes[variable.index()];
        if (home == null) {
            home = isInRegister(variable) || variable.type().isVariableLength()
                    ? function.newRegister(IrTypes.of(variable.type()), variable.name())
                    : code.newSlot(variable.size(), IrTypes.alignment(variable), variable.name());
            if (home instanceof Slot slot) slot.setBuffer(Types.containsArray(variable.type()));
            homes[variable.index()] = home;
        }
        return home;
    }

    /// Gives a block's large variables their slots. They live from its start, wherever they are declared.
    void lendSlots(List<Stmt> block) {
        if (keepsVariablesInMemory) return;
        for (Stmt statement : block) {
            if (statement instanceof Stmt.Declare(Variable variable, var _, int _)
                    && SlotPool.isWorthSharing(variable)
                    && homes[variable.index()] == null) {
                homes[variable.index()] = sharedSlots.lend(variable);
            }
        }
    }

    int restrictScope(Variable variable) {
        return variable.isAutomatic() && !source.captures().contains(variable) ? restrictScopes[variable.index()] : 0;
    }

    void distrustRestrict() {
        trustsRestrict = false;
    }

    private void receiveParameters() {
        int next = (resultAddress() == null ? 0 : 1) + source.captures().size();
        int scopes = 0;
        for (Variable parameter : definition.parameters()) {
            if (IrTypes.isEmpty(parameter.type())) continue;
            if (parameter.type().has(CType.RESTRICT) && !parameter.isAddressTaken()) {
                restrictScopes[parameter.index()] = ++scopes;
            }
            receive(parameter, function.parameters().get(next++));
        }
    }

    private void receive(Variable parameter, Register incoming) {
        CType type = parameter.type();
        if (IrTypes.isAggregate(type)) {
            // A slot can be split into scalars, which the caller's copy cannot. A large one is not worth copying.
            if (type.size() > Aggregate.DESCRIBED_SIZE) homes[parameter.index()] = incoming;
            else code.copy(home(parameter), incoming, type);
        } else if (isInRegister(parameter) && incoming.type() == IrTypes.of(type)) {
            incoming.setName(parameter.name());
            homes[parameter.index()] = incoming;
        } else {
            memory.store(places.of(parameter), code.resize(incoming, IrTypes.of(type), false));
        }
    }

    /// IR has no register without a definition, so a variable that is read but never assigned starts as zero.
    private void defineUnassignedVariables() {
        for (Local home : homes) {
            if (home instanceof Register register
                    && register.isUsed()
                    && register.definition() == null
                    && !function.parameters().contains(register)) {
                function.entry().prepend(new Instruction(Op.COPY, register, Constant.zero(register.type())));
            }
        }
    }
}
