package dev.whet.lang.c.check;

import static java.util.Objects.requireNonNull;

import dev.whet.lang.c.lex.Token;
import dev.whet.lang.c.tree.Expr;
import dev.whet.lang.c.tree.Initializer;
import dev.whet.lang.c.type.ArrayType;
import dev.whet.lang.c.type.BasicType;
import dev.whet.lang.c.type.CType;
import dev.whet.lang.c.type.Field;
import dev.whet.lang.c.type.QualifiedType;
import dev.whet.lang.c.type.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Flattens an initializer (C17 6.7.9) as the parser reads it, with no tree of its own in between.
///
/// A stack of levels leads from the whole object to the subobject that is initialized next. Braces open a level, and so
/// do a designator's later steps and a value that stands where an aggregate's braces were left out.
public final class InitializerBuilder {
    /// GNU C's `[first ... last]`: what goes to the last element also goes to `extra` ones before it.
    private record Range(long extra, long stride) {}

    private final Checker checker;
    private final CType type;
    private final Contents contents;
    private final List<InitializerLevel> levels = new ArrayList<>();
    private final List<Range> ranges = new ArrayList<>();
    /// The member last initialized in each union, by [#unionKey].
    private final Map<Long, Long> activeMembers = new HashMap<>();

    private long length;
    private boolean firstDesignator;
    private boolean warnedOfExcess;
    private boolean exact;

    InitializerBuilder(Checker checker, CType type, boolean isStatic, int position) {
        this.checker = checker;
        this.type = initializable(checker, type, position);
        contents = new Contents(checker, isStatic, position);
        levels.add(InitializerLevel.root(this.type));
    }

    private static CType initializable(Checker checker, CType type, int position) {
        if (type.isVariableLength() || type.isFunction()) {
            String what = type.isFunction() ? "a function" : "a variable-length array";
            return checker.typeError(position, "%s cannot be initialized", what);
        }
        return type.isArray() || checker.conversions.canBeValue(type, position) ? type : BasicType.INVALID;
    }

    /// Makes this the initializer of a `constexpr` object.
    void requireExactValues() {
        exact = true;
    }

    boolean isConstexpr() {
        return exact;
    }

    boolean isStatic() {
        return contents.isStatic();
    }

    public void openBrace(int position) {
        InitializerLevel level = nextPart(position);
        if (level == null || !isUsable(level, position)) {
            levels.add(InitializerLevel.sink(true));
            return;
        }
        CType part = level.partType();
        if (!part.isScalar()) clear(level.partOffset(), part.size(), 0);
        levels.add(level.inside(true));
    }

    public void closeBrace(int position) {
        dropUnbracedLevels();
        InitializerLevel closed = levels.removeLast();
        if (closed.type.isScalar()
                && closed.index == 0
                && !checker.names.dialect().isC23()) {
            checker.error(position, "the braces for '%s' need a value in them", closed.type);
        }
        InitializerLevel outer = levels.getLast();
        if (!outer.isFull()) outer.advance();
    }

    private void dropUnbracedLevels() {
        while (!levels.getLast().braced) levels.removeLast();
    }

    /// Initializes the next subobject that can take `expression`.
    public void value(Expr expression) {
        InitializerLevel level = levels.getLast();
        boolean atStart = level.braced && level.index == 0 && !level.designated;
        if (level.element != null && atStart && isStringFor(level.type, expression)) {
            storeString(level.type, level.offset, expression);
            level.index = level.count;
            return;
        }
        do {
            level = nextPart(expression.position());
        } while (level != null && !placeIn(level, expression));
        if (level != null) level.advance();
    }

    /// Gives `expression` to the level's current part, or else opens a level inside that part and returns false.
    private boolean placeIn(InitializerLevel level, Expr expression) {
        int position = expression.position();
        CType part = level.partType();
        boolean outermost = levels.size() == 1;
        if (expression.type().isInvalid() || part.isInvalid() || !isUsable(level, position)) return true;
        if (isStringFor(part, expression)) {
            storeString(part, level.partOffset(), expression);
        } else if (part.isArray() && outermost) {
            storeArrayLiteral(expression);
        } else if (part.isScalar()
                || outermost
                || (part.isVector() && expression.type().isVector())
                || (part.isStruct() && Types.compatibleUnqualified(part, expression.type()))) {
            Expr given = checker.conversions.value(expression);
            Expr converted = checker.conversions.assignable(given, part, Conversions.Use.INITIALIZATION);
            if (exact) checker.constants.requireExact(given, converted);
            store(level, converted);
        } else if (level.inside(false).isFull()) {
            warnOfExcess(part, position);
        } else {
            levels.add(level.inside(false));
            return false;
        }
        return true;
    }

