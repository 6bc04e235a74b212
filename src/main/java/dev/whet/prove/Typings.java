package dev.whet.prove;

import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Flag;
import dev.whet.ir.Function;
import dev.whet.ir.Instruction;
import dev.whet.ir.Module;
import dev.whet.ir.Op;
import dev.whet.ir.Signature;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.ir.Verifier;
import dev.whet.opt.local.AlgebraRuleSet;
import dev.whet.rules.Rule;
import dev.whet.rules.Term;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Finds every way to give types to an IR pattern. What an opcode accepts is asked of the IR's own verifier.
final class Typings {
    /// A pattern with many independent conditions has exponentially many typings.
    private static final int LIMIT = 20_000;

    private final List<Type> scalars =
            new AlgebraRuleSet().types().stream().map(Typings::named).toList();
    private final Function scratch = new Module("typings").addFunction("trial", Signature.of(Type.VOID));
    private final Builder builder = new Builder(scratch.define());
    private final Map<Op, List<List<Type>>> signatures = new EnumMap<>(Op.class);

    /// The types of a pattern's terms, in the order of the text.
    List<List<Type>> of(Rule rule) {
        var search = new Search(rule);
        for (Type root : scalars) search.start(root);
        return search.found;
    }

    /// Why the verifier would refuse such an instruction, or null.
    @Nullable
    String problemWith(Op op, Type result, List<Type> operands, List<String> flags) {
        Instruction trial =
                builder.emit(op, result, operands.stream().map(Constant::zero).toArray(Value[]::new));
        trial.set(Flag.NO_SIGNED_WRAP, flags.contains("nsw"));
        trial.set(Flag.EXACT, flags.contains("exact"));
        String problem = Verifier.problemWithTypes(trial);
        trial.remove();
        return problem;
    }

    /// The type with this name, or else that of the variable with it.
    @Nullable
    Type resolve(String name, Map<String, Type> variables) {
        return scalars.stream()
                .filter(type -> type.toString().equals(name))
                .findFirst()
                .orElse(variables.get(name));
    }

    static Op opOf(Term.Operation operation) {
        return Op.valueOf(operation.opcode().toUpperCase(Locale.ROOT));
    }

    private static Type named(String name) {
        return Type.valueOf(name.toUpperCase(Locale.ROOT));
    }

    /// Each is the result's type and then the operands'.
    List<List<Type>> signaturesOf(Op op) {
        return signatures.computeIfAbsent(
                op,
                _ -> Choices.all(Collections.nCopies(op.arity() + 1, scalars)).stream()
                        .filter(types ->
                                problemWith(op, types.getFirst(), types.subList(1, types.size()), List.of()) == null)
                        .toList());
    }

    private final class Search {
        private final Rule rule;
        private final List<Term> terms = new ArrayList<>();
        private final List<List<Integer>> operands = new ArrayList<>();
        private final List<List<Type>> found = new ArrayList<>();
        private final Type[] types;

        Search(Rule rule) {
            this.rule = rule;
            number(rule.patterns().getFirst());
            types = new Type[terms.size()];
        }

        void start(Type root) {
            types[0] = root;
            assign(0, Map.of());
        }

        private int number(Term term) {
            int index = terms.size();
            terms.add(term);
            operands.add(new ArrayList<>());
            if (term instanceof Term.Operation operation) {
                for (Term operand : operation.operands()) operands.get(index).add(number(operand));
            }
            return index;
        }

        /// The term at `index` has been given a type by its parent.
        private void assign(int index, Map<String, Type> earlier) {
            if (index == terms.size()) {
                if (!IntStream.range(0, index).allMatch(i -> hasStatedType(i, earlier))) return;
                if (found.size() == LIMIT) throw rule.error("can be given types in more than " + LIMIT + " ways");
                found.add(List.of(types));
                return;
            }
            Type type = types[index];
            Map<String, Type> variables = new HashMap<>(earlier);
            boolean fits = switch (terms.get(index)) {
                case Term.Variable variable -> bind(variable.isWildcard() ? null : variable.name(), type, variables);
                case Term.Operation operation -> bind(operation.label(), type, variables);
                case Term.Whole(long value) ->
                    type.isIntegerOrPointer() && Constant.of(type, value).is(value);
                default -> type.isFloat();
            };
            if (!fits) return;
            if (terms.get(index) instanceof Term.Operation operation) assignOperands(index, operation, variables);
            else assign(index + 1, variables);
        }

        private void assignOperands(int index, Term.Operation operation, Map<String, Type> variables) {
            for (List<Type> signature : signaturesOf(opOf(operation))) {
                if (signature.getFirst() != types[index]) continue;
                List<Type> given = signature.subList(1, signature.size());
                if (problemWith(opOf(operation), types[index], given, operation.flags()) != null) continue;
                for (int i = 0; i < given.size(); i++) types[operands.get(index).get(i)] = given.get(i);
                assign(index + 1, variables);
            }
        }

        private static boolean bind(@Nullable String name, Type type, Map<String, Type> variables) {
            return name == null || variables.computeIfAbsent(name, _ -> type) == type;
        }

        /// Asked last, since a type may name a variable further on.
        private boolean hasStatedType(int index, Map<String, Type> variables) {
            String stated = switch (terms.get(index)) {
                case Term.Variable variable -> variable.type();
                case Term.Operation operation -> operation.type();
                case Term.Real real -> real.type();
                default -> null;
            };
            return stated == null || resolve(stated, variables) == types[index];
        }
    }
}
