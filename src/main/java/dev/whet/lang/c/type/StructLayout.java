package dev.whet.lang.c.type;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Places the members of a structure or union as the System V x86-64 ABI (3.1.2) and gcc do.
public final class StructLayout {
    /// A member as declared.
    ///
    /// @param bitWidth [#NOT_BIT_FIELD] for an ordinary member
    /// @param requestedAlignment from `_Alignas` or the `aligned` attribute, or 0
    public record Member(@Nullable String name, CType type, int bitWidth, int requestedAlignment, boolean packed) {
        public static final int NOT_BIT_FIELD = -1;

        boolean isBitField() {
            return bitWidth != NOT_BIT_FIELD;
        }
    }

    /// What attributes and pragmas ask of a whole type.
    ///
    /// @param packLimit the greatest member alignment that `#pragma pack` allows, or 0
    /// @param microsoft `ms_struct`: bit-fields take whole units of their type, which only those of one size share
    public record Rules(boolean packed, int packLimit, boolean microsoft) {
        public static final Rules PLAIN = new Rules(false, 0, false);
    }

    private final List<Member> members;
    private final boolean union;
    private final boolean packed;
    private final int packLimit;
    private final long[] startBits;
    private int alignment;

    private StructLayout(List<Member> members, boolean union, boolean packed, int packLimit, int alignment) {
        this.members = members;
        this.union = union;
        this.packed = packed;
        this.packLimit = packLimit;
        this.alignment = alignment;
        startBits = new long[members.size()];
    }

    /// Completes `type` with `members`.
    ///
    /// @param requestedAlignment the whole type's `aligned` attribute, or 0
    public static void complete(StructType type, List<Member> members, Rules rules, int requestedAlignment) {
        var layout = new StructLayout(
                members, type.isUnion(), rules.packed, rules.packLimit, Math.max(1, requestedAlignment));
        long bits = rules.microsoft ? layout.placeInWholeUnits() : layout.placeMembers();
        long size = roundUp(bytesFor(bits), layout.alignment);
        type.complete(layout.fields(size), size, layout.alignment);
    }

    /// Returns the number of bits used.
    private long placeMembers() {
        long end = 0;
        for (int i = 0; i < members.size(); i++) {
            Member member = members.get(i);
            long next = union ? 0 : end;
            startBits[i] = member.isBitField() ? placeBitField(member, next) : roundUp(next, 8L * alignmentOf(member));
            long width =
                    member.isBitField() ? member.bitWidth() : 8 * member.type().size();
            end = Math.max(end, startBits[i] + width);
            if (member.name() != null || !member.isBitField()) alignment = Math.max(alignment, alignmentOf(member));
        }
        return end;
    }

    /// As [#placeMembers], by Microsoft's rules.
    private long placeInWholeUnits() {
        long end = 0;
        long freeBits = 0;
        long openUnit = 0;
        for (int i = 0; i < members.size(); i++) {
            Member member = members.get(i);
            long unit = 8 * member.type().size();
            int width = member.bitWidth();
            if (width == 0 && openUnit == 0) {
                startBits[i] = end;
                continue;
            }
            alignment = Math.max(alignment, width == 0 ? limit(member.type().alignment()) : alignmentOf(member));
            if (union) {
                end = Math.max(end, member.isBitField() ? width : unit);
                continue;
            }
            if (width <= 0 || unit != openUnit || width > freeBits) {
                // A unit follows one of its own size directly.
                int boundary = member.isBitField() && unit == openUnit ? 1 : alignmentOf(member);
                freeBits = width == 0 ? 0 : unit;
                end = roundUp(end, 8L * boundary) + freeBits;
            }
            startBits[i] = end - freeBits;
            freeBits -= width;
            openUnit = width > 0 ? unit : 0;
        }
        return end;
    }

    private long placeBitField(Member member, long next) {
        long unit = 8L * member.type().alignment();
        if (member.bitWidth() == 0) return roundUp(next, Math.max(unit, 8L * member.requestedAlignment()));
        long start = member.requestedAlignment() == 0 ? next : roundUp(next, 8L * limit(member.requestedAlignment()));
        if (packed || member.packed() || packLimit != 0) return start;
        boolean straddles = start % unit + member.bitWidth() > 8 * member.type().size();
        return straddles ? roundUp(start, unit) : start;
    }

    private int alignmentOf(Member member) {
        // For a bit-field, gcc lets `#pragma pack` overrule `packed`.
        boolean tight = (packed || member.packed()) && !(member.isBitField() && packLimit != 0);
        int natural = tight ? 1 : member.type().alignment();
        return limit(Math.max(natural, member.requestedAlignment()));
    }

    private int limit(int wanted) {
        return packLimit == 0 ? wanted : Math.min(wanted, packLimit);
    }

    private List<Field> fields(long size) {
        List<Field> fields = new ArrayList<>(members.size());
        int index = 0;
        while (index < members.size()) {
            Member member = members.get(index);
            if (member.bitWidth() > 0) {
                index = addBitFieldRun(fields, index, size);
                continue;
            }
            if (!member.isBitField()) {
                fields.add(new Field(member.name(), member.type(), startBits[index] / 8, alignmentOf(member), 0, 0, 0));
            }
            index++;
        }
        return fields;
    }

    /// Adds the adjacent bit-fields from `first` on, which are one memory location (C17 3.14), and returns the index
    /// after them.
    private int addBitFieldRun(List<Field> fields, int first, long size) {
        int end = first;
        while (end < members.size() && members.get(end).bitWidth() > 0) end++;
        long high = union || end == members.size() ? size : startBits[end] / 8;
        for (int i = first; i < end; i++)
            fields.add(bitField(members.get(i), startBits[i], startBits[first] / 8, high));
        return end;
    }

    /// Chooses a unit of access within the bytes from `low` up to `high`, preferring the declared type's.
    private Field bitField(Member member, long startBit, long low, long high) {
        long end = bytesFor(startBit + member.bitWidth());
        for (long unit = member.type().size(); unit >= 1; unit /= 2) {
            long offset = startBit / 8 / unit * unit;
            if (offset >= low && offset + unit >= end && offset + unit <= high) {
                return bitFieldIn(member, startBit, offset, unit);
            }
        }
        return bitFieldIn(member, startBit, startBit / 8, end - startBit / 8);
    }

    private Field bitFieldIn(Member member, long startBit, long offset, long unit) {
        int known = (int) Long.lowestOneBit(offset | unit | alignment);
        int bitOffset = (int) (startBit - 8 * offset);
        return new Field(member.name(), member.type(), offset, known, bitOffset, member.bitWidth(), (int) unit);
    }

    private static long bytesFor(long bits) {
        return (bits + 7) / 8;
    }

    private static long roundUp(long value, long multiple) {
        return (value + multiple - 1) / multiple * multiple;
    }
}
