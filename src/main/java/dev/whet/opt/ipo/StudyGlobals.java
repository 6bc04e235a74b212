package dev.whet.opt.ipo;

import dev.whet.analysis.AliasOracle;
import dev.whet.analysis.References;
import dev.whet.ir.Address;
import dev.whet.ir.Block;
import dev.whet.ir.Function;
import dev.whet.ir.Global;
import dev.whet.ir.Instruction;
import dev.whet.ir.Module;
import dev.whet.ir.Op;
import dev.whet.ir.Symbol;
import dev.whet.ir.Use;
import dev.whet.opt.ModulePass;
import dev.whet.opt.PassContext;
import java.util.HashSet;
import java.util.Set;

/// Finds the internal globals whose address goes nowhere but into plain loads and stores, which no stray pointer can
/// then reach, and makes those that are never written constants.
public final class StudyGlobals implements ModulePass {
    @Override
    public void run(Module module, PassContext context) {
        Set<Symbol> escaped = new HashSet<>();
        Set<Symbol> written = new HashSet<>();
        References.fromData(module, escaped::add);
        for (Function function : module.definedFunctions()) {
            for (Block block : function.blocks()) {
                for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                    study(instruction, escaped, written);
                }
            }
        }
        for (Symbol symbol : module.symbols()) {
            if (symbol instanceof Global global && isPrivate(global) && !escaped.contains(global)) {
                global.setUnaliased(true);
                // A large zeroed array would move from no space in the file to all of its size.
                boolean growsFile = global.size() - global.leadingBytes().length > 4096;
                if (!written.contains(global) && !growsFile) {
                    global.setReadOnly(true);
                }
            }
        }
    }

    private static boolean isPrivate(Global global) {
        return global.isDefined()
                && global.linkage() == Symbol.Linkage.INTERNAL
                && !global.isRetained()
                && global.section() == null;
    }

    private static void study(Instruction instruction, Set<Symbol> escaped, Set<Symbol> written) {
        for (int i = 0; i < instruction.operandCount(); i++) {
            if (instruction.operand(i) instanceof Address address && address.symbol() instanceof Global global) {
                Use use = instruction.use(i);
                if (AliasOracle.escapesThrough(use)) {
                    escaped.add(global);
                } else if (leadsToWrite(use)) {
                    written.add(global);
                }
            }
        }
    }

    private static boolean leadsToWrite(Use use) {
        Instruction user = use.user();
        if (user.op() != Op.PTRADD) {
            return user.writesMemory() && use.index() == 0;
        }
        for (Use derived = user.result().firstUse(); derived != null; derived = derived.next()) {
            if (leadsToWrite(derived)) {
                return true;
            }
        }
        return false;
    }
}
