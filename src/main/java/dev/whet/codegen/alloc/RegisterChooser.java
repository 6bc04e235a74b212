package dev.whet.codegen.alloc;

import static java.util.Objects.requireNonNull;

import dev.whet.analysis.IntList;
import dev.whet.codegen.Constraints;
import dev.whet.codegen.RegisterFile;
import dev.whet.ir.Function;
import dev.whet.ir.Type;
import org.jspecify.annotations.Nullable;

/// Picks among the registers that an interval may have: the one that saves most moves, and else the cheapest.
final class RegisterChooser {
    private static final int NONE = Interval.UNASSIGNED;
    /// Meeting the rest of the web in one register saves a move somewhere, but how frequent a one is not known.
    private static final float SIBLING_HINT = 0.1f;

    private final RegisterFile file;
    private final Occupancy occupancy;
    private final long reserved;
    private final int[] @Nullable [] classes = new int[Type.values().length][];
    /// By register: the moves that the interval under consideration would save there. Zero outside `hinted`.
    private final float[] saving = new float[Long.SIZE];

    private long hinted;
    /// The callee-saved registers that nothing uses yet. The first use of each costs a save and a restore.
    private long untouched;

    RegisterChooser(RegisterFile file, Function function, Occupancy occupancy) {
        this.file = file;
        this.occupancy = occupancy;
        reserved = file.reserved(function);
        untouched = file.calleeSaved();
    }

    /// The registers that this function may keep a type in, best first.
    int[] classOf(Type type) {
        int[] known = classes[type.ordinal()];
        if (known == null) {
            IntList allowed = new IntList();
            for (int register : file.classOf(type)) {
                if ((reserved >>> register & 1) == 0) {
                    allowed.add(register);
                }
            }
            known = allowed.toArray();
            classes[type.ordinal()] = known;
        }
        return known;
    }

    boolean isUntouched(int register) {
        return (untouched >>> register & 1) != 0;
    }

    void touch(int register) {
        untouched &= ~(1L << register);
    }

    /// Asks others to keep clear of the registers that the interval is moved to or from.
    void announceWishes(Interval interval) {
        long announced = 0;
        for (Occurrence occurrence : interval.occurrences) {
            int fixed = occurrence.fixed;
            if (fixed != Constraints.NONE && (announced >>> fixed & 1) == 0 && !occupancy.isBlocked(fixed, interval)) {
                occupancy.want(fixed, interval);
                announced |= 1L << fixed;
            }
        }
    }

    /// The best register that is free throughout the interval, or `UNASSIGNED`.
    int freeRegister(Interval interval) {
        int best = bestHintedRegister(interval);
        if (best != NONE) {
            return best;
        }
        for (int register : classOf(interval.web.type)) {
            if (!occupancy.isFree(register, interval)) {
                continue;
            }
            if (!isUntouched(register) && !occupancy.isWanted(register, interval)) {
                return register;
            }
            if (best == NONE || (isUntouched(best) && !isUntouched(register))) {
                best = register;
            }
        }
        return best;
    }

    /// The register that saves most moves, among the interval's own and those that are free, or `UNASSIGNED`.
    int bestHintedRegister(Interval interval) {
        gatherHints(interval);
        int best = interval.register;
        if (hinted == 0) {
            return best;
        }
        for (int register : classOf(interval.web.type)) {
            if (saving[register] > (best == NONE ? 0 : saving[best]) && occupancy.isFree(register, interval)) {
                best = register;
            }
        }
        return best;
    }

    /// The interval's class, hinted registers first, and with or without the untouched ones.
    IntList candidates(Interval interval, boolean withUntouched) {
        gatherHints(interval);
        IntList candidates = new IntList();
        for (int register : classOf(interval.web.type)) {
            if (withUntouched || !isUntouched(register)) {
                int at = candidates.size();
                candidates.add(register);
                for (; at > 0 && saving[candidates.get(at - 1)] < saving[register]; at--) {
                    candidates.set(at, candidates.get(at - 1));
                }
                candidates.set(at, register);
            }
        }
        return candidates;
    }

    private void gatherHints(Interval interval) {
        for (; hinted != 0; hinted &= hinted - 1) {
            saving[Long.numberOfTrailingZeros(hinted)] = 0;
        }
        float least = Float.MAX_VALUE;
        for (Occurrence occurrence : interval.occurrences) {
            least = Math.min(least, occurrence.frequency);
            hint(occurrence.fixed, occurrence.frequency);
            if (occurrence.partner != null) {
                hintFromPartner(interval, occurrence.partner);
            }
        }
        if (interval.generation > 0) {
            hint(interval.web.lastRegister, Math.min(least, 1) * SIBLING_HINT);
        }
    }

    private void hintFromPartner(Interval interval, Occurrence partner) {
        Interval other = partner.carrier != null ? partner.carrier : requireNonNull(partner.interval);
        if (other.equals(interval)) {
            return;
        }
        hint(other.register, partner.frequency);
        if (other.register == NONE && other.occurrences.size() <= 4) {
            // It has no register yet, but will want the one that it is fixed to.
            for (Occurrence occurrence : other.occurrences) {
                hint(occurrence.fixed, Math.min(partner.frequency, occurrence.frequency) / 2);
            }
        }
    }

    private void hint(int register, float frequency) {
        if (register != NONE) {
            hinted |= 1L << register;
            saving[register] += frequency;
        }
    }
}
