package dev.whet.opt.count;

import dev.whet.ir.Constant;
import dev.whet.ir.Register;
import dev.whet.ir.Value;
import java.util.ArrayList;
import java.util.List;

/// A sum of multiples of registers, plus a constant, in 32-bit wrapping arithmetic.
///
/// @param terms in order of register id, with no zero factor
record LinearForm(List<Term> terms, int constant) {
    record Term(Register register, int factor) {}

    static LinearForm of(Value value) {
        return value instanceof Register register
                ? new LinearForm(List.of(new Term(register, 1)), 0)
                : new LinearForm(List.of(), (int) ((Constant) value).low());
    }

    boolean isConstant() {
        return terms.isEmpty();
    }

    LinearForm times(int factor) {
        return of(Constant.i32(0)).plus(this, factor);
    }

    /// This plus `factor` times `other`.
    LinearForm plus(LinearForm other, int factor) {
        List<Term> sum = new ArrayList<>(terms);
        for (Term term : other.terms) {
            int at = 0;
            while (at < sum.size() && sum.get(at).register.id() < term.register.id()) {
                at++;
            }
            boolean present = at < sum.size() && sum.get(at).register.equals(term.register);
            int total = term.factor * factor + (present ? sum.remove(at).factor : 0);
            if (total != 0) {
                sum.add(at, new Term(term.register, total));
            }
        }
        return new LinearForm(sum, constant + other.constant * factor);
    }
}
