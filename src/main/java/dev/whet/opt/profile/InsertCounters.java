package dev.whet.opt.profile;

import dev.whet.ir.Block;
import dev.whet.ir.Builder;
import dev.whet.ir.Constant;
import dev.whet.ir.Edge;
import dev.whet.ir.Function;
import dev.whet.ir.Global;
import dev.whet.ir.Module;
import dev.whet.ir.Op;
import dev.whet.ir.Type;
import dev.whet.ir.Value;
import dev.whet.opt.count.Instrument;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/// Gives each of a module's [Probes] a counter.
///
/// The counters lie in a global that has the form of a [Profile]'s record, so that the program has only to add it to
/// the file. Updates are not atomic: threads may lose some counts, which can cost speed but never correctness.
public final class InsertCounters {
    private final Global record;

    /// The offset of the next counter to hand out.
    private long next;

    private InsertCounters(Global record) {
        this.record = record;
        this.next = record.leadingBytes().length;
    }

    /// Returns the record, a new global called `name`.
    public static Global into(Module module, String name) {
        List<Probes> all = Probes.of(module);
        InsertCounters inserter = new InsertCounters(module.add(newRecord(name, all)));
        all.forEach(inserter::instrument);
        return inserter.record;
    }

    private static Global newRecord(String name, List<Probes> all) {
        int described = Profile.RECORD_HEADER_WORDS + all.size() * Profile.FUNCTION_WORDS;
        long length = described + all.stream().mapToLong(Probes::counters).sum();
        ByteBuffer description = ByteBuffer.allocate(described * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        description.putLong(0).putLong(length).putLong(all.size());
        for (Probes probes : all) {
            description.putLong(probes.identity()).putLong(probes.shape()).putLong(probes.counters());
        }
        Global record = new Global(name);
        record.setAlignment(Long.BYTES);
        record.define(length * Long.BYTES, description.array(), List.of());
        return record;
    }

    private void instrument(Probes probes) {
        countRuns(probes.function.entry());
        for (Block block : probes.branches) {
            for (int i = 0; i < block.successorCount(); i++) {
                Edge edge = block.outEdge(i);
                countRuns(edge.target().predecessorCount() == 1 ? edge.target() : edge.split());
            }
        }
        for (Probes.IndirectCall site : probes.indirectCalls) {
            Builder builder = Builder.before(site.call());
            count(builder, Constant.i64(1));
            for (Function candidate : site.candidates()) {
                Value isTarget = builder.binary(Op.EQ, site.call().operand(0), candidate.address());
                count(builder, builder.resize(isTarget, Type.I64, false));
            }
        }
    }

    private void countRuns(Block block) {
        count(Builder.before(block.firstAfterPhis()), Constant.i64(1));
    }

    private void count(Builder builder, Value amount) {
        Instrument.increase(builder, record.address().plus(next), amount);
        next += Long.BYTES;
    }
}
