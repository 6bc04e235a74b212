package dev.whet.lang.diesel.tree;

import dev.whet.source.Sources;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/// What a name stands for. Two entities are the same only if they come from one declaration.
public abstract sealed class Entity {
    private final String spelling;
    private final String name;
    private final DieselType type;
    private final int position;

    private Entity(String spelling, DieselType type, int position) {
        this.spelling = spelling;
        this.name = spelling.toUpperCase(Locale.ROOT);
        this.type = type;
        this.position = position;
    }

    /// The name in upper case, as traces show it.
    public final String name() {
        return name;
    }

    /// The name as its declaration has it.
    public final String spelling() {
        return spelling;
    }

    /// The type of its value, its elements or its result.
    public final DieselType type() {
        return type;
    }

    public final int position() {
        return position;
    }

    /// What kind of thing it is, with an article: "an array".
    public abstract String description();

    /// `integer` or `real`.
    public static final class TypeName extends Entity {
        public TypeName(DieselType type) {
            super(type.spelling(), type, Sources.NONE);
        }

        @Override
        public String description() {
            return "a type";
        }
    }

    /// Stands in for a name that was reported as wrong, so that nothing more is said about it.
    public static final class Unknown extends Entity {
        public Unknown(String spelling, int position) {
            super(spelling, DieselType.VOID, position);
        }

        @Override
        public String description() {
            return "unknown";
        }
    }

    /// A name for a number.
    public static final class NamedConstant extends Entity {
        private final DieselNode.Literal value;

        public NamedConstant(String spelling, DieselNode.Literal value, int position) {
            super(spelling, value.type(), position);
            this.value = value;
        }

        public DieselNode.Literal value() {
            return value;
        }

        @Override
        public String description() {
            return "a constant";
        }
    }

    /// A parameter, a simple variable or an array.
    public static final class Datum extends Entity {
        public static final long SCALAR = -1;

        private final Subprogram owner;
        private final long length;

        /// @param length an array's, or [#SCALAR]
        public Datum(String spelling, DieselType type, long length, Subprogram owner, int position) {
            super(spelling, type, position);
            this.owner = owner;
            this.length = length;
        }

        public Subprogram owner() {
            return owner;
        }

        public boolean isArray() {
            return length != SCALAR;
        }

        public long length() {
            return length;
        }

        @Override
        public String description() {
            return isArray() ? "an array" : "a variable";
        }
    }

    /// A procedure, a function or the program. The parser fills in its lists.
    public static final class Subprogram extends Entity {
        /// How it was declared, or which built-in it is.
        public enum Origin {
            PROGRAM,
            PROCEDURE,
            FUNCTION,
            READ,
            WRITE,
            TRUNC
        }

        private final Origin origin;
        private final List<Datum> parameters = new ArrayList<>();
        private final List<Entity> locals = new ArrayList<>();

        public Subprogram(String spelling, Origin origin, DieselType result, int position) {
            super(spelling, result, position);
            this.origin = origin;
        }

        public Origin origin() {
            return origin;
        }

        public boolean isFunction() {
            return origin == Origin.FUNCTION || origin == Origin.READ || origin == Origin.TRUNC;
        }

        public List<Datum> parameters() {
            return parameters;
        }

        /// Everything in its own scope, parameters first.
        public List<Entity> locals() {
            return locals;
        }

        @Override
        public String description() {
            return isFunction() ? "a function" : "a procedure";
        }
    }
}