    /// The level whose current part comes next, or null if the innermost braces have no part left.
    private @Nullable InitializerLevel nextPart(int position) {
        while (levels.getLast().isFull() && !levels.getLast().braced) {
            levels.removeLast();
            levels.getLast().advance();
        }
        InitializerLevel level = levels.getLast();
        if (level.isFull()) {
            warnOfExcess(level.type, position);
            return null;
        }
        enterPart(level);
        return level;
    }

    private void warnOfExcess(CType full, int position) {
        if (full.isArray() && !full.isComplete()) checker.error(position, "nothing can follow an array's string");
        else if (!warnedOfExcess) checker.warn(position, "'%s' has no room for this value, which is ignored", full);
        warnedOfExcess = true;
    }

    /// Notes that the current part of the innermost level is about to be initialized.
    private void enterPart(InitializerLevel level) {
        if (levels.size() == 2 && level.element != null) length = Math.max(length, level.index + 1);
        if (level.struct != null && level.struct.isUnion()) activateMember(level, level.offset, 0);
    }

    /// Tells unions apart by offset and, since nested ones share an offset, by depth.
    private long unionKey(long offset) {
        return (offset << 16) | (levels.size() & 0xFFFF);
    }

    /// Whether the current part may be initialized. If not, says why.
    private boolean isUsable(InitializerLevel level, int position) {
        CType part = level.partType();

        if (level.struct == null || part.isComplete() || (contents.isStatic() && isAtEndOfObject())) return true;
        checker.error(position, "a flexible array member can be initialized only at the end of a static object");
        return false;
    }

    private boolean isAtEndOfObject() {
        for (InitializerLevel level : levels) {
            boolean inUnion = level.struct != null && level.struct.isUnion();
            if (level.element != null || (!inUnion && level.index != level.count - 1)) return false;
        }
        return true;
    }

    private static boolean isStringFor(CType array, Expr expression) {
        CType element = array.elementType();
        return element != null && element.isInteger() && Strings.bytesOf(expression) != null;
    }

    private void storeString(CType array, long offset, Expr literal) {
        CType element = requireNonNull(array.elementType());
        CType unit = requireNonNull(literal.type().elementType());
        int position = literal.position();
        boolean narrow = unit.size() == 1 && element.size() == 1 && !element.isBool();
        if (!narrow && !Types.compatibleUnqualified(element, unit)) {
            checker.error(position, "a string of '%s' cannot initialize '%s'", unit, array);
            return;
        }
        byte[] bytes = requireNonNull(Strings.bytesOf(literal));
        long room = array.isComplete() ? array.size() : bytes.length;
        if (bytes.length - unit.size() > room) checker.warn(position, "the string is too long for '%s'", array);
        if (!type.isComplete() && !array.isComplete()) length = bytes.length / unit.size();
        clear(offset, room, 0);
        write(offset, bytes, (int) Math.min(room, bytes.length), 0);
    }

    /// GNU C lets a compound literal stand for the braces of a whole static array.
    private void storeArrayLiteral(Expr expression) {
        int position = expression.position();
        if (!isStatic() || !(expression instanceof Expr.Lvalue literal) || !isLiteralOfOwnType(literal)) {
            checker.error(position, "'%s' must be initialized by a list in braces", type);
            return;
        }
        length = ((ArrayType) literal.type().unqualified()).length();
        store(levels.getFirst(), new Expr.Load(literal, literal.type(), position));
    }

    private boolean isLiteralOfOwnType(Expr.Lvalue place) {
        boolean isLiteral = place instanceof Expr.CompoundLiteral
                || (place instanceof Expr.VariableRef reference
                        && reference.variable().name().equals(ConstantEvaluator.LITERAL_NAME));
        return isLiteral && Types.compatibleUnqualified(type, place.type());
    }

    private void store(InitializerLevel level, Expr value) {
        if (value.type().isInvalid()) return;
        if (!ranges.isEmpty())
            contents.requireRoom(level.partOffset(), value.type().size());
        List<Expr> steps = new ArrayList<>(0);
        Expr repeatable = ranges.isEmpty() || contents.isStatic() ? value : checker.synthesis.save(value, steps);
        if (!store(level.partOffset(), currentBitField(), Synthesis.sequence(steps, repeatable), repeatable, 0)) {
            checker.error(value.position(), "a static object must be initialized with constants");
        }
    }

    /// The bit-field being initialized, looking through any braces around its value.
    private @Nullable Field currentBitField() {
        for (int i = levels.size() - 1; i >= 0 && levels.get(i).element == null; i--) {
            Field field = levels.get(i).field();
            if (field != null) return field.isBitField() ? field : null;
        }
        return null;
    }

    // These four repeat their work for each element of the open ranges from number `range` on, lowest first.

    private boolean store(long offset, @Nullable Field bitField, Expr first, Expr later, int range) {
        if (range == ranges.size()) return contents.store(offset, bitField, first);
        Range open = ranges.get(range);
        for (long i = open.extra(); i >= 0; i--) {
            Expr value = i == open.extra() ? first : later;
            if (!store(offset - i * open.stride(), bitField, value, later, range + 1)) return false;
        }
        return true;
    }

    private void write(long offset, byte[] bytes, int count, int range) {
        if (range == ranges.size()) {
            contents.write(offset, bytes, count);
            return;
        }
        Range open = ranges.get(range);
        for (long i = open.extra(); i >= 0; i--) write(offset - i * open.stride(), bytes, count, range + 1);
    }

    /// Makes the level's current member the active one of the union at `offset`, which forgets any other.
    private void activateMember(InitializerLevel level, long offset, int range) {
        if (range == ranges.size()) {
            Long before = activeMembers.put(unionKey(offset), level.index);
            if (before != null && before != level.index) contents.clear(offset, level.type.size());
            return;
        }
        Range open = ranges.get(range);
        contents.requireRoomForUnions(activeMembers.size() + open.extra());
        for (long i = open.extra(); i >= 0; i--) activateMember(level, offset - i * open.stride(), range + 1);
    }

    private void clear(long offset, long size, int range) {
        if (range == ranges.size()) {
            contents.clear(offset, size);
            return;
        }
        Range open = ranges.get(range);
        for (long i = open.extra(); i >= 0; i--) clear(offset - i * open.stride(), size, range + 1);
    }

    /// Starts a list of designators. Pass the result to [#endDesignation] after the initializer that follows them.
    public int beginDesignation() {
        dropUnbracedLevels();
        firstDesignator = true;
        return ranges.size();
    }

    public void endDesignation(int begun) {
        while (ranges.size() > begun) ranges.removeLast();
    }

    /// `.name`
    public void designateMember(Token name) {
        InitializerLevel level = designatedLevel(name.position());
        if (level.struct == null) {
            abandonDesignation(level, name.position(), "'%s' has no members to name");
            return;
        }
        int index = checker.places.indexOfMember(level.struct, name);
        if (index < 0) {
            levels.add(InitializerLevel.sink(false));
            return;
        }
        level.index = index;
        if (level.struct.fields().get(index).name() == null) designateMember(name);
    }

    /// `[first]` or `[first ... last]`.
    public void designateElements(Expr first, @Nullable Expr last) {
        int position = first.position();
        InitializerLevel level = designatedLevel(position);
        long low = checker.constants.integer(first, "an index in an initializer", 0);
        long high = last == null ? low : checker.constants.integer(last, "an index in an initializer", low);
        if (level.element == null) {
            abandonDesignation(level, position, "'%s' has no elements to number");
        } else if (low < 0 || high >= level.count || high >= DeclaredTypes.longestArrayOf(level.element)) {
            abandonDesignation(level, position, "this index is outside '%s'");
        } else if (high < low) {
            abandonDesignation(level, position, "this range of '%s' is empty");
        } else if ((high - low) * level.element.size() > StaticImage.SIZE_LIMIT) {
            abandonDesignation(level, position, "this range of '%s' is too large: the limit is 1 GiB");
        } else {
            level.index = high;
            if (high > low && level.element.size() > 0) ranges.add(new Range(high - low, level.element.size()));
        }
    }

    /// The level that a designator selects from: that of the braces at first, and then the part selected last.
    private InitializerLevel designatedLevel(int position) {
        InitializerLevel level = levels.getLast();
        if (firstDesignator) {
            firstDesignator = false;
            level.designated = true;
            return level;
        }
        enterPart(level);
        levels.add(isUsable(level, position) ? level.inside(false) : InitializerLevel.sink(false));
        return levels.getLast();
    }

    private void abandonDesignation(InitializerLevel level, int position, String format) {
        if (!level.type.isInvalid()) checker.error(position, format, level.type);
        levels.add(InitializerLevel.sink(false));
    }

    /// The object's type, with the length that the initializer gives an array declared with `[]`.
    CType completedType() {
        if (type.isComplete()) return type;
        var array = new ArrayType(requireNonNull(type.elementType()), length);
        return type instanceof QualifiedType aligned ? new QualifiedType(array, 0, aligned.explicitAlignment()) : array;
    }

    Initializer finish() {
        return contents.finish(Math.max(completedType().size(), contents.end()));
    }
}
